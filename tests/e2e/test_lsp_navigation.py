from tests.support.lsp import Refusal
from tests.support.scratch import needs_nvcc
from tests.support.session import PROGRAM, SessionTest

BOTH_SIDES = """__constant__ int on_device;
int on_host;
__host__ __device__ int pick() {
#ifdef __CUDA_ARCH__
  return on_device;
#else
  return on_host;
#endif
}
"""


class Hover(SessionTest):
    def test_a_symbol_shows_layout_budget_and_users(self):
        hover = self.serve(PROGRAM, "main.cu").hover("main.cu", "|params.cells")
        for part in (
            "__constant__ Params params",
            "32 bytes, aligned to 8",
            "of 64 KiB used",
            "(padding)",
            "host and device agree",
            "One copy (rdc), defined in params.cu:2",
            "written at params.cu:8",
            "read by step and scaled",
            "Set once",
        ):
            self.assertIn(part, hover)
        self.assertRegex(hover, r"16 +12 +float3 gravity")

    def test_copies_in_each_unit_say_which_are_written(self):
        editor = self.serve(
            {
                "c.cuh": "static __constant__ int n;\n",
                "b.cu": '#include "c.cuh"\nint main() {}\n',
                "a.cu": '#include "c.cuh"\nvoid f(int v) { cudaMemcpyToSymbol(n, &v, 4); }\n',
                ".cudalens.json": '{"programs": {"app": ["*.cu"]}}',
            }
        )
        self.assertIn(
            "2 copies, one in each unit (written in a.cu, not written in b.cu)", editor.hover("c.cuh", "int |n")
        )

    def test_a_kernel_shows_parameters_shared_memory_constants_and_launches(self):
        hover = self.serve(PROGRAM).hover("main.cu", "|step<<<")
        for part in (
            "__global__ void step(char mode, float *values)",
            "16 bytes of parameters",
            "(padding)",
            "512 bytes of static shared memory",
            "Reads params",
            "launched at main.cu:12",
            "Advances one",
        ):
            self.assertIn(part, hover)

    def test_other_names(self):
        editor = self.serve(PROGRAM)
        self.assertIn("const uint3 threadIdx", editor.hover("main.cu", "|threadIdx"))
        self.assertIn("__device__ float scaled(float x)", editor.hover("main.cu", "|scaled("))
        self.assertIn("#define BLOCK 128", editor.hover("main.cu", "|BLOCK>>>"))
        self.assertIn("Each block", editor.hover("main.cu", "|__shared__"))
        self.assertRegex(editor.hover("params.cu", "params.|dt"), r"(?s)offset 4 in Params.*seconds")
        self.assertIsNone(editor.hover("main.cu", "Advan|ces"))

    def test_host_stands_beside_device_where_they_differ(self):
        text = "struct M {\n#ifndef __CUDA_ARCH__\n  int id;\n#endif\n  float albedo;\n};\n"
        self.assertRegex(self.serve({"a.cu": text}).hover("a.cu", "struct |M"), r"device +host")

    def test_comments_stay_text_and_plain_clients_get_no_markdown(self):
        files = {"a.cu": "// <b>[x](http://a)</b> ```\nint f();\n"}
        self.assertIn(r"\<b\>\[x\](http://a)\</b\> \`\`\`", self.serve(files).hover("a.cu", "|f()"))
        self.assertEqual(
            self.serve(files, capabilities={}).hover("a.cu", "|f()"), "int f()\n\n<b>[x](http://a)</b> ```"
        )

    def test_half_typed_code_does_not_hide_the_rest(self):
        editor = self.serve(PROGRAM, "main.cu")
        editor.replace("main.cu", "tile[index] = values[index];", "tile[index] = params. ;")
        self.assertIn("32 bytes", editor.hover("main.cu", "|params.cells"))


