"""What is taken from build files, from the environment and from unusual databases."""

import json

from tests.support.samples import BAD_UPLOAD
from tests.support.scratch import ScratchTest, needs_nvcc

EXTERN = {
    "a.cu": "extern __constant__ float gain;\n__global__ void k(float *x) { *x = gain; }\n"
    "int main() { k<<<1, 1>>>(0); }\n",
    "b.cu": "__constant__ float gain = 2;\n",
}
VCXPROJ = """<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <Import Project="common.props" />
  <ItemGroup><ProjectConfiguration Include="Release|x64"><Configuration>Release</Configuration>
    <Platform>x64</Platform></ProjectConfiguration></ItemGroup>
  <ItemDefinitionGroup Condition="'$(Configuration)|$(Platform)'=='Release|x64'">
    <CudaCompile><Defines>SIZE=$(Size);%(Defines)</Defines></CudaCompile></ItemDefinitionGroup>
  <ItemDefinitionGroup Condition="'$(Configuration)'=='Other'">
    <CudaCompile><Defines>WRONG</Defines></CudaCompile></ItemDefinitionGroup>
  <ItemGroup><CudaCompile Include="src\\a.cu" /></ItemGroup>
</Project>"""
# Each gives src/a.cu -DSIZE=4 and nothing else, from the place that is named.
BUILDS = {
    ("flags.mk", 2): {
        "Makefile": "include flags.mk\nOBJECTS := $(patsubst %.cu,%.o,$(wildcard src/*.cu))\n"
        "app: $(OBJECTS)\n\tnvcc $^ -o $@\n%.o: %.cu\n\tnvcc $(FLAGS) -c $< -o $@\n",
        "flags.mk": "SIZE ?= 4\nFLAGS = -DSIZE=$(SIZE)\nifeq ($(DEBUG),1)\nFLAGS += -DWRONG\nendif\n",
    },
    ("Makefile", 2): {
        "Makefile": "all:\n\t$(MAKE) -C src FLAGS=-DSIZE=4\n",
        "src/Makefile": "app: a.cu\n\tnvcc $(FLAGS) a.cu\n",
    },
    ("Makefile", 3): {
        "Makefile": "GPU=0\nifeq ($(GPU),1)\nFLAGS=-DSIZE=4\nO=a.o\nendif\napp: $(O)\n\tcc $^\na.o:\n"
        "\tnvcc $(FLAGS) -c src/a.cu\n"
    },
    ("CMakeLists.txt", 3): {
        "CMakeLists.txt": "project(p CUDA)\nadd_library(sizes INTERFACE)\n"
        "target_compile_definitions(sizes INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:SIZE=4>)\nadd_subdirectory(src)\n",
        "src/CMakeLists.txt": 'option(MORE "" OFF)\nadd_executable(app a.cu)\ntarget_link_libraries(app sizes)\n'
        "if(MORE)\ntarget_compile_definitions(app PRIVATE WRONG)\nendif()\n",
    },
    ("CMakeLists.txt", 2): {
        "CMakeLists.txt": "find_package(CUDA)\nadd_definitions(/DSIZE=4)\ncuda_add_executable(app src/a.cu)\n"
    },
    ("setup.py", 2): {
        "setup.py": "import glob, setuptools\nflags = [f'-DSIZE={2 * 2}']\n"
        "setuptools.setup(ext_modules=[setuptools.Extension('m', glob.glob('src/*.cu'), "
        "extra_compile_args={'nvcc': flags})])\n"
    },
    ("setup.py", 4): {
        "setup.py": "import os, setuptools\nmodules = []\nif os.getenv('WITH_CUDA', 'FALSE') == 'TRUE':\n"
        "    modules.append(setuptools.Extension('m', ['src/a.cu'], extra_compile_args={'nvcc': ['-DSIZE=4']}))\n"
        "setuptools.setup(ext_modules=modules)\n"
    },
    ("app.vcxproj", 6): {
        "app.vcxproj": VCXPROJ,
        "common.props": "<Project><PropertyGroup><Size>4</Size></PropertyGroup></Project>",
    },
    ("Makefile.am", 3): {
        "configure.ac": "AC_INIT([app], [1.0])\n",
        "Makefile.am": "bin_PROGRAMS = app\napp_SOURCES = src/a.cu\nFLAGS = -DSIZE=4\n"
        ".cu.o:\n\t$(NVCC) $(FLAGS) -c $< -o $@\n",
    },
    ("linux/Makefile.in", 5): {
        "linux/configure.ac": 'HAVE_CUDA=no\nSOURCES="$srcdir"\n',
        "linux/Makefile.in": "cuda=@HAVE_CUDA@\nNVCC = @NVCC@\nVPATH=@SOURCES@/..\nifeq ($(cuda),yes)\nFLAGS=-DSIZE=4\n"
        "all: src/a.lo\nendif\n%.lo: %.cu\n\t./libtool --mode=compile --tag=CXX $(NVCC) $(FLAGS) -c $<\n",
    },
    ("Makefile", 4): {
        "Makefile": "ENABLE_GPU ?=\nMEX = $(shell which matlab)/bin/mex\nifdef ENABLE_GPU\nFLAGS = -DSIZE=4\n"
        "a.mexa64: src/a.cu\n\t$(MEX) -largeArrayDims $(FLAGS) $< -output $@\nendif\n"
    },
    ("Makefile", 1): {
        "Makefile": "FLAGS = -DSIZE=4\napp.$(shell ./machine.sh): src/a.o\n\tnvcc $^ -o $@\n"
        "%.o: %.cu\n\tnvcc $(FLAGS) -c $< -o $@\n"
    },
    ("build.sh", 1): {"build.sh": 'FLAGS="-DSIZE=4"\ncd src\nnvcc $FLAGS a.cu -o app\n'},
}


