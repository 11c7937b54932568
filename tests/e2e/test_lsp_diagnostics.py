import json

from tests.support.lsp import FULL
from tests.support.samples import BAD_UPLOAD
from tests.support.scratch import needs_nvcc
from tests.support.session import PROGRAM, SessionTest

UPLOAD = "cudaMemcpyToSymbol(params, &host, sizeof host);"


class Diagnostics(SessionTest):
    def test_closed_files_are_published_before_progress_ends_on_cold_and_warm_starts(self):
        self.write({"a.cu": BAD_UPLOAD})
        for _ in range(2):
            editor = self.launch().start().indexed()
            self.assertEqual(editor.findings(), [("symbol-address", "a.cu", 2)])
            self.assertEqual(editor.published["a.cu"]["diagnostics"][0]["source"], "cudalens")
            self.assertEqual(editor.quit(), 0)

    def test_an_unsaved_edit_changes_another_file_and_closing_forgets_it(self):
        editor = self.serve(PROGRAM, "params.cu")
        self.assertEqual(editor.findings(), [])
        editor.replace("params.cu", "__constant__ Params params;", "")
        self.assertEqual(editor.settled_findings(), [("undefined-symbol", "params.cuh", 10)])
        editor.close("params.cu")
        self.assertEqual(editor.settled_findings(), [])

    def test_each_settled_version_is_published_even_if_empty(self):
        editor = self.serve(PROGRAM, "main.cu")
        editor.replace("main.cu", "upload(4)", "upload(5)")
        editor.until(lambda: editor.published["main.cu"]["version"] == 2)
        self.assertEqual(editor.published["main.cu"]["diagnostics"], [])

    def test_related_places_and_versions_go_only_to_clients_that_take_them(self):
        editor = self.serve(PROGRAM, "params.cu", capabilities={})
        editor.replace("params.cu", UPLOAD, "")
        self.assertEqual(editor.settled_findings(), [("never-written", "params.cu", 2)])
        self.assertNotIn("version", editor.published["params.cu"])
        self.assertNotIn("relatedInformation", editor.published["params.cu"]["diagnostics"][0])
        self.assertEqual(editor.told("$/progress"), [])

    def test_positions_hold_in_both_encodings(self):
        text = "__constant__ int n;\nvoid f(int v) { /* é😀 */ cudaMemcpyToSymbol(&n, &v, 4); }\n"
        for encoding in ("utf-8", "utf-16"):
            editor = self.serve({"a.cu": text}, "a.cu", capabilities={"general": {"positionEncodings": [encoding]}})
            editor.replace("a.cu", "😀 */", "😀😀 */")
            editor.settle()
            self.assertEqual(editor.encoding, encoding)
            (finding,) = editor.published["a.cu"]["diagnostics"]
            self.assertEqual(editor.covered("a.cu", finding["range"]), "cudaMemcpyToSymbol(&n, &v, 4)")

    @needs_nvcc
    def test_compiler_errors_show_only_where_they_can_be_trusted(self):
        editor = self.serve(PROGRAM, "main.cu")
        editor.replace("main.cu", "upload(4)", "uplaod(4)")
        self.assertEqual(editor.settled_findings(), [("compiler-error", "main.cu", 11)])
        editor.splice("main.cu", 0, 0, "#include <absent.h>\n")
        editor.replace("main.cu", "uplaod(4)", "absent_upload(4)")
        self.assertEqual(editor.settled_findings(), [("incomplete-unit", "main.cu", 1)])

    def test_companion_keeps_only_what_is_about_cuda(self):
        editor = self.serve(PROGRAM, "main.cu", initializationOptions={"companion": True})
        editor.replace("main.cu", "float *buffer", "undeclared(); float *buffer")
        self.assertIn("32 bytes", editor.hover("main.cu", "|params.cells"))
        self.assertIsNone(editor.hover("main.cu", "|upload(4)"))
        self.assertIsNone(editor.ask("definition", "main.cu", "|upload(4)"))
        self.assertEqual(editor.findings(), [])
        self.assertEqual(
            {"completionProvider", "renameProvider", "definitionProvider"} & set(editor.capabilities), set()
        )
        self.assertIn("codeLensProvider", editor.capabilities)

    def test_status_names_incomplete_units_and_constant_memory(self):
        files = {**PROGRAM, "io.cu": "#include <absent.h>\n"}
        editor = self.serve(files, capabilities={**FULL, "experimental": {"cudalensStatus": True}})
        folder = editor.told("cudalens/status")[-1]["folders"][0]
        self.assertEqual(folder["constantBytes"], 32)
        self.assertEqual(folder["incomplete"], [{"uri": editor.uri("io.cu"), "reason": "'absent.h' not found"}])


