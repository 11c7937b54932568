"""What was written against release 0.1.0 (commit 5d92fe4), or stored with it, keeps working.

released.json lists that release's names and JSON keys. It never changes.
"""

import json
import re
import subprocess
from pathlib import Path

from tests.support.samples import BAD_UPLOAD, GOOD_UPLOAD, OVERFLOW, taps_user
from tests.support.scratch import REPOSITORY
from tests.support.session import PROGRAM, SessionTest

RELEASED = json.loads((Path(__file__).parent / "released.json").read_text())
FOUND = [("symbol-address", "a.cu", 2)]
SAMPLE = {
    **PROGRAM,
    "params.cuh": PROGRAM["params.cuh"].replace("extern __constant__", "__constant__"),
    "params.cu": PROGRAM["params.cu"].replace("__constant__ Params params;\n", "").replace("(params,", "(&params,"),
    "io.cu": '#include "absent.h"\n',
}


def shapes(value, path=""):
    """Each place in a JSON value, with the type of what is there."""
    if isinstance(value, dict):
        return {shape for key, inner in value.items() for shape in shapes(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {shape for inner in value for shape in shapes(inner, f"{path}[]")}
    return set() if value is None else {f"{path}: {type(value).__name__}"}


class Released(SessionTest):
    def write_sample(self):
        self.write(SAMPLE)
        self.write_database(*(f"nvcc -dc {name}" for name in SAMPLE if name.endswith(".cu")))

    def test_json_keys(self):
        self.write_sample()
        for command, wanted in RELEASED["json"].items():
            printed = json.loads(self.cudalens(*command.split(), "--cuda-path", "none").stdout)
            self.assertEqual(set(wanted) - shapes(printed), set(), command)

    def test_rule_names(self):
        rules = RELEASED["rules"]
        self.write({"a.cu": BAD_UPLOAD, ".cudalens.json": json.dumps({"rules": dict.fromkeys(rules, "hint")})})
        done = self.cudalens("check", "--severity", "hint", "--select", ",".join(rules))
        self.assertEqual((done.returncode, "symbol-address" in done.stdout, "unknown" in done.stderr), (0, True, False))
        for rule in rules:
            self.assertTrue(self.cudalens("explain", rule).stdout.startswith(f"# {rule}\n"), rule)

    def test_commands_and_statuses(self):
        self.write_sample()
        for command, status, text in (
            ("check", 1, "header-definition"),
            ("check main.cu", 0, ""),
            ("check --strict io.cu", 1, ""),
            ("check --format github", 1, "::error file=params.cuh,"),
            ("check --format text --diff", 1, "+extern __constant__ Params params;"),
            ("check absent.cu", 2, ""),
            ("symbols", 0, "params"),
            ("symbols params", 0, "32"),
            ("layout Params", 0, "end_time"),
            ("explain", 0, "copy-overflow"),
            ("doctor", 0, "libclang"),
            ("--version", 0, "cudalens "),
        ):
            done = self.cudalens(*command.split())
            self.assertEqual((done.returncode, text in done.stdout), (status, True), command)
        listed = re.findall(r"(?<= )--?[-a-z]+", self.cudalens("--help").stdout)
        self.assertEqual(set(RELEASED["options"]) - set(listed), set())

    def test_options(self):
        self.write({"a.cu": BAD_UPLOAD, "b.cu": GOOD_UPLOAD.replace(" f(", " g(")})
        self.write_database("nvcc -c b.cu")
        (self.scratch / "db").mkdir()
        (self.root / "compile_commands.json").rename(self.scratch / "db/compile_commands.json")
        for options, wanted in (
            (f"-p {self.scratch}/db", []),
            (f"-p {self.scratch}/db/compile_commands.json", []),
            ("-p none --cuda-path none --host-compiler msvc --rdc off -j 1 --no-cache", FOUND),
            (f"--host-compiler gnu --cuda-path=none --cache-dir {self.scratch}/cache --severity error", FOUND),
            ("--select copy-size,copy-type", []),
            ("--ignore symbol-address", []),
        ):
            self.assertEqual(self.findings(*options.split()), wanted, options)
        for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"):
            subprocess.run(["git", *command.split()], cwd=self.root, check=True)
        self.assertEqual(self.findings("--since", "HEAD"), [])
        self.assertEqual((self.findings("--fix", "--unsafe-fixes"), self.read("a.cu")), ([], GOOD_UPLOAD))

    def test_a_settings_file_opens_whole(self):
        settings = {
            "$schema": "cudalens.schema.json",
            "compileCommands": "none",
            "cudaPath": "none",
            "hostCompiler": "gnu",
            "rdc": "on",
            "include": ["second"],
            "define": ["FEW=16"],
            "exclude": ["vendor", "**/old_*.cu"],
            "programs": {"solver": ["main.cu"]},
            "rules": {"copy-overflow": "warning", "symbol-address": "off"},
            "companion": True,
        }
        self.write({".cudalens.json": json.dumps(settings), "compile_commands.json": "broken", "a.cu": BAD_UPLOAD})
        self.write({"main.cu": taps_user("<n.h>"), "second/n.h": "#define N FEW\n", "n.h": "#define N 32\n"})
        self.write(dict.fromkeys(["vendor/v.cu", "src/old_1.cu"], "#error\n"))
        report = self.report()
        self.assertEqual((self.findings(), report["diagnostics"][0]["severity"]), (OVERFLOW, "warning"))
        self.assertEqual(report["units"], {"analysed": 2, "incomplete": []})
        self.assertNotIn("warning:", self.cudalens("check").stderr)
        self.assertIn("solver", self.cudalens("symbols").stdout)
        self.assertNotIn("renameProvider", self.launch().start().capabilities)

    def test_suppression_comments(self):
        declaration, upload = BAD_UPLOAD.splitlines()
        for lines, wanted in (
            ([declaration, upload + " // cudalens: ignore[symbol-address]"], []),
            ([declaration, upload + " /* cudalens: ignore[copy-size, symbol-address] */"], []),
            ([declaration, "// cudalens: ignore[symbol-address]", upload], []),
            ([declaration, upload, "// cudalens: ignore-file[symbol-address]"], []),
            ([declaration, upload + " // cudalens: ignore[copy-size]"], FOUND),
        ):
            self.write({"a.cu": "\n".join(lines) + "\n"})
            self.assertEqual(self.findings(), wanted, lines)

    def test_the_server_and_what_editors_were_set_up_with(self):
        self.write_sample()
        editor = self.launch("--stdio").start().open("params.cuh")
        self.assertEqual(set(RELEASED["capabilities"]) - set(editor.capabilities), set())
        commands = editor.capabilities["executeCommandProvider"]["commands"]
        self.assertLessEqual({"cudalens.applySafeFixes", "cudalens.applyEdit"}, set(commands))
        editor.settle()
        layout = editor.request("cudalens/layout", editor.place("params.cuh", "Params |params"))
        self.assertEqual(set(RELEASED["cudalens/layout"]) - shapes(layout), set())
        self.assertIn("libclang", editor.request("cudalens/doctor", {})[0])
        extension = json.loads((REPOSITORY / "editors/vscode/package.json").read_text())["contributes"]
        offered = {*extension["configuration"]["properties"], *(item["command"] for item in extension["commands"])}
        self.assertEqual(set(RELEASED["vscode"]) - offered, set())