class Builds(ScratchTest):
    def units(self, **options):
        done = self.cudalens("doctor", "--format", "json", **options)
        return {unit["path"]: unit for unit in json.loads(done.stdout)["units"]}

    def incomplete(self, **options):
        return self.report(**options)["units"]["incomplete"]

    def test_each_reader_finds_the_define_and_doctor_says_where(self):
        for number, (place, files) in enumerate(BUILDS.items()):
            with self.subTest(place):
                self.root = self.scratch / str(number)
                self.write({**files, "src/a.cu": "float table[SIZE];\nint main() {}\n"})
                unit = self.units()["src/a.cu"]
                defines = [f for f in unit["flags"] if "SIZE" in f["flag"] or "WRONG" in f["flag"]]
                self.assertEqual([(f["flag"], f["source"], f["line"]) for f in defines], [("-DSIZE=4", *place)])
                self.assertIsNone(unit["incomplete"])

    def test_no_build_file_is_run(self):
        self.write(
            {
                "a.cu": BAD_UPLOAD,
                "Makefile": "X := $(shell touch ran)\napp:\n\ttouch ran; nvcc `touch ran` a.cu\n",
                "CMakeLists.txt": 'execute_process(COMMAND touch ran)\nfile(WRITE ran "")\nadd_executable(a a.cu)\n',
                "setup.py": "import os\nos.system('touch ran')\nopen('ran', 'w').write('')\n",
            }
        )
        self.assertEqual(self.findings(), [("symbol-address", "a.cu", 2)])
        self.assertEqual(list(self.scratch.rglob("ran")), [])

    def test_a_buffer_on_an_unknown_device_hides_no_fault(self):
        fault = "float *p, from[8] = {}; cudaMalloc(&p, 16); cudaMemcpy(p, from, 32, cudaMemcpyHostToDevice);"
        for text in (
            f"void upload() {{ {fault} }}",
            f"int main(int count, char **) {{ cudaSetDevice(getchar()); {fault} }}",
        ):
            with self.subTest(text):
                self.write({"a.cu": text})
                self.assertEqual(self.findings(), [("copy-overflow", "a.cu", 1)])

    def test_a_cast_to_an_unknown_type_costs_only_its_statement(self):
        self.write(
            {
                "a.cu": """#include <absent.h>
__constant__ float table[4];
void draw(float *points, int count) {
  float from[8] = {}, *buffer = 0;
  absent::allocate((absent::Point **)&buffer, (absent::Point *)points);
  if (absent::shrink((absent::Point *)points, count)) count = 4; else count = 8;
  cudaMemcpy(buffer, from, 32, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(table, from, 32);
}
"""
            }
        )
        self.assertEqual(self.findings(), [("copy-overflow", "a.cu", 8)])

    def test_an_unknown_object_in_a_build_folder_elsewhere_may_be_the_device_link(self):
        self.write({"a.cu": "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n"})
        build, source = self.scratch / "build", str(self.root / "a.cu")
        command = ["nvcc", "-dc", source, "-o", "CMakeFiles/app.dir/a.o"]
        database = [{"directory": str(build), "file": source, "arguments": command}]
        for objects, expected in (("", [("missing-device-link", "a.cu", 1)]), ("CMakeFiles/app.dir/link.o", [])):
            with self.subTest(objects):
                self.write(
                    {
                        "../build/compile_commands.json": json.dumps(database),
                        "../build/CMakeFiles/app.dir/link.txt": f"c++ CMakeFiles/app.dir/a.o {objects} -o app\n",
                    }
                )
                self.assertEqual(self.findings("-p", str(build)), expected)

    def test_what_a_missing_library_returns_is_not_taken_for_null(self):
        self.write(
            {
                "a.cu": """#include <absent.h>
__global__ void k(const float *p, float *out) { *out = *p; }
namespace render { void run(int n, float *p, float *out) { k<<<1, 1>>>(p, out); } }
void entry(absent::Tensor &in, absent::Tensor &out) {
  render::run(1, in.contiguous().data<float>(), out.contiguous().data<float>());
}
"""
            }
        )
        self.assertEqual(self.findings(), [])

    def test_a_generated_header_comes_from_its_template(self):
        self.write(
            {
                "CMakeLists.txt": "set(SIZE 2)\nconfigure_file(config.h.in config.h)\nadd_executable(a a.cu)\n"
                "target_include_directories(a PRIVATE ${CMAKE_BINARY_DIR})\n",
                "config.h.in": "#define SIZE @SIZE@\n",
                "a.cu": '#include "config.h"\n__constant__ int t[SIZE];\n'
                "void f(int *v) { cudaMemcpyToSymbol(t, v, 12); }\n",
            }
        )
        self.assertEqual(self.findings("--cache-dir", self.scratch / "cache"), [("copy-overflow", "a.cu", 3)])
        self.assertEqual(len(list(self.scratch.glob("cache/*/*.facts"))), 1)

    def test_a_source_with_its_own_main_is_a_unit_though_a_test_includes_it(self):
        self.write(
            {
                "train.cu": f"#ifndef TESTING\n{BAD_UPLOAD}int main() {{}}\n#endif\n",
                "test.cu": '#define TESTING\n#include "train.cu"\nint main() {}\n',
            }
        )
        self.assertEqual(self.findings(), [("symbol-address", "train.cu", 3)])

    def test_pytorch_is_found_in_the_workspaces_environment_and_gets_what_it_needs(self):
        include = ".venv/lib/python3.12/site-packages/torch/include"
        self.write(
            {
                ".venv/pyvenv.cfg": "",
                f"{include}/ATen/ATen.h": "#if __cplusplus < 202002L\n#error too old\n#endif\n"
                "#ifndef C10_CUDA_NO_CMAKE_CONFIGURE_FILE\n#include <c10/cuda/impl/cuda_cmake_macros.h>\n#endif\n"
                "namespace at { struct Tensor {}; }\n",
                "a.cu": "#include <ATen/ATen.h>\nat::Tensor tensor;\n",
            }
        )
        self.assertEqual(self.incomplete(), [])

    def test_pytorch_is_found_where_conda_puts_it(self):
        self.write(
            {
                "env/conda-meta/history": "",
                "env/include/ATen/ATen.h": "namespace at { struct Tensor {}; }\n",
                "env/include/torch/extension.h": "#include <torch/all.h>\n",
                "env/include/torch/csrc/api/include/torch/all.h": "#include <ATen/ATen.h>\n",
                "a.cu": "#include <torch/extension.h>\nat::Tensor tensor;\n",
                "b.cu": "#include <torch/all.h>\nat::Tensor other;\n",
            }
        )
        self.assertEqual(self.incomplete(), [])

    @needs_nvcc
    def test_a_header_of_the_workspace_may_be_named_as_one_of_the_toolkits(self):
        self.write(
            {
                "src/cuda.h": "int own(int);\n",
                "a.cu": '#include "cuda.h"\n__global__ void k() { __syncthreads(); }\nint n = own(1);\n',
            }
        )
        self.write_database("nvcc -Isrc -c a.cu")
        for plainly in ("", "1"):
            report = self.report("--no-cache", env={"CUDALENS_PLAIN_PARSE": "1"} if plainly else {})
            self.assertEqual((report["diagnostics"], report["units"]["incomplete"]), ([], []))

    def test_an_exclusion_can_be_taken_back(self):
        settings = json.dumps({"exclude": ["vendor/*", "!vendor/ours.cu"]})
        self.write({"vendor/ours.cu": BAD_UPLOAD, "vendor/theirs.cu": BAD_UPLOAD, ".cudalens.json": settings})
        self.assertEqual(list(self.units()), ["vendor/ours.cu"])

    def test_every_way_to_turn_rdc_on(self):
        self.write(EXTERN)
        for command, environment, is_on in (
            ("nvcc", {}, False),
            ("nvcc", {"NVCC_PREPEND_FLAGS": "-rdc=true"}, True),
            ("nvcc_wrapper --relocatable-device-code=true", {}, True),
            ("nvc++ -cuda -gpu=cc80,rdc", {}, True),
            ("clang++ -fgpu-rdc", {}, True),
        ):
            with self.subTest(command):
                self.write_database(f"{command} -c a.cu", f"{command} -c b.cu")
                self.assertEqual(self.findings(env=environment) == [], is_on)

    def test_a_loader_fills_the_externs_of_every_kind_of_module(self):
        self.write({"a.cu": "extern __constant__ float gain;\n__global__ void k(float *x) { *x = gain; }\n"})
        for kind in ("-c", "-ptx", "-cubin", "-fatbin", "-optix-ir"):
            with self.subTest(kind):
                self.write_database(f"nvcc {kind} a.cu")
                self.assertEqual(self.findings() == [], kind != "-c")

    def test_a_template_kernels_stub_is_private_unless_the_option_says_otherwise(self):
        declaration = "template <class T> __global__ void fill(T *out)"
        self.write(
            {
                "a.cu": f"{declaration};\nint main() {{ fill<float><<<1, 1>>>(0); }}\n",
                "b.cu": f"{declaration} {{ *out = 1; }}\ntemplate __global__ void fill(float *);\n",
            }
        )
        for value, rules in (("true", ["extern-without-rdc"]), ("false", [])):
            with self.subTest(value):
                self.write_database(*(f"nvcc -static-global-template-stub={value} -c {name}.cu" for name in "ab"))
                self.assertEqual([rule for rule, *_ in self.findings()], rules)

    def test_microsofts_types_and_records(self):
        self.write(
            {
                "a.cu": "struct Bits { char low : 1; int high : 1; };\nstruct __declspec(align(32)) Wide { int n; };\n"
                "static_assert(sizeof(long) == 4 && sizeof(wchar_t) == 2 && sizeof(__int64) == 8);\n"
                "static_assert(sizeof(Bits) == 8 && alignof(Wide) == 32 && _MSC_VER > 1900);\n"
            }
        )
        self.assertEqual(self.report("--host-compiler", "msvc")["units"]["incomplete"], [])

    @needs_nvcc
    def test_code_for_an_older_toolkit_is_read_whole(self):
        self.write(
            {
                "a.cu": "texture<float, 1> samples;\n"
                "__global__ void k(float *x) { *x = __shfl(tex1Dfetch(samples, 0), 0); }\n"
                "int rate(cudaDeviceProp p) { cudaThreadSynchronize(); return p.computeMode + p.clockRate; }\n"
            }
        )
        report = self.report()
        self.assertEqual((report["diagnostics"], report["units"]["incomplete"]), ([], []))

    def test_cupy_pybind11_and_nvidias_wheels_are_found_in_the_active_environment(self):
        headers = {
            "cupy/_core/include": "cupy/carray.cuh",
            "pybind11/include": "pybind11/pybind11.h",
            "nvidia/cutensor/include": "cutensor.h",
        }
        environment = self.scratch / "environment"
        for folder, name in headers.items():
            path = environment / "lib/python3.12/site-packages" / folder / name
            path.parent.mkdir(parents=True)
            path.write_text("")
        self.write({"a.cu": "".join(f"#include <{name}>\n" for name in headers.values())})
        self.assertEqual(self.incomplete(env={"VIRTUAL_ENV": str(environment)}), [])

    def test_clang_builds_are_spared_nvccs_restrictions(self):
        self.write(
            {
                "a.cu": "inline __device__ int count = 1;\n__host__ int f() { return 1; }\n"
                "__device__ int f() { return count; }\n"
                "__global__ void k(int *x) { *x = f(); }\nint main() { k<<<1, 1>>>(0); return f(); }\n"
            }
        )
        self.write_database("clang++ --cuda-gpu-arch=sm_80 -c a.cu")
        self.assertEqual((self.findings(), self.incomplete()), ([], []))

    def test_what_nvcc_and_gcc_take_leaves_a_unit_complete(self):
        self.write(
            {
                "a.cu": "template <int N> struct Step { struct Type { int v; }; };\n"
                "template <int N> __device__ int first() { return Step<N>::Type().v; }\n"
                "__global__ void k(int *x) { *x = first<1>(); }\n"
                "void run(int n) { int *planes[n] = {0}; cudaMalloc(&planes[0], 4); k<<<1, 1>>>(planes[0]); }\n",
                "b.cpp": "#ifdef __x86_64__\n"
                "int less(unsigned long long *x) { return __builtin_ia32_sbb_u64(0, 2, 1, x); }\n#endif\n",
            }
        )
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.incomplete(), [])

    @needs_nvcc
    def test_the_headers_that_nvcc_has_read_already_may_be_included_again(self):
        names = [f"sm_{number}_atomic_functions.h" for number in (20, 32, 35, 60)]
        names += [f"sm_{number}_intrinsics.h" for number in (20, 30, 32, 35, 61)]
        names += ["crt/sm_70_rt.h", "crt/sm_80_rt.h", "device_functions.h"]
        kernel = "__global__ void k(double *x) { atomicAdd(x, __dp4a(1, 2, 3) + __match_any_sync(1, 2)); }\n"
        self.write({"a.cu": "".join(f"#include <{name}>\n" for name in names) + kernel})
        self.assertEqual(self.incomplete(), [])

    def test_each_architecture_gets_its_own_macros(self):
        for option, condition in (
            ("-arch=sm_90a", "defined(__CUDA_ARCH_FEAT_SM90_ALL)"),
            ("-arch=sm_121", "__CUDA_ARCH__ == 1210"),
            ("-arch=all-major", "__CUDA_ARCH__ == 900"),
        ):
            with self.subTest(option):
                self.write(
                    {
                        "a.cu": f"__constant__ int n = 1;\n__global__ void k() {{\n#if {condition}\n  n = 2;\n#endif\n"
                        "}}\n"
                    }
                )
                self.write_database(f"nvcc {option} -c a.cu")
                self.assertEqual(self.findings(), [("constant-write", "a.cu", 4)])
