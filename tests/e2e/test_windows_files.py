"""Files and settings as Windows users save them."""

import json

from tests.support.samples import FEW_TAPS, MANY_TAPS, OVERFLOW, taps_user
from tests.support.session import SessionTest


class WindowsFilesTest(SessionTest):
    def test_extensions_in_any_case(self):
        self.write({"MAIN.CU": taps_user('"N.CUH"'), "N.CUH": FEW_TAPS})
        self.assertEqual(self.findings(), [("copy-overflow", "MAIN.CU", 4)])

    def test_settings_with_backslashes_in_any_case_and_utf16(self):
        settings = {"include": ["Lib\\Inc"], "exclude": ["OLD\\stuff"], "compileCommands": "Out\\DB"}
        commands = [
            {"directory": str(self.root), "file": name, "command": f"nvcc -optf Flags.rsp -c {name}"}
            for name in ("Main.cu", "old\\stuff\\a.cu")
        ]
        self.write(
            {
                ".cudalens.json": json.dumps(settings).encode("utf-16"),
                "out/db/compile_commands.json": json.dumps(commands).encode("utf-16"),
                "flags.rsp": "-DFEW=16".encode("utf-16"),
                "main.cu": taps_user("<n.h>"),
                "old/stuff/a.cu": taps_user("<n.h>"),
                "lib/inc/n.h": "#define N FEW\n",
            }
        )
        self.assertEqual(self.findings(), OVERFLOW)
        self.assertNotIn("warning:", self.cudalens("check").stderr)

    def test_a_name_as_written_wins_over_another_case(self):
        self.write({"old/a.cu": taps_user('"../n.h"'), "Old/a.cu": taps_user('"../n.h"'), "n.h": FEW_TAPS})
        self.write({".cudalens.json": '{"exclude": ["Old"]}'})
        self.assertEqual(self.findings(), [("copy-overflow", "old/a.cu", 4)])

    def test_a_path_that_does_not_exist_gets_a_warning(self):
        settings = {"include": ["inc"], "exclude": ["build", "a/old"], "programs": {"p": ["main.cu", "srcs/*.cu"]}}
        self.write({"main.cu": taps_user(), "n.h": FEW_TAPS, ".cudalens.json": json.dumps(settings)})
        done = self.cudalens("check")
        warnings = [line.split('"')[3] for line in done.stderr.splitlines() if "does not exist" in line]
        self.assertEqual((done.returncode, warnings), (1, ["inc", "a/old", "srcs/*.cu"]))

    def test_includes_with_backslashes_in_any_case(self):
        files = {
            "inc/outer.h": '#include "Deep\\\\MIDDLE.H"\n#include <CUDA_Runtime.h>\n#include <sys\\types.h>\n',
            "inc/deep/middle.h": "#include <größe.H>\n",
            "other/GRÖßE.h": FEW_TAPS,
            "src/main.cu": taps_user('"..\\Inc\\outer.h"'),
        }
        self.write(files)
        for has_database in (False, True):
            report = self.report()
            self.assertEqual((len(report["diagnostics"]), report["units"]["incomplete"]), (1, []), has_database)
            self.write_database("nvcc -IOTHER -c src/main.cu")

    def test_an_include_as_written_wins_when_it_appears(self):
        self.write({"main.cu": taps_user('"N.h"'), "n.h": FEW_TAPS})
        self.assertEqual(self.findings(), OVERFLOW)
        self.write({"N.h": MANY_TAPS})
        self.assertEqual(self.findings(), [])

    def test_a_system_header_is_not_taken_for_a_file_in_another_case(self):
        self.write({"main.cu": "#include <float.h>\n" + taps_user(), "n.h": FEW_TAPS, "Float.h": "#error\n"})
        self.write_database("nvcc -I. -c main.cu")
        self.assertEqual(self.report()["units"]["incomplete"], [])

    def test_utf16_gives_what_utf8_gives(self):
        files = {"main.cu": "/* é😀 */ " + taps_user().replace("int main", "/* é😀 */ int main"), "n.h": FEW_TAPS}
        self.write(files)
        wanted = self.report()
        for encoding in ("utf-16-le", "utf-16-be"):
            for names in (["main.cu"], ["n.h"], files):
                self.write({**files, **{name: ("\ufeff" + files[name]).encode(encoding) for name in names}})
                self.assertEqual(self.report(), wanted, (encoding, names))

    def test_broken_utf16_is_named(self):
        self.write({"a.cu": "int a;\n".encode("utf-16")[:-1], "b.cu": '#include "b.h"\n', "b.h": b"\xff\xfe\x00\xd8"})
        self.assertEqual(["UTF-16" in unit["reason"] for unit in self.report()["units"]["incomplete"]], [True, True])

    def test_the_editor_sees_through_them(self):
        main = '#include "INC\\p.H"\n__constant__ P p;\n__global__ void k(int *o) { *o = (&p)->cells; }\n'
        editor = self.serve({"main.cu": main, "inc/p.h": "struct P { int cells; };\n".encode("utf-16")}, "main.cu")
        self.assertEqual(editor.lines(editor.ask("definition", "main.cu", "|cells")), [("inc/p.h", 1)])
        self.assertEqual(
            [item["label"] for item in editor.ask("completion", "main.cu", "->ce|lls")["items"]], ["cells"]
        )
