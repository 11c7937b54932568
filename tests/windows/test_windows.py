"""What needs no libclang.dll. One class, since its tests install things in one Wine."""

import json
import os
import re
import shutil

from tests.support.scratch import BUILD, REPOSITORY, ScratchTest
from tests.windows.wine import BUNDLE, PREFIX, WineTest, windows_path


class WithoutLibclang(WineTest):
    def setUp(self):
        super().setUp()
        prefix = self.scratch / "José's tools"
        shutil.copytree(BUNDLE, prefix, ignore=shutil.ignore_patterns("libclang.dll", "linux", "clang", "bits"))
        self.program = prefix / "bin/cudalens.exe"
        self.write({"a.cu": "__global__ void k() {}\n"})

    def install(self, files):
        for name, text in files.items():
            path = PREFIX / "drive_c" / name
            top = PREFIX.joinpath("drive_c", *name.split("/")[:2])
            self.addCleanup(shutil.rmtree, top, ignore_errors=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def test_the_unit_tests(self):
        for source in REPOSITORY.glob("tests/unit/*_test.c"):
            with self.subTest(source.stem):
                done = self.wine(BUILD / f"win32-x64/tests/{source.stem}.exe")
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                self.assertRegex(done.stdout + done.stderr, r"PASSED +\] [1-9]")

    def test_output_is_the_same_bytes_as_on_linux(self):
        for arguments in (["--help"], ["explain"], ["explain", "copy-size"], ["check", "naïve€.cu"]):
            ours, theirs = self.cudalens(*arguments), ScratchTest.cudalens(self, *arguments)
            self.assertEqual(
                (ours.returncode, ours.stdout, ours.stderr), (theirs.returncode, theirs.stdout, theirs.stderr)
            )

    def test_a_missing_libclang_is_named(self):
        done = self.cudalens("check")
        self.assertEqual(done.returncode, 2)
        self.assertIn("found no libclang.dll", done.stderr)

    def test_the_newest_toolkit_and_microsofts_headers_are_found_where_installers_put_them(self):
        cuda = "Program Files/NVIDIA GPU Computing Toolkit/CUDA"
        studio = "Program Files/Microsoft Visual Studio/2022/Community/VC/Tools/MSVC"
        kit = "Program Files (x86)/Windows Kits/10/Include"
        for folder, number in (("v9.2", 9020), ("v12.8", 12080)):
            self.install(
                {
                    f"{cuda}/{folder}/include/crt/host_defines.h": "",
                    f"{cuda}/{folder}/include/cuda_runtime_api.h": f"#define CUDART_VERSION {number}\r\n",
                }
            )
        self.install({f"{studio}/{version}/include/vcruntime.h": "" for version in ("14.9.1", "14.40.33807")})
        self.install({f"{kit}/10.0.22621.0/{part}/a.h": "" for part in ("ucrt", "um", "shared")})
        report = self.doctor()
        self.assertEqual(report["toolkit"], {"path": f"C:/{cuda}/v12.8", "version": "12.8"})
        self.assertTrue(report["headers"][0].endswith("José's tools/lib/cudalens/standard/include"))
        self.assertEqual(
            report["headers"][1:],
            [f"C:/{studio}/14.40.33807/include"]
            + [f"C:/{kit}/10.0.22621.0/{part}" for part in ("ucrt", "um", "shared")],
        )
        self.assertRegex(report["cache"], r"^C:/users/[^/]+/AppData/Local/cudalens")
        prompt = self.doctor(env={"CUDA_PATH": f"C:\\{cuda}\\v9.2", "INCLUDE": "c:\\windows;"})
        self.assertEqual((prompt["toolkit"]["version"], prompt["headers"][1:]), ("9.2", ["C:/windows"]))

    def test_a_database_with_drives_backslashes_and_another_letter_case(self):
        self.write({"Src/Main.cu": "", "Src/host.cpp": "", "my include/a.h": ""})
        root = windows_path(self.root).replace("Z:", "z:")
        commands = {
            "src\\MAIN.cu": f'C:\\CUDA\\bin\\nvcc.exe -I"{root}\\MY include" -rdc=true -c',
            "Src/host.cpp": f'cl.exe /nologo "/I{root.replace(chr(92), "/")}/my include" /DSIZE=4 /c',
        }
        entries = [
            {"directory": root, "file": f"{root}\\{name}", "command": f"{command} {root}\\{name}"}
            for name, command in commands.items()
        ]
        self.write({"compile_commands.json": json.dumps(entries)})
        units = {unit["path"]: unit for unit in self.doctor()["units"] if not unit["guessed"]}
        self.assertEqual(sorted(units), ["Src/Main.cu", "Src/host.cpp"])
        self.assertEqual(units["Src/Main.cu"]["rdc"], "on")
        for unit in units.values():
            self.assertIn(f"-IZ:{self.root}/my include", [flag["flag"] for flag in unit["flags"]])

    def test_cmake_lists_take_the_branches_for_windows(self):
        self.write(
            {
                "src/b.cu": "",
                "CMakeLists.txt": "project(p CUDA)\nfile(GLOB sources ${CMAKE_SOURCE_DIR}/src/*.cu)\n"
                "add_executable(p ${sources})\nif(WIN32 AND NOT UNIX)\nadd_compile_definitions(ON_WINDOWS)\nendif()\n",
            }
        )
        (unit,) = (unit for unit in self.doctor()["units"] if unit["path"] == "src/b.cu")
        self.assertIn("-DON_WINDOWS", [flag["flag"] for flag in unit["flags"]])

    def test_no_git_of_the_workspace_is_run(self):
        shutil.copy(self.program, self.root / "git.exe")
        self.assertIn("needs git, which could not be run", self.cudalens("check", "--since", "HEAD").stderr)

    def test_an_editor_is_answered_and_let_go(self):
        editor = self.editor().open("a.cu", "__global__ void k() {\r\n  int a;\r\n\x1a}\r\n").indexed()
        self.assertEqual([(fold["startLine"]) for fold in editor.ask("foldingRange", "a.cu")], [0])
        (report,) = editor.request("cudalens/doctor", {})
        self.assertEqual(re.search("workspace +(.*)", report)[1], f"Z:{self.root}")
        self.assertEqual(editor.quit(), 0)
        self.assertEqual(os.listdir(self.root), ["a.cu"])
