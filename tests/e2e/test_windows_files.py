"""Files and settings as Windows users save them."""

import json

from tests.support.samples import FEW_TAPS, OVERFLOW, taps_user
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
