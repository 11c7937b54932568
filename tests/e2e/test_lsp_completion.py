from tests.support.lsp import FULL
from tests.support.session import PROGRAM, SessionTest

IN_KERNEL, ON_HOST = "tile[index] = values[index];", "upload(4);"


class Typing(SessionTest):
    def type(self, method, where, typed, capabilities=FULL):
        editor = self.serve(PROGRAM, "main.cu", capabilities=capabilities)
        editor.replace("main.cu", where, f"/* 🙂 */ {typed}")
        return editor.ask(method, "main.cu", f"🙂 */ {typed}|")

    def complete(self, where, typed, **more):
        result = self.type("completion", where, typed, **more)
        return {item["label"]: item for item in sorted(result["items"], key=lambda item: item["sortText"])}


class Completion(Typing):
    def test_device_code_gets_intrinsics_and_no_host_functions(self):
        self.assertIn("__syncthreads", self.complete(IN_KERNEL, "__sync"))
        self.assertIn("__shfl_sync", self.complete(IN_KERNEL, "shfl"))
        everything = self.complete(IN_KERNEL, "")
        self.assertLessEqual({"index", "values", "params", "scaled", "threadIdx", "atomicAdd"}, set(everything))
        self.assertEqual({"host_only", "upload", "buffer", "cudaMemcpyToSymbol"} & set(everything), set())

    def test_host_code_gets_no_device_functions(self):
        everything = self.complete(ON_HOST, "")
        self.assertLessEqual({"buffer", "host_only", "cudaMemcpyToSymbol"}, set(everything))
        self.assertEqual({"scaled", "threadIdx", "__syncthreads", "tile"} & set(everything), set())

    def test_a_device_lambda_is_device_code(self):
        self.assertIn("scaled", self.complete(ON_HOST, "auto f = [=] __device__ (int i) { sca"))

    def test_a_kernel_completes_to_a_launch(self):
        self.assertEqual(
            self.complete(ON_HOST, "ste")["step"]["textEdit"]["newText"],
            "step<<<${1:grid}, ${2:block}>>>(${3:char mode}, ${4:float *values})",
        )
        plain = self.complete(ON_HOST, "ste", capabilities={})["step"]
        self.assertEqual(plain["textEdit"]["newText"], "step<<<grid, block>>>()")
        self.assertNotIn("insertTextFormat", plain)

    def test_symbols_come_first_where_a_copy_takes_one(self):
        self.assertEqual(next(iter(self.complete(ON_HOST, "cudaMemcpyToSymbol("))), "params")
        self.assertEqual(next(iter(self.complete(ON_HOST, "cudaMemcpyFromSymbol(&buffer, "))), "params")
        self.assertEqual(next(iter(self.complete(ON_HOST, "cudaMemcpyFromSymbol("))), "buffer")

    def test_members(self):
        self.assertEqual(set(self.complete(IN_KERNEL, "params.")), {"cells", "dt", "end_time", "gravity"})
        self.assertEqual(set(self.complete(IN_KERNEL, "int i = threadIdx.")), {"x", "y", "z"})

    def test_members_of_a_template_after_a_missing_header_follow_its_edits(self):
        files = {
            "grid.h": '#include "generated.h"\nnamespace sim { template <class T> struct Grid { T cells; }; }\n',
            "main.cu": '#include "grid.h"\nvoid run(sim::Grid<int> grid) { grid. }\n',
        }
        editor = self.serve(files, "main.cu")

        def members():
            return {item["label"] for item in editor.ask("completion", "main.cu", "grid.| }")["items"]}

        self.assertEqual(members(), {"cells"})
        editor.replace("grid.h", "T cells;", "T cells, halo;")
        editor.settle()
        self.assertEqual(members(), {"cells", "halo"})

    def test_nothing_in_comments_and_strings(self):
        self.assertIsNone(self.type("completion", ON_HOST, "// up"))
        self.assertIsNone(self.type("completion", ON_HOST, 'puts("up'))


class SignatureHelp(Typing):
    def active(self, where, typed):
        result = self.type("signatureHelp", where, typed)
        return result["signatures"][result["activeSignature"]]["parameters"][result["activeParameter"]]["label"]

    def test_calls(self):
        self.assertEqual(self.active(IN_KERNEL, "scaled("), "float x")
        self.assertIn("count", self.active(ON_HOST, "cudaMemset(buffer, min(1, 2), "))

    def test_launches(self):
        self.assertEqual(self.active(ON_HOST, "step<<<"), "dim3 grid")
        self.assertEqual(self.active(ON_HOST, "step<<<dim3(1, 2), 3, "), "size_t sharedBytes = 0")
        self.assertEqual(self.active(ON_HOST, "step<<<1, 2>>>('a', "), "float *values")

    def test_methods(self):
        self.assertEqual(self.active(ON_HOST, "struct S { void m(int a, char b); } s; s.m(1, "), "char b")
