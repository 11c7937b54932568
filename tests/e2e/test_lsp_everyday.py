"""What any C++ server gives. The benchmark's questions are the bulk of it."""

import shutil
import unittest

from bench.answers.ask import answer, is_right
from bench.answers.questions import GRID, HEADER, QUESTIONS
from tests.support.lsp import FULL, Refusal
from tests.support.scratch import REPOSITORY, needs_nvcc
from tests.support.session import PROGRAM, SessionTest


@needs_nvcc
class Questions(SessionTest):
    def test_each_answer_about_the_plain_program_is_right(self):
        files = {name: (REPOSITORY / "bench/answers/program" / name).read_text() for name in (GRID, HEADER)}
        editor = self.serve(files, GRID, rdc=False)
        answers = [(question, answer(editor, question)) for question in QUESTIONS if question.file == GRID]
        self.assertEqual([(each.place, text[:200]) for each, text in answers if not is_right(each, text)], [])


class Mistakes(SessionTest):
    def test_a_misspelling_is_mended_with_a_name_that_is_in_scope(self):
        editor = self.serve(PROGRAM, "main.cu")
        for right, wrong in [("scaled", "scald"), ("cells", "cels"), ("threadIdx", "threadIxd"), ("upload", "uplaod")]:
            editor.replace("main.cu", right, wrong)
            editor.apply(editor.actions("main.cu", f"{wrong}|")[f"Change '{wrong}' to '{right}'"]["edit"])
            self.assertEqual(editor.text("main.cu"), PROGRAM["main.cu"])
        editor.replace("main.cu", "upload(4)", "upload(tille)")
        self.assertNotIn("Change 'tille' to 'tile'", editor.actions("main.cu", "tille|"))

    def test_warnings_show_with_their_fixes_and_can_be_ignored(self):
        text = '#include <cstdio>\nint f(long n) {\n  int unset;\n  printf("%d", n);\n  return unset;\n}\n'
        editor = self.serve({"a.cu": text}, "a.cu")
        self.assertEqual(editor.findings(), [("compiler-warning", "a.cu", 4), ("compiler-warning", "a.cu", 5)])
        editor.apply(editor.actions("a.cu", "prin|tf")["Change '%d' to '%ld'"]["edit"])
        editor.apply(editor.actions("a.cu", "return un|set")["Ignore compiler-warning here"]["edit"])
        self.assertEqual(editor.settled_findings(), [])

    def test_no_warning_rests_on_a_branch_or_a_header_that_we_do_not_see(self):
        files = {
            "a.cu": "int f() {\n  int n;\n#ifdef WIDE\n  n = 2;\n#endif\n  return n;\n}\nint g() { return; }\n",
            "b.cu": '#include <cstdio>\n#include "absent.h"\nvoid h(Handle n) { printf("%p", n); }\n',
        }
        editor = self.serve(files, *files)
        self.assertEqual([found for found in editor.findings() if found[0].startswith("compiler")], [])


class Structure(SessionTest):
    def test_folds_selections_links_and_the_other_file(self):
        editor = self.serve(PROGRAM, "main.cu", "params.cu")
        folds = editor.ask("foldingRange", "main.cu")
        self.assertEqual([(fold["startLine"], fold["endLine"]) for fold in folds], [(2, 6), (8, 11)])
        (inner,) = editor.ask(
            "selectionRange", "main.cu", positions=[editor.place("main.cu", "tile[BL|OCK]")["position"]]
        )
        self.assertEqual(
            [editor.covered("main.cu", each["range"]) for each in (inner, inner["parent"])], ["BLOCK", "[BLOCK]"]
        )
        self.assertEqual([link["target"] for link in editor.ask("documentLink", "main.cu")], [editor.uri("params.cuh")])
        for one, other in [("params.cu", "params.cuh"), ("params.cuh", "params.cu")]:
            self.assertEqual(
                editor.request("textDocument/switchSourceHeader", {"uri": editor.uri(one)}), editor.uri(other)
            )

    def test_an_inactive_branch_is_dimmed_but_neither_side_of_the_architecture(self):
        text = "#ifdef OTHER\nint a;\n#endif\n#ifdef __CUDA_ARCH__\n#define B 1\n#else\n#define B 2\n#endif\n"
        editor = self.serve({"a.cu": text}, "a.cu")
        comment = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].index("comment")
        data, line, dimmed = editor.ask("semanticTokens/full", "a.cu")["data"], 0, []
        for at in range(0, len(data), 5):
            line += data[at]
            dimmed += [line] * (data[at + 3] == comment)
        self.assertEqual(dimmed, [1])

    def test_parameter_and_type_hints(self):
        editor = self.serve(
            {"a.cu": "float mix(float low, float high);\nvoid f(float high) { auto m = mix(1, high); }\n"}, "a.cu"
        )
        self.assertEqual(sorted(hint["label"] for hint in editor.ask("inlayHint", "a.cu")), [": float", "low:"])

    @unittest.skipUnless(shutil.which("clang-format"), "clang-format is not on PATH")
    def test_formatting_follows_the_projects_style(self):
        editor = self.serve(
            {"a.cu": "void  f( ) { int é=1<2&&3; é++; }\n", ".clang-format": "IndentWidth: 3\n"}, "a.cu"
        )
        editor.apply({"changes": {editor.uri("a.cu"): editor.ask("formatting", "a.cu", options={})}})
        self.assertEqual(editor.text("a.cu"), "void f() {\n   int é = 1 < 2 && 3;\n   é++;\n}\n")

    def test_a_fix_names_the_other_files_that_it_edits(self):
        files = {
            "w.cuh": "extern __constant__ float weights[4];\n",
            "w.cu": '#include "w.cuh"\n__constant__ float weights[4] = {1};\n',
            "k.cu": '#include "w.cuh"\n__global__ void k(float4 *o) { *o = *(const float4 *)weights; }\n',
        }
        title = next(iter(self.serve(files, "k.cu").actions("k.cu", "wei|ghts")))
        self.assertRegex(title, r"__align__\(16\).* \(edits w\.cuh? and w\.cuh?\)$")


class InactiveBranches(SessionTest):
    TEXT = "int depth;\n#ifdef OTHER\nint f() { return depth; }\n#endif\nint g() { return depth; }\n"

    def test_their_places_are_unsure_references_and_need_confirming(self):
        edits = {"documentChanges": True, "changeAnnotationSupport": {}}
        editor = self.serve({"a.cu": self.TEXT}, "a.cu", capabilities={**FULL, "workspace": {"workspaceEdit": edits}})
        places = editor.ask("references", "a.cu", "int de|pth", context={"includeDeclaration": False})
        self.assertEqual(
            [(each["range"]["start"]["line"], "unsure" in each) for each in places], [(4, False), (2, True)]
        )
        edit = editor.ask("rename", "a.cu", "int de|pth", newName="height")
        (unsure,) = [each for each in edit["documentChanges"][0]["edits"] if "annotationId" in each]
        self.assertEqual(unsure["range"]["start"]["line"], 2)
        self.assertTrue(edit["changeAnnotations"][unsure["annotationId"]]["needsConfirmation"])

    def test_a_client_that_cannot_confirm_is_refused(self):
        with self.assertRaisesRegex(Refusal, "a.cu:3"):
            self.serve({"a.cu": self.TEXT}, "a.cu").ask("rename", "a.cu", "int de|pth", newName="height")
