from tests.support.scratch import needs_nvcc
from tests.support.session import PROGRAM, SessionTest

LOOSE = "struct Loose {\n  char tag; // kind\n  // the value\n  double value;\n  char flag;\n};\n"
MOVE = "Move definition to params.cu, add extern in header"
IN_HEADER = {
    **PROGRAM,
    "params.cuh": PROGRAM["params.cuh"].replace("extern ", ""),
    "params.cu": PROGRAM["params.cu"].replace("__constant__ Params params;\n", ""),
}


class CodeActions(SessionTest):
    @needs_nvcc
    def test_the_move_fix_edits_both_files_and_clears_the_finding(self):
        editor = self.serve(IN_HEADER, "params.cuh")
        self.assertEqual(editor.findings(), [("header-definition", "params.cuh", 10)])
        action = editor.actions("params.cuh", "Params |params")[MOVE]
        self.assertEqual((action["kind"], action["isPreferred"]), ("quickfix", True))
        editor.apply(action["edit"])
        self.assertEqual(editor.settled_findings(), [])
        editor.save()
        self.assert_builds()

    def test_an_extern_that_is_edited_into_a_definition_is_mended(self):
        editor = self.serve(PROGRAM, "params.cuh")
        editor.replace("params.cuh", "extern ", "")
        self.assertEqual(editor.settled_findings(), [("header-definition", "params.cuh", 10)])
        (action,) = (a for a in editor.actions("params.cuh", "Params |params").values() if a.get("isPreferred"))
        editor.apply(action["edit"])
        self.assertEqual(editor.settled_findings(), [])
        self.assertEqual({name: editor.text(name) for name in PROGRAM}, PROGRAM)

    def test_fix_all_holds_only_safe_fixes(self):
        text = "__constant__ int n;\nvoid f(int v) { cudaMemcpyToSymbol(&n, &v, 4); }\nvoid g() { n = 1; }\n"
        editor = self.serve({"a.cu": text}, "a.cu")
        (action,) = editor.actions("a.cu", "|void f", only=["source.fixAll"]).values()
        self.assertEqual(action["kind"], "source.fixAll.cudalens")
        editor.apply(action["edit"])
        self.assertEqual(editor.text("a.cu"), text.replace("&n", "n"))

    def test_ignoring_a_rule(self):
        editor = self.serve({"a.cu": "__constant__ int n;\r\nvoid g() {\r\n\tn = 1;\r\n}\r\n"}, "a.cu")
        editor.apply(editor.actions("a.cu", "|n = 1")["Ignore host-access here"]["edit"])
        self.assertIn("\t// cudalens: ignore[host-access]\r\n\tn = 1;", editor.text("a.cu"))
        self.assertEqual(editor.settled_findings(), [])

    def test_refactorings_need_no_finding(self):
        editor = self.serve(
            {"v.cuh": "struct V { float x, y, z; };\n__constant__ V v;\n", "v.cu": '#include "v.cuh"\n'}
        )
        self.assertIn("Move definition to v.cu, add extern in header", editor.actions("v.cuh", "V |v;"))
        editor.apply(editor.actions("v.cuh", "struct |V")["Add __align__(16) to 'V' (12 → 16 bytes)"]["edit"])
        self.assertIn("16 bytes, aligned to 16", editor.hover("v.cuh", "V |v;"))

    def test_reordering_keeps_comments_with_their_members(self):
        editor = self.serve({"a.cu": LOOSE + "Loose zero = {};\n"})
        editor.apply(editor.actions("a.cu", "|Loose {")["Reorder members to remove padding (24 → 16 bytes)"]["edit"])
        self.assertIn("{\n  // the value\n  double value;\n  char tag; // kind\n  char flag;\n}", editor.text("a.cu"))

    def test_no_reordering_where_an_initializer_relies_on_the_order(self):
        for use in (
            "Loose f() { return {1, 2.0, 3}; }",
            "struct O { Loose l[2]; } o = {1, 2.0};",
            "int f(Loose l) { auto [a, b, c] = l; return a; }",
            "#if 0\nLoose l = {1};\n#endif",
        ):
            with self.subTest(use=use):
                editor = self.serve({"l.h": LOOSE, "a.cu": '#include "l.h"\n', "b.cu": f'#include "l.h"\n{use}\n'})
                self.assertEqual(editor.actions("l.h", "|Loose {"), {})

    def test_a_client_with_no_action_literals_gets_commands(self):
        editor = self.serve(IN_HEADER, capabilities={"workspace": {"applyEdit": True}})
        command = editor.actions("params.cuh", "Params |params")[MOVE]
        editor.request("workspace/executeCommand", command)
        (asked,) = editor.told("workspace/applyEdit")
        self.assertEqual(set(asked["edit"]["changes"]), {editor.uri("params.cuh"), editor.uri("params.cu")})


