"""No edit damages a file, whatever has happened to it and however it is saved."""

import json
import os
import signal
import subprocess
import time
import unittest
from shutil import which

from tests.support.lsp import FULL, Refusal
from tests.support.samples import BAD_UPLOAD, GOOD_UPLOAD
from tests.support.scratch import CUDALENS, ENVIRONMENT
from tests.support.session import SessionTest

MOVE = "Move definition to t.cu, add extern in header"
FILES = {
    "t.cuh": '#pragma once\n__constant__ char unit[12] = "um";\nvoid go();\n',
    "t.cu": '#include "t.cuh"\n__global__ void a(char *o) { *o = unit[0]; }\nvoid go() { a<<<1, 1>>>(0); }\n',
    "main.cu": '#include "t.cuh"\nint main() { go(); cudaMemcpyToSymbol(unit, "m", 2); }\n',
}
LETTERS = FILES["t.cuh"].replace("um", "µm °C")
needs_strace = unittest.skipUnless(which("strace"), "strace is not on PATH")


def with_actions(**more):
    actions = {**FULL["textDocument"]["codeAction"], **more}
    return {**FULL, "textDocument": {**FULL["textDocument"], "codeAction": actions}}


class EditTest(SessionTest):
    def contents(self):
        return {str(p.relative_to(self.scratch)): p.read_bytes() for p in self.scratch.rglob("*.cu*") if p.is_file()}

    def rename(self, editor):
        return editor.ask("rename", "main.cu", "(|unit", newName="label")

    def fix_all(self, editor):
        """The edit that the server asked for, or None."""
        before = len(editor.told("workspace/applyEdit"))
        editor.request("workspace/executeCommand", {"command": "cudalens.applySafeFixes"})
        return next((asked["edit"] for asked in editor.told("workspace/applyEdit")[before:]), None)

    def said(self, editor):
        return " ".join(message["message"] for message in editor.told("window/showMessage"))


