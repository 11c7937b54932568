"""What needs a real libclang.dll in the bundle."""

import re
import shutil

from tests.support.portable_cases import assert_usual_results, portable_cases
from tests.support.scratch import REPOSITORY
from tests.windows.wine import BUNDLE, ENVIRONMENT, PREFIX, WineTest, needs_libclang

EXAMPLE = [("header-definition", "params.cuh"), ("misaligned-access", "kernels.cu"), ("symbol-address", "params.cu")]


def is_for_msvc(case):
    return any(case.rglob("*.vcxproj")) or re.search(r"msvc|cl\.exe", (case / "case.json").read_text())


@needs_libclang
class WithLibclang(WineTest):
    def copy_example(self):
        self.root = shutil.copytree(REPOSITORY / "examples/solver", self.scratch / "José's solver")

    def test_the_cases_give_the_usual_results(self):
        cases, command = portable_cases(), ["wine", self.program]
        assert_usual_results(self, list(filter(is_for_msvc, cases)), command, ENVIRONMENT)
        # The others record what nvcc does with gcc.
        others = [case for case in cases if not is_for_msvc(case)]
        assert_usual_results(self, others, command, ENVIRONMENT, "--host-compiler gnu")

    def test_the_example_is_checked_and_mended(self):
        self.copy_example()
        self.assertEqual(sorted(finding[:2] for finding in self.findings("--strict")), EXAMPLE)
        self.assertEqual(self.findings("--fix", "--strict"), [])
        self.assertIn("extern __constant__ Params params;", self.read("params.cuh"))

    def test_an_editor_gets_findings_hovers_navigation_completion_and_fixes(self):
        self.copy_example()
        editor = self.editor().open("params.cuh").open("kernels.cu").indexed()
        self.assertEqual([finding[:2] for finding in editor.settled_findings()], EXAMPLE)
        self.assertIn("32 bytes, aligned to 8", editor.hover("params.cuh", "Params |params"))
        self.assertEqual(editor.lines(editor.ask("definition", "kernels.cu", "params.|dt")), [("params.cuh", 5)])
        members = editor.ask("completion", "kernels.cu", "params.|dt")["items"]
        self.assertIn("gravity", [item["label"].strip() for item in members])
        actions = editor.actions("params.cuh", "Params |params")
        editor.apply(actions["Move definition to params.cu, add extern in header"]["edit"])
        self.assertEqual([finding[:2] for finding in editor.settled_findings()], EXAMPLE[1:])
        self.assertEqual(editor.quit(), 0)

    def test_an_installed_libclang_is_found(self):
        self.copy_example()
        prefix = shutil.copytree(BUNDLE, self.scratch / "bundle")
        self.program = prefix / "bin/cudalens.exe"
        parts = {name: prefix / name for name in ("bin/libclang.dll", "lib/clang")}
        # The other tests' Wine must not see these.
        self.addCleanup(shutil.rmtree, PREFIX / "drive_c/studio", ignore_errors=True)
        for name, path in parts.items():
            target = PREFIX / "drive_c/studio/VC/Tools/Llvm/x64" / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, target)
        self.assertEqual(len(self.findings("--strict", env={"VSINSTALLDIR": "C:\\studio\\"})), len(EXAMPLE))