class Navigation(SessionTest):
    def test_definitions_and_declarations(self):
        editor = self.serve(PROGRAM)

        def go(method, marked):
            return editor.lines(editor.ask(method, "main.cu", marked))

        self.assertEqual(go("definition", "|params.cells"), [("params.cu", 2)])
        self.assertEqual(go("declaration", "|params.cells"), [("params.cuh", 10)])
        self.assertEqual(go("definition", "params.|cells"), [("params.cuh", 4)])
        self.assertEqual(go("definition", "|upload(4)"), [("params.cu", 5)])
        self.assertEqual(go("definition", "|BLOCK>>>"), [("params.cuh", 2)])
        self.assertEqual(go("definition", "tile[|index] ="), [("main.cu", 5)])
        self.assertEqual(go("definition", '"par|ams.cuh"'), [("params.cuh", 1)])
        (place,) = editor.ask("definition", "params.cu", "|cudaMemcpyToSymbol")
        self.assertTrue(place["uri"].endswith("cuda_runtime.h"))

    def test_references_and_highlights(self):
        editor = self.serve(PROGRAM)
        found = editor.ask("references", "main.cu", "|params.cells", context={"includeDeclaration": False})
        self.assertEqual(editor.lines(found), [("main.cu", 7), ("params.cu", 3), ("params.cu", 8)])
        kinds = [mark["kind"] for mark in editor.ask("documentHighlight", "main.cu", "|tile[BLOCK]")]
        self.assertEqual(kinds, [1, 3, 2])

    def test_both_sides_of_the_architecture_macro(self):
        editor = self.serve({"a.cu": BOTH_SIDES})
        for name, line in (("on_device", 5), ("on_host", 7)):
            found = editor.ask("references", "a.cu", f"int |{name}", context={"includeDeclaration": False})
            self.assertEqual(editor.lines(found), [("a.cu", line)])

    def test_programs_that_share_a_name_stay_apart(self):
        text = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n"
        editor = self.serve({"a.cu": text, "b.cu": text})
        self.assertEqual(editor.lines(editor.ask("definition", "b.cu", "|k<<<")), [("b.cu", 1)])
        edit = editor.ask("rename", "b.cu", "|k<<<", newName="run")
        self.assertEqual([change["textDocument"]["uri"] for change in edit["documentChanges"]], [editor.uri("b.cu")])

    def test_outline_and_workspace_symbols(self):
        editor = self.serve(PROGRAM)
        outline = editor.ask("documentSymbol", "params.cuh")
        self.assertEqual([s["name"] for s in outline], ["BLOCK", "Params", "params", "upload", "host_only", "scaled"])
        self.assertEqual([s["name"] for s in outline[1]["children"]], ["cells", "dt", "end_time", "gravity"])
        found = editor.request("workspace/symbol", {"query": "scal"})
        self.assertEqual(editor.lines(s["location"] for s in found), [("params.cu", 3)])
        flat = self.serve(PROGRAM, capabilities={}).ask("documentSymbol", "params.cuh")
        self.assertIn(("dt", "Params"), [(s["name"], s["containerName"]) for s in flat])

    def test_a_launch_is_a_call(self):
        editor = self.serve(PROGRAM)
        (item,) = editor.ask("prepareCallHierarchy", "main.cu", "|step<<<")
        (caller,) = editor.request("callHierarchy/incomingCalls", {"item": item})
        self.assertEqual(caller["from"]["name"], "main")
        callees = editor.request("callHierarchy/outgoingCalls", {"item": item})
        self.assertEqual(
            [(c["to"]["name"], editor.name_of(c["to"]["uri"])) for c in callees], [("scaled", "params.cu")]
        )

    def test_a_kernel_that_is_handed_to_a_launcher_is_launched(self):
        text = """__global__ void step(int n) {}
template <class Kernel> void launch_small(Kernel kernel) { kernel<<<1, 1>>>(1); }
void run() { launch_small(step); }
"""
        editor = self.serve({"main.cu": text}, "main.cu")
        self.assertIn("main.cu:3", editor.hover("main.cu", "void |step"))
        (item,) = editor.ask("prepareCallHierarchy", "main.cu", "void |step")
        (caller,) = editor.request("callHierarchy/incomingCalls", {"item": item})
        self.assertEqual(caller["from"]["name"], "run")


class Rename(SessionTest):
    @needs_nvcc
    def test_every_kind_of_name_still_builds(self):
        editor = self.serve(PROGRAM)
        for marked, new in (
            ("|params.cells", "config"),
            ("config.|cells", "count"),
            ("|step<<<", "advance"),
            ("|BLOCK>>>", "THREADS"),
            ("int |index", "lane"),
            ("|scaled(", "times_dt"),
        ):
            editor.apply(editor.ask("rename", "main.cu", marked, newName=new))
        editor.apply(editor.ask("rename", "params.cuh", "struct |Params", newName="Config"))
        self.assertIn("if (lane < config.count) values[lane] = times_dt(tile[lane]);", editor.text("main.cu"))
        self.assertIn("host.count = cells;", editor.text("params.cu"))
        editor.save()
        self.assert_builds()

    def test_constructors_templates_macro_bodies_and_attributes(self):
        text = (
            "constexpr int N = 64;\nstruct Box { Box(); ~Box(); int v; };\nBox::Box() : v(N) {}\n"
            "template <class T> int get(T t) { return t.v; }\n#define FIRST(b) b.v\n"
            "__global__ void __launch_bounds__(N) k() {}\nint f(Box b) { k<<<1, N>>>(); return get(b) + FIRST(b); }\n"
        )
        editor = self.serve({"a.cu": text})
        editor.apply(editor.ask("rename", "a.cu", "Box::|Box", newName="Crate"))
        editor.apply(editor.ask("rename", "a.cu", "int |v;", newName="w"))
        editor.apply(editor.ask("rename", "a.cu", "int |N", newName="M"))
        expected = text.replace("Box", "Crate").replace(".v", ".w").replace(" v(", " w(").replace(" v;", " w;")
        self.assertEqual(editor.text("a.cu"), expected.replace("N", "M"))

    def test_it_refuses_rather_than_do_a_part(self):
        text = (
            "#define MAKE(n) int n##_made;\nMAKE(x)\nint a, b, c;\n"
            "int f(int local) { return x_made + a + c + local; }\n"
            "#ifdef OTHER\nint g() { return b; }\n#endif\nvoid h() { cudaFree(0); }\n"
        )
        editor = self.serve({"a.cu": text})
        for marked, new, reason in (
            ("|x_made", "y", "macro"),
            ("a, |b", "d", "a.cu:6.*inactive"),
            ("|a, b", "c", "taken"),
            ("|a, b", "local", "taken"),
            ("|a, b", "1x", "not an identifier"),
            ("|a, b", "min", "built-in"),
            ("|cudaFree", "x", "outside the workspace"),
        ):
            with self.subTest(marked=marked, new=new), self.assertRaisesRegex(Refusal, reason):
                editor.ask("rename", "a.cu", marked, newName=new)
        with self.assertRaisesRegex(Refusal, "outside the workspace"):
            editor.ask("prepareRename", "a.cu", "|cudaFree")
        self.assertEqual(editor.covered("a.cu", editor.ask("prepareRename", "a.cu", "int lo|cal")), "local")

    def test_a_file_outside_the_build_blocks_it(self):
        editor = self.serve(PROGRAM)
        self.write({"extra.cpp": '#include "params.cuh"\nvoid g() { upload(1); }\n'})
        editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
        with self.assertRaisesRegex(Refusal, "extra.cpp:2.*not analysed"):
            editor.ask("rename", "main.cu", "|upload(4)", newName="send")
