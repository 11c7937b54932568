import json
import os
import pty
import shutil
import subprocess

from tests.support.samples import BAD_UPLOAD, GOOD_UPLOAD
from tests.support.scratch import CUDALENS, ENVIRONMENT, REPOSITORY, ScratchTest, needs_nvcc

FOUND = [("symbol-address", "a.cu", 2)]


class Check(ScratchTest):
    def test_json_has_the_promised_shape(self):
        self.write({"a.cu": BAD_UPLOAD.replace("void", "/*é*/ void"), "io.cu": "#include <hdf5_absent.h>\n"})
        report = self.report()
        (finding,) = report["diagnostics"]
        self.assertEqual(report["version"], 1)
        self.assertEqual(
            [finding[key] for key in ("severity", "symbol", "line", "column", "endLine", "endColumn")],
            ["error", "n", 2, 23, 2, 52],
        )
        self.assertEqual(finding["fixes"], [{"title": "Pass 'n' itself", "safe": True}])
        self.assertEqual(set(finding["related"][0]), {"path", "line", "column", "message"})
        self.assertEqual(report["units"]["analysed"], 2)
        self.assertEqual(report["units"]["incomplete"], [{"path": "io.cu", "reason": "'hdf5_absent.h' not found"}])

    def test_statuses(self):
        self.assertEqual(self.cudalens("check").returncode, 2)
        self.write({"a.cu": GOOD_UPLOAD + "int g( {\n"})
        self.assertEqual(
            [self.cudalens("check", *o).returncode for o in ([], ["--severity", "hint"], ["--strict"])], [0, 0, 1]
        )
        self.assertIn("a.cu:3: expected", self.cudalens("check").stderr)
        self.write({"a.cu": BAD_UPLOAD})
        self.assertEqual(self.cudalens("check").returncode, 1)

    def test_paths_choose_what_is_reported(self):
        self.write({".cudalens.json": "{}", "one/a.cu": BAD_UPLOAD, "two/b.cu": BAD_UPLOAD})
        self.assertEqual(self.findings("two"), [("symbol-address", "two/b.cu", 2)])

    def test_bad_input_is_named(self):
        self.write({"a.cu": BAD_UPLOAD})
        for arguments, files, cause in (
            (["absent.cu"], {}, "absent.cu: no such file"),
            (["--fromat", "json"], {}, "did you mean '--format'"),
            (["--select", "copy-sise"], {}, "did you mean 'copy-size'"),
            (["-j", "0"], {}, "-j takes a number"),
            (["--cuda-path", "."], {}, "no CUDA"),
            (["-p", "gone"], {}, "gone"),
            ([], {"compile_commands.json": '[{"file": }]'}, "compile_commands.json:1:"),
            ([], {".cudalens.json": '{"rdc": 3}'}, '"rdc" must be'),
        ):
            with self.subTest(cause=cause):
                self.write(files)
                done = self.cudalens("check", *arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(cause, done.stderr)

    def test_carets_stand_under_tabs_and_wide_characters(self):
        self.write({"a.cu": "__constant__ int n;\nvoid g() {\n\t/* 漢字 */ n = 1;\n}\n"})
        self.assertIn("3 |     /* 漢字 */ n = 1;\n  |                ^\n", self.cudalens("check").stdout)

    def test_colour_only_on_a_terminal(self):
        self.write({"a.cu": BAD_UPLOAD})

        def on_terminal(**environment):
            ours, theirs = pty.openpty()
            subprocess.run(
                [CUDALENS, "check"],
                cwd=self.root,
                stdout=theirs,
                stderr=subprocess.DEVNULL,
                check=False,
                env={**ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "", **environment},
            )
            self.addCleanup(lambda: [os.close(ours), os.close(theirs)])
            return os.read(ours, 9999)

        self.assertIn(b"\x1b[", on_terminal())
        self.assertNotIn(b"\x1b[", on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b[", self.cudalens("check").stdout)

    def test_suppressions(self):
        for text in (
            BAD_UPLOAD.replace("}\n", "} // cudalens: ignore[copy-size, symbol-address]\n"),
            BAD_UPLOAD.replace("void", "// cudalens: ignore[symbol-address]\nvoid"),
            BAD_UPLOAD.replace("n;", "n; // cudalens: ignore[symbol-address]"),
            BAD_UPLOAD + "// cudalens: ignore-file[symbol-address]\n",
        ):
            self.write({"a.cu": text})
            self.assertEqual(self.findings(), [], text)
        self.write({"a.cu": BAD_UPLOAD.replace("}\n", "} // cudalens: ignore[copy-size]\n")})
        self.assertEqual(self.findings(), FOUND)

    def test_settings_and_options(self):
        self.write(
            {
                "a.cu": f"#include <p.h>\n#if ON && P\n{BAD_UPLOAD}#endif\n",
                "x/p.h": "#define P 1\n",
                "vendor/b.cu": BAD_UPLOAD,
                ".cudalens.json": json.dumps(
                    {
                        "define": ["ON=1"],
                        "include": ["x"],
                        "exclude": ["vendor"],
                        "exlude": [],
                        "rules": {"symbol-address": "warning"},
                    }
                ),
            }
        )
        self.assertEqual([(d["path"], d["severity"]) for d in self.report()["diagnostics"]], [("a.cu", "warning")])
        self.assertIn('did you mean "exclude"', self.cudalens("check").stderr)
        for options in (["--ignore", "symbol-address"], ["--select", "copy-size"], ["--severity", "error"]):
            self.assertEqual(self.findings(*options), [])

    def test_a_build_that_uses_nvrtc_does_not_tell_rdc(self):
        self.write({"a.cu": "extern __device__ int n;\n__device__ int n;\n", "Makefile": "LIBS = -lcuda\n"})
        self.assertEqual(self.findings(), [("extern-without-rdc", "a.cu", 1)])
        self.write({"Makefile": "LIBS = -lcuda -lnvrtc\n"})
        self.assertEqual(self.findings(), [])

    def test_build_files_tell_rdc_with_no_database(self):
        self.write(
            {
                "a.cu": "extern __constant__ int n;\n__global__ void k(int *o) { *o = n; }\n",
                "b.cu": "__constant__ int n = 1;\n",
            }
        )
        for name, off, on in (
            ("Makefile", "a.o: a.cu\n\tnvcc -c a.cu b.cu\n", "a.o: a.cu\n\tnvcc -dc a.cu b.cu\n"),
            (
                "setup.py",
                "CUDAExtension('m', ['a.cu', 'b.cu'])",
                "CUDAExtension('m', ['a.cu', 'b.cu'], dlink=True, extra_compile_args=['-rdc=true'])",
            ),
            (
                "m.vcxproj",
                '<CudaCompile Include="a.cu"/>',
                '<CudaCompile Include="a.cu"/>\n<GenerateRelocatableDeviceCode>true</GenerateRelocatableDeviceCode>',
            ),
        ):
            with self.subTest(name=name):
                self.write({name: off})
                self.assertIn("rdc is on in 0", self.cudalens("doctor").stdout)
                self.write({name: on})
                self.assertIn("rdc is on in 2", self.cudalens("doctor").stdout)
                self.assertEqual(self.findings(), [])
                (self.root / name).unlink()

    def test_plug_ins_that_share_a_helper_are_not_one_link(self):
        kernel = "void helper();\n__global__ void scale(float *v) {{ *v *= 2; }}\nvoid run_{}() {{ helper(); }}\n"
        self.write({"a.cu": kernel.format("a"), "b.cu": kernel.format("b"), "helper.cpp": "void helper() {}\n"})
        self.assertEqual(self.findings(), [])
        self.write({"module.cpp": "void run_a(), run_b();\nvoid entry() { run_a(); run_b(); }\n"})
        self.assertEqual(self.findings(), [("duplicate-definition", "a.cu", 2)])

    @needs_nvcc
    def test_code_for_an_older_toolkit_is_checked_whole(self):
        self.write(
            {
                "a.cu": """texture<float, 1, cudaReadModeElementType> samples;
__constant__ float gain;
__global__ void scale(float *out) { *out = gain * tex1Dfetch(samples, 0); }
void run(float *data) { cudaBindTexture(0, samples, data, 4); scale<<<1, 1>>>(data); cudaThreadSynchronize(); }
""",
                "b.cu": "__device__ float texture[4];\n",
            }
        )
        for toolkit in ([], ["--cuda-path", "none"]):
            self.assertEqual(self.findings(*toolkit), [("never-written", "a.cu", 2)])
            self.assertEqual(self.report(*toolkit)["units"]["incomplete"], [])

    def test_a_count_that_calls_a_built_in_beside_an_error(self):
        count = "void put(char *text) { cudaMemcpy(text, text, __builtin_strlen(text), cudaMemcpyDefault); }\n"
        self.write({"a.cu": BAD_UPLOAD + count + "Unknown broken;\n"})
        self.assertEqual(self.findings(), FOUND)

    def test_a_half_typed_declaration_does_not_make_the_next_one_the_hosts(self):
        text = """__device__ float gain;
float typed
__device__ float twice(float x) { return 2 * x * gain; }
float more
__global__ void scale(float *out) { *out = twice(gain); }
int x
__device__ int n;
__global__ void count(int *out) { *out = n + twice(1); }
void put(int value) { cudaMemcpyToSymbol(n, &value, 4); }
void set() { gain = 1; }
struct Open {
__constant__ int step;
"""
        self.write({"a.cu": text})
        self.assertEqual(self.findings(), [("host-access", "a.cu", 10)])

    def test_textures_and_arrays_need_no_toolkit(self):
        self.write(
            {
                "a.cu": """__constant__ cudaTextureObject_t volume;
__global__ void sample(float *out, cudaPitchedPtr rows) { *out = tex3D<float>(volume, 0, 0, 0) + rows.pitch; }
void bind(float *host) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(4, 4, 4);
  copy.srcPtr = make_cudaPitchedPtr(host, 16, 4, 4);
  cudaMalloc3DArray(&copy.dstArray, &format, copy.extent);
  cudaMemcpy3D(&copy);
  cudaResourceDesc resource = {cudaResourceTypeArray};
  resource.res.array.array = copy.dstArray;
  cudaTextureDesc sampling = {{cudaAddressModeClamp}, cudaFilterModeLinear};
  cudaTextureObject_t made;
  cudaCreateTextureObject(&made, &resource, &sampling, nullptr);
  cudaMemcpyToSymbol(&volume, &made, sizeof made);
}
"""
            }
        )
        for toolkit in ([], ["--cuda-path", "none"]):
            self.assertEqual(self.findings(*toolkit), [("symbol-address", "a.cu", 15)])
            self.assertEqual(self.report(*toolkit)["units"]["incomplete"], [])

    def test_without_a_toolkit_the_summary_says_so(self):
        self.write({"a.cu": BAD_UPLOAD})
        self.assertEqual(self.findings("--cuda-path", "none"), FOUND)
        self.assertIn("embedded header", self.cudalens("check", "--cuda-path", "none").stderr)

    @needs_nvcc
    def test_the_example_is_mended_and_then_builds(self):
        shutil.copytree(REPOSITORY / "examples/solver", self.root, dirs_exist_ok=True)
        self.assertEqual(
            [rule for rule, _, _ in self.findings()], ["misaligned-access", "symbol-address", "header-definition"]
        )
        self.assertEqual(self.cudalens("check", "--fix").returncode, 0)
        for command in (["cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"], ["cmake", "--build", "build"]):
            subprocess.run(command, cwd=self.root, check=True, capture_output=True)
        self.assertEqual(self.cudalens("check", "--strict").returncode, 0)
        self.assertIn("build/compile_commands.json", self.cudalens("doctor").stdout)


class OrdinaryFiles(ScratchTest):
    def test_each_form_gives_the_same_finding_and_survives_the_fix(self):
        header, source = (
            "// X\n#pragma once\n__constant__ int n = 1;\n",
            '// X\n#include "n.cuh"\nint f() { return 0; }\n',
        )
        main = '#include "n.cuh"\nint f();\nint main() { return f(); }\n'
        forms = {
            "crlf": lambda b: b.replace(b"\n", b"\r\n"),
            "bom": lambda b: b"\xef\xbb\xbf" + b,
            "latin-1": lambda b: b.replace(b"X", b"gr\xf6\xdfe"),
            "gbk": lambda b: b.replace(b"X", "常量".encode("gbk")),
            "no final newline": lambda b: b.rstrip(),
            "tabs": lambda b: b.replace(b" int", b"\tint"),
        }
        for name, form in forms.items():
            with self.subTest(name):
                self.write({"n.cuh": form(header.encode()), "n.cu": form(source.encode()), "m.cu": main})
                self.write_database("nvcc -dc n.cu", "nvcc -dc m.cu")
                self.assertEqual(self.findings(), [("header-definition", "n.cuh", 3)])
                self.assertEqual(self.findings("--fix"), [])
                mended = header.replace("__constant__ int n = 1", "extern __constant__ int n")
                self.assertEqual((self.root / "n.cuh").read_bytes(), form(mended.encode()))
                if name == "crlf":
                    self.assertNotIn("\n", self.read("n.cu").replace("\r\n", ""))

    def test_odd_paths_links_and_loops(self):
        self.write({"my src/ü 100%/a.cu": BAD_UPLOAD, "../elsewhere/b.cu": BAD_UPLOAD})
        (self.root / "my src/loop").symlink_to(self.root)
        (self.scratch / "link").symlink_to(self.root)
        expected = [("symbol-address", "my src/ü 100%/a.cu", 2)]
        self.assertEqual(self.findings(), expected)
        self.assertEqual(self.findings(self.scratch / "link"), expected)

    def test_settings_and_database_with_bom_and_crlf(self):
        self.write({"a.cu": f"#if A && B\n{BAD_UPLOAD}#endif\n", ".cudalens.json": '\ufeff{\r\n"define": ["A"]\r\n}'})
        self.write_database("nvcc -DB -c a.cu")
        self.write({"compile_commands.json": "\ufeff" + self.read("compile_commands.json").replace(",", ",\r\n")})
        self.assertEqual(self.findings(), [("symbol-address", "a.cu", 3)])
