"""What an open file says with no database."""

import json

from tests.support.lsp import FULL
from tests.support.session import SessionTest

GATEWAY = """#include <absent.h>
struct Grid { int cells; float step; };
__device__ float scaled(float value, int power) { return value * power; }
__global__ void advance(float *values, Grid grid) {
  int index = threadIdx.x;
  if (index < grid.cells) values[index] = scaled(values[index], 2);
}
class ABSENT_API Handle { int number; };
void gateway(const mxArray *input) {
  mwSize rows = mxGetM(input), columns = mxGetN(input);
  FOR_EACH(row, rows) { mexPrintf("%d", row); }
  advance<<<1, rows * columns>>>(mxGetData(input), Grid{});
}
"""
FAULTS = [
    ("values[index] =", "vaules[index] =", 6),
    ("grid.cells", "grid.cels", 6),
    ("scaled(values[index], 2)", "scaled(values[index])", 6),
    ("scaled(values[index], 2)", "scaled(values, 2)", 6),
    ("threadIdx.x;", "threadIdx.x", 5),
]


class WithNoDatabase(SessionTest):
    def opened(self, files, name="a.cu", *options):
        self.write(files)
        workspace = {
            **FULL.get("workspace", {}),
            "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create"]},
        }
        editor = self.launch(*options).start({**FULL, "workspace": workspace})
        editor.open(name)
        return editor

    def assert_faults_are_marked(self, editor, standing):
        self.assertEqual(editor.settled_findings(), standing)
        for right, wrong, line in FAULTS:
            with self.subTest(wrong):
                editor.replace("a.cu", right, wrong)
                found = editor.settled_findings()
                editor.replace("a.cu", wrong, right)
                self.assertEqual(sorted(set(found)), [("compiler-error", "a.cu", line), *standing])

    def test_faults_are_marked_in_a_complete_file(self):
        text = GATEWAY[: GATEWAY.index("class")].replace("absent.h", "stdio.h")
        self.assert_faults_are_marked(self.opened({"a.cu": text}), [])

    def test_a_missing_header_is_named_once_and_hides_only_its_own_errors(self):
        editor = self.opened({"a.cu": GATEWAY})
        self.assert_faults_are_marked(editor, [("incomplete-unit", "a.cu", 1)])

    def test_a_macros_arguments_and_a_lines_semicolon_are_judged_beside_unknown_types(self):
        text = """#include <absent.h>
#define TWICE(x) (2 * (x))
void step(int count);
void gateway(int count, const mxArray *input) {
  mwSize rows = (mwSize)
      count;
  FOR_EACH(row, rows)
    step(count);
  step(sizeof input);
  count = TWICE(count);
}
"""
        editor = self.opened({"a.cu": text})
        standing = [("incomplete-unit", "a.cu", 1)]
        self.assertEqual(editor.settled_findings(), standing)
        for right, wrong, line in (("TWICE(count)", "TWICE(count, 1)", 10), ("sizeof input);", "sizeof input) ", 9)):
            with self.subTest(wrong):
                editor.replace("a.cu", right, wrong)
                found = editor.settled_findings()
                editor.replace("a.cu", wrong, right)
                self.assertEqual(sorted(found), [("compiler-error", "a.cu", line), *standing])

    def test_valid_code_gets_no_error_for_want_of_a_macro(self):
        for text in (
            "__global__ void k(float *x) { __shared__ float tile[TILE]; *x = tile[0]; }\n",
            "class EXPORT Grid { int n; };\nEXPORT int size(Grid *grid);\n",
            "#ifdef WIDE\ntypedef double real;\n#endif\n__global__ void k(real *x) { real y = *x; *x = y; }\n",
            "#ifndef MODE\n#error choose a mode\n#endif\n",
        ):
            with self.subTest(text):
                found = self.opened({"a.cu": text}).settled_findings()
                self.assertNotIn("compiler-error", [rule for rule, *_ in found])

    def test_a_header_may_count_on_its_includer(self):
        editor = self.opened({"a.cuh": "__device__ real twice(real x) { return add(x, x); }\n"}, "a.cuh")
        self.assertEqual(editor.settled_findings(), [])

    def apply_first_action(self, editor, name, marked):
        editor.settle()
        action = next(iter(editor.actions(name, marked).values()))
        editor.apply(action["edit"] if "edit" in action else editor.request("codeAction/resolve", action)["edit"])
        editor.save()
        return json.loads(self.read(".cudalens.json"))

    def test_the_action_writes_the_folder_into_new_settings(self):
        files = {"app/a.cu": '#include "own.h"\nint n = COUNT;\n', "app/own.h": '#include "sizes.h"\n'}
        for number, folder in enumerate(("one", "two")):
            files |= {f"{folder}/sizes.h": f"#define COUNT {number}\n", f"{folder}/main.cu": "int main() {}\n"}
        editor = self.opened(files, "app/a.cu")
        self.assertEqual(editor.settled_findings(), [("incomplete-unit", "app/a.cu", 1)])
        self.assertEqual(self.apply_first_action(editor, "app/a.cu", "|#include"), {"include": ["one"]})
        self.assertEqual(self.report()["units"]["incomplete"], [])

    def test_the_action_keeps_the_settings_that_are_there(self):
        for old in ({}, {"rdc": "on"}, {"define": []}, {"programs": {"define": ["a.cu"]}, "define": ["OTHER"]}):
            with self.subTest(old):
                editor = self.opened({"a.cu": "float tile[TILE];\n", ".cudalens.json": json.dumps(old)})
                self.assertEqual(
                    self.apply_first_action(editor, "a.cu", "|TILE"),
                    {**old, "define": [*old.get("define", []), "TILE=1"]},
                )