class ChangesOutside(SessionTest):
    def test_changed_new_and_removed_files_are_noticed_with_no_watcher(self):
        self.write({"a.cu": "int a;\n"})
        editor = self.launch().start().indexed()
        self.write({"a.cu": BAD_UPLOAD, "deep/b.cu": "\n" + BAD_UPLOAD})
        editor.until(lambda: editor.findings() == [("symbol-address", "a.cu", 2), ("symbol-address", "deep/b.cu", 3)])
        (self.root / "a.cu").unlink()
        editor.until(lambda: editor.findings() == [("symbol-address", "deep/b.cu", 3)])
        self.assertEqual(editor.published["a.cu"]["diagnostics"], [])

    def test_a_new_database_and_new_settings_apply(self):
        editor = self.serve(PROGRAM)
        self.write_database("nvcc -c main.cu", "nvcc -c params.cu")
        editor.until(lambda: editor.findings())
        self.assertEqual({rule for rule, _, _ in editor.findings()}, {"extern-without-rdc"})
        self.write({".cudalens.json": json.dumps({"rules": {"extern-without-rdc": "off"}})})
        editor.until(lambda: not editor.findings())
        ours = {"cudalens": {"rules": {"extern-without-rdc": "warning"}}}
        editor.notify("workspace/didChangeConfiguration", {"settings": ours})
        editor.until(lambda: editor.findings())
        self.assertEqual({d["severity"] for d in editor.published["params.cuh"]["diagnostics"]}, {2})

    def test_a_broken_database_is_named_once_and_the_repair_is_noticed(self):
        self.write({"a.cu": BAD_UPLOAD, "compile_commands.json": "[{"})
        editor = self.launch().start().indexed()
        self.write_database("nvcc -c a.cu")
        editor.until(lambda: editor.findings())
        (complaint,) = editor.told("window/showMessage")
        self.assertIn("compile_commands.json", complaint["message"])

    def test_several_folders_come_and_go(self):
        self.write({"one/a.cu": BAD_UPLOAD, "two/b.cu": BAD_UPLOAD, "three/c.cu": BAD_UPLOAD})
        editor = self.launch().start(folders=[self.root / "one", self.root / "two"]).indexed()
        self.assertEqual([name for _, name, _ in editor.findings()], ["one/a.cu", "two/b.cu"])
        self.assertEqual(len(editor.request("workspace/symbol", {"query": "f"})), 2)
        event = {"added": [{"uri": editor.uri("three")}], "removed": [{"uri": editor.uri("one")}]}
        editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        editor.until(lambda: [name for _, name, _ in editor.findings()] == ["three/c.cu", "two/b.cu"])

    def test_a_lone_file_does_not_bring_in_the_folders_beside_it(self):
        self.write({"stray.cu": BAD_UPLOAD, "other/a.cu": BAD_UPLOAD, "other/b.cu": BAD_UPLOAD})
        editor = self.launch().start(folders=[]).open("stray.cu")
        editor.until(lambda: editor.findings())
        editor.ask("references", "stray.cu", "int |n;")
        self.assertEqual([path for _, path, _ in editor.settled_findings()], ["stray.cu"])
        editor.open("other/a.cu").until(lambda: len(editor.findings()) == 3)

    def test_a_lone_file_needs_no_folder(self):
        self.write({"a b/é.cu": BAD_UPLOAD})
        editor = self.launch().start(folders=[]).open("a b/é.cu")
        editor.until(lambda: editor.findings())
        self.assertIn("4 bytes", editor.hover("a b/é.cu", "int |n;"))
        editor.close("a b/é.cu")
        editor.until(lambda: not editor.findings())