class InTheEditor(EditTest):
    def test_each_edit_fits_a_closed_file_that_has_just_changed(self):
        requests = {
            "rename": self.rename,
            "fix": lambda editor: editor.actions("t.cuh", "|unit")[MOVE]["edit"],
            "fix all": self.fix_all,
        }
        for name, request in requests.items():
            with self.subTest(name):
                editor = self.serve(FILES, "main.cu", "t.cuh")
                self.assertIn(MOVE, editor.actions("t.cuh", "|unit"))
                self.write({"t.cu": "// moved\n" + FILES["t.cu"].replace("{ *o", "{     *o")})
                editor.apply(request(editor))
                wanted = self.read("t.cu").replace("unit", "label")
                if name != "rename":
                    wanted = self.read("t.cu").replace('cuh"\n', 'cuh"\n\n__constant__ char unit[12] = "um";\n')
                self.assertEqual(editor.text("t.cu"), wanted)

    def test_an_action_is_checked_again_when_it_is_chosen(self):
        resolving = with_actions(dataSupport=True, resolveSupport={"properties": ["edit"]})
        for capabilities, method in (
            (resolving, "codeAction/resolve"),
            ({"workspace": {"applyEdit": True}}, "workspace/executeCommand"),
        ):
            editor = self.serve(FILES, "t.cuh", capabilities=capabilities)
            action = editor.actions("t.cuh", "|unit")[MOVE]
            self.assertNotIn("edit", action)
            self.write({"t.cu": "\n" + FILES["t.cu"]})
            with self.assertRaisesRegex(Refusal, "t.cu has changed"):
                editor.request(method, action)
            chosen = editor.request(method, editor.actions("t.cuh", "|unit")[MOVE])
            editor.apply((chosen or editor.told("workspace/applyEdit")[0])["edit"])
            self.assertEqual(editor.settled_findings(), [])

    def test_a_file_that_is_not_utf8_is_refused_with_the_reason(self):
        files = {**FILES, "t.cuh": LETTERS.encode("latin1"), "other.cu": BAD_UPLOAD}
        for buffer in (None, LETTERS.replace("µ", "\ufffd").replace("°", "\ufffd")):
            editor = self.serve(files, "main.cu", capabilities=with_actions(disabledSupport=True))
            if buffer:
                editor.open("t.cuh", buffer).settle()
                self.assertIn("not UTF-8", editor.actions("t.cuh", "|unit")[MOVE]["disabled"]["reason"])
            with self.assertRaisesRegex(Refusal, "t.cuh.*not UTF-8"):
                self.rename(editor)
            changes = self.fix_all(editor)["documentChanges"]
            self.assertEqual([change["textDocument"]["uri"] for change in changes], [editor.uri("other.cu")])
            self.assertRegex(self.said(editor), "t.cuh.*not UTF-8")

    def test_an_editor_that_reads_such_a_file_may_edit_it_but_not_move_its_letters(self):
        editor = self.serve({**FILES, "t.cuh": LETTERS.encode("latin1")}, "main.cu").open("t.cuh", LETTERS)
        editor.settle()
        self.assertNotIn(MOVE, editor.actions("t.cuh", "|unit"))
        self.assertNotIn(MOVE, editor.actions("t.cuh", "|unit"))
        self.assertEqual(self.said(editor).count("not UTF-8"), 1)
        editor.apply(self.rename(editor))
        self.assertEqual(editor.text("t.cuh"), LETTERS.replace("unit", "label"))

    def test_nothing_outside_is_edited_once_a_link_leads_there(self):
        editor = self.serve(FILES, "main.cu")
        self.assertTrue(self.rename(editor))
        (self.root / "t.cuh").rename(self.scratch / "t.cuh")
        (self.root / "t.cuh").symlink_to("../t.cuh")
        self.assertIsNone(self.fix_all(editor))
        with self.assertRaisesRegex(Refusal, "outside the workspace"):
            self.rename(editor)

    def test_a_source_with_two_names_is_not_edited_twice(self):
        self.write(FILES)
        os.link(self.root / "t.cu", self.root / "u.cu")
        with self.assertRaisesRegex(Refusal, "hard link"):
            self.rename(self.serve({**FILES, "u.cu": FILES["t.cu"]}, "main.cu"))

    def test_a_rename_names_the_unit_that_could_not_be_read(self):
        use = "__global__ void b(char *o) { *o = unit[1]; }\n"
        unreadable = {
            "a missing header": {"far/u.cu": '#include "gone.h"\n' + use},
            "in a header of its own": {"far/u.cu": '#include "gone.h"\n#include "u.h"\n', "far/u.h": use},
            "a crash": {"far/u.cu": f"int x = {'!' * 2000000}1;\n{use}"},
            "broken UTF-16": {"far/u.cu": use.encode("utf-16")[:-1]},
            "UTF-16 with no mark": {"far/u.cu": use.encode("utf-16-le")},
        }
        for name, files in unreadable.items():
            with self.subTest(name):
                editor = self.serve({**FILES, **files}, "main.cu")
                with self.assertRaisesRegex(Refusal, "far/u.cu"):
                    self.rename(editor)
                self.assertTrue(editor.ask("rename", "t.cu", "void |a(", newName="first"))

    def test_edits_and_commands_go_only_to_clients_that_take_them(self):
        editor = self.serve(FILES, "t.cuh", capabilities={})
        self.assertEqual(editor.actions("t.cuh", "|unit"), {})
        with self.assertRaisesRegex(Refusal, "applyEdit"):
            self.fix_all(editor)
        self.assertEqual(editor.told("workspace/applyEdit"), [])
        self.assertEqual({lens["command"]["command"] for lens in editor.ask("codeLens", "t.cuh")}, {""})

    def test_half_a_surrogate_pair_does_not_make_the_buffer_drift(self):
        editor = self.serve({"a.cu": "/*😀*/ __constant__ int n;\n"}, "a.cu")
        for version, (begin, end, text, column) in enumerate(((0, 0, "/*\ud83d*/", 29), (8, 9, "", 28)), 2):
            span = {"start": {"line": 0, "character": begin}, "end": {"line": 0, "character": end}}
            document = {"uri": editor.uri("a.cu"), "version": version}
            change = {"textDocument": document, "contentChanges": [{"range": span, "text": text}]}
            editor.notify("textDocument/didChange", change)
            (symbol,) = editor.ask("documentSymbol", "a.cu")
            self.assertEqual(symbol["selectionRange"]["start"]["character"], column)