class Decorations(SessionTest):
    def test_inlay_hints(self):
        editor = self.serve(PROGRAM)

        def hints(name):
            whole = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
            return [
                (hint["position"]["line"] + 1, hint["label"]) for hint in editor.ask("inlayHint", name, range=whole)
            ]

        self.assertEqual(
            hints("params.cuh"),
            [
                (4, "offset 0"),
                (5, "offset 4"),
                (6, "offset 8"),
                (7, "offset 16, then 4 bytes of padding"),
                (10, "32 bytes"),
            ],
        )
        self.assertEqual(
            hints("main.cu"),
            [
                (4, "512 bytes"),
                (12, "grid:"),
                (12, "block:"),
                (12, "mode:"),
                (12, "values:"),
                (7, "x:"),
                (10, "devPtr:"),
                (10, "size:"),
                (11, "cells:"),
            ],
        )

    def test_code_lenses(self):
        editor = self.serve(PROGRAM)
        commands = [lens["command"] for lens in editor.ask("codeLens", "params.cuh")]
        self.assertEqual([command["title"] for command in commands], ["32 bytes", "1 upload", "2 readers"])
        self.assertEqual(editor.lines(commands[1]["arguments"][2]), [("params.cu", 8)])
        self.assertEqual(editor.ask("codeLens", "main.cu")[0]["command"]["title"], "1 launch")

    def test_a_lens_names_only_commands_that_the_editor_announces(self):
        editor = self.serve(PROGRAM, capabilities={"experimental": {"commands": {"commands": ["cudalens.showLayout"]}}})
        lenses = editor.ask("codeLens", "params.cuh")
        self.assertEqual([lens["command"]["command"] for lens in lenses], ["cudalens.showLayout", "", ""])

    def test_semantic_tokens_tell_memory_and_execution_spaces(self):
        editor = self.serve(PROGRAM)
        names = editor.capabilities["semanticTokensProvider"]["legend"]["tokenModifiers"]
        data, line, column, found = editor.ask("semanticTokens/full", "main.cu")["data"], 0, 0, {}
        for down, right, length, _, bits in zip(*[iter(data)] * 5):
            line, column = line + down, right + (0 if down else column)
            span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
            found[editor.covered("main.cu", span)] = {name for bit, name in enumerate(names) if bits >> bit & 1}
        self.assertEqual(
            [found[name] for name in ("params", "tile", "scaled", "upload", "step", "index")],
            [{"constant", "readonly"}, {"shared"}, {"device"}, {"host"}, {"kernel"}, set()],
        )

    def test_layout_and_doctor_requests(self):
        editor = self.serve(PROGRAM)
        layout = editor.request("cudalens/layout", editor.place("main.cu", "|params.cells"))
        self.assertEqual((layout["views"][0]["size"], layout["constantMemory"]["bytes"]), (32, 32))
        self.assertIn("compile_commands.json", editor.request("cudalens/doctor", {})[0])