class InTheTerminal(EditTest):
    def setUp(self):
        super().setUp()
        self.write(FILES)
        self.write_database("nvcc -dc t.cu", "nvcc -dc main.cu")

    def test_owner_mode_links_and_attributes_are_kept(self):
        def state(path):
            status = path.stat()
            attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
            return status.st_uid, status.st_gid, status.st_mode, status.st_nlink, attributes

        paths = [self.root / "t.cu", self.root / "t.cuh"]
        for has_links in (False, True):
            self.write(FILES)
            for path in paths:
                os.setxattr(path, "user.note", b"mine")
                os.chown(path, *((1234, 4321) if os.getuid() == 0 else (-1, -1)))
                path.chmod(0o2750)
                if has_links:
                    os.link(path, f"{path}.twin")
            before = [state(path) for path in paths]
            self.assertEqual(self.findings("--fix"), [])
            self.assertEqual([state(path) for path in paths], before)
        self.assertEqual(self.read("t.cuh.twin"), "#pragma once\nextern __constant__ char unit[12];\nvoid go();\n")

    def test_bytes_move_as_they_are_unless_encodings_would_mix(self):
        self.write({"t.cuh": LETTERS.encode("latin1")})
        self.assertEqual(self.findings("--fix"), [])
        self.assertIn('"µm °C"'.encode("latin1"), (self.root / "t.cu").read_bytes())
        for encoding in ("utf-8", "utf-16"):
            self.write({"t.cuh": LETTERS.encode("latin1"), "t.cu": (FILES["t.cu"] + "// é\n").encode(encoding)})
            before = self.contents()
            done = self.cudalens("check", "--fix")
            self.assertEqual((done.returncode, self.contents()), (1, before))
            self.assertIn("another encoding", done.stderr)

    def test_utf16_stays_utf16_and_is_in_no_patch(self):
        self.write_database("nvcc -c a.cu")
        for encoding in ("utf-16-le", "utf-16-be"):
            self.write({"a.cu": f"\ufeff// é😀\r\n{BAD_UPLOAD}".encode(encoding)})
            done = self.cudalens("check", "--diff")
            self.assertEqual((done.stdout, "UTF-16" in done.stderr), ("", True))
            self.assertEqual(self.findings("--fix"), [])
            self.assertEqual((self.root / "a.cu").read_bytes(), f"\ufeff// é😀\r\n{GOOD_UPLOAD}".encode(encoding))

    def test_reports_suggest_no_edit_that_would_lose_bytes(self):
        self.write({"t.cuh": LETTERS.encode("latin1")})
        (result,) = json.loads(self.cudalens("check", "--format", "sarif").stdout)["runs"][0]["results"]
        self.assertEqual(result["fixes"], [])

    def test_a_shared_cache_does_not_decide_what_is_inside(self):
        self.assertTrue(self.report()["diagnostics"][0]["fixes"])
        (self.root / "t.cuh").rename(self.scratch / "t.cuh")
        (self.root / "t.cuh").symlink_to("../t.cuh")
        before = self.contents()
        self.cudalens("check", "--fix", "--unsafe-fixes")
        self.assertEqual(self.contents(), before)

    def test_a_linked_build_file_is_edited_where_it_lies_if_that_is_inside(self):
        lists = "add_executable(app t.cu main.cu)\n"
        for target in ("real.txt", "../real.txt"):
            self.write({**FILES, target: lists, "t.cuh": "extern __constant__ char unit[12];\nvoid go();\n"})
            self.write({"main.cu": FILES["main.cu"] + "__constant__ char unit[12];\n"})
            (self.root / "CMakeLists.txt").unlink(missing_ok=True)
            (self.root / "CMakeLists.txt").symlink_to(target)
            self.write_database(*(f"nvcc -o CMakeFiles/app.dir/{name}.o -c {name}" for name in ("t.cu", "main.cu")))
            self.cudalens("check", "--fix", "--unsafe-fixes")
            self.assertTrue((self.root / "CMakeLists.txt").is_symlink())
            self.assertEqual("SEPARABLE" in self.read(target), target == "real.txt")

    @needs_strace
    def test_whichever_call_fails_or_is_the_last_nothing_is_lost(self):
        self.findings("--fix")
        mended = {name: self.read(name) for name in FILES}
        calls = {False: ("pwrite64", "rename,renameat,renameat2"), True: ("pwrite64", "ftruncate")}
        trials = [
            (has_links, call, harm, number)
            for has_links in calls
            for call in calls[has_links]
            for harm in ("error=EIO:signal=KILL", "error=ENOSPC", "signal=INT")
            for number in range(1, 6 if call == "pwrite64" else 3)
        ]
        for has_links, call, harm, number in trials:
            self.write(FILES)
            for name in FILES if has_links and not (self.scratch / "t.cu").exists() else ():
                os.link(self.root / name, self.scratch / name)
            listing = sorted(os.listdir(self.root))
            trial = ["strace", "-o", os.devnull, "-e", f"inject={call}:{harm}:when={number}"]
            environment = {**ENVIRONMENT, "ASAN_OPTIONS": "detect_leaks=0"}
            subprocess.run(
                [*trial, CUDALENS, "check", "--fix"], cwd=self.root, env=environment, capture_output=True, check=False
            )
            now = {name: self.read(name).rstrip(" ") for name in FILES}
            if "KILL" in harm:
                self.assertIn(now, (FILES, {**FILES, "t.cu": mended["t.cu"]}, mended), trial)
                self.cudalens("check")
            else:
                self.assertIn(now, (FILES, mended), trial)
            self.assertEqual(sorted(os.listdir(self.root)), listing, trial)

    def test_a_journal_from_a_checkout_removes_nothing_of_the_users(self):
        self.write({".cudalens-journal": "t.cu\0../.cudalens-copy-1\0", "../.cudalens-copy-1": ""})
        self.cudalens("check")
        self.assertTrue((self.root / "t.cu").exists() and (self.scratch / ".cudalens-copy-1").exists())

    def test_no_temporary_folder_outlasts_ctrl_c_or_the_run_after_a_kill(self):
        temporary = self.scratch / "tmp"
        temporary.mkdir()
        self.write({"main.cu": '#include "gate"\n'})
        os.mkfifo(self.root / "gate")
        for number in (signal.SIGKILL, signal.SIGINT):
            earlier = set(temporary.iterdir())
            command = [CUDALENS, "check", "--fix", "--no-cache", "--cuda-path", "none"]
            with subprocess.Popen(command, cwd=self.root, env={**ENVIRONMENT, "TMPDIR": str(temporary)}) as check:
                while not set(temporary.glob("*/*.map")) - {path for old in earlier for path in old.glob("*")}:
                    time.sleep(0.05)
                check.send_signal(number)
            self.assertEqual((check.returncode, len(list(temporary.iterdir()))), (-number, number == signal.SIGKILL))
