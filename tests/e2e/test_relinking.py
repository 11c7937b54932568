"""A relink passes over the units that were sound, but not over one that an edit elsewhere makes faulty."""

from tests.support.session import SessionTest

PAIR = "struct Pair {{ {} first; int second; }};\n"


class Relinking(SessionTest):
    def comes_and_goes(self, rule, sound, edited, old, new):
        """Changing `old` to `new` in b.cu gives a finding in a.cu, which a later edit of a comment leaves."""
        editor = self.serve({"a.cu": sound, "b.cu": edited}, "b.cu")
        for before, after, expected in ((old, new, [rule]), (new, old, []), (old, new, [rule])):
            editor.replace("b.cu", before, after)
            found = editor.settled_findings()
            self.assertEqual([each[0] for each in found if each[1] == "a.cu"], expected)
            end = len(editor.text("b.cu"))
            editor.splice("b.cu", end, end, "// more\n")
            self.assertEqual(editor.settled_findings(), found)

    def test_a_launch_reaches_a_function_of_another_unit(self):
        sound = "float half(float x) { return x / 2; }\n__host__ __device__ float step(float x) { return half(x); }\n"
        edited = """__host__ __device__ float step(float x);
__global__ void run(float *x) { *x = -*x; }
int main() { float *x; cudaMallocManaged(&x, 4); *x = step(1); run<<<1, 1>>>(x); }
"""
        self.comes_and_goes("execution-space", sound, edited, "-*x", "step(*x)")

    def test_a_struct_changes_in_another_unit(self):
        sound = PAIR.format("int") + "int second(Pair pair) { return pair.second; }\n"
        edited = PAIR.format("int") + "int second(Pair pair);\nint main() { return second(Pair{}); }\n"
        self.comes_and_goes("odr-mismatch", sound, edited, "int first", "double first")

    def test_two_layouts_come_to_meet(self):
        sound = PAIR.format("int") + "int second(Pair pair) { return pair.second; }\nint one() { return 1; }\n"
        edited = (
            PAIR.format("double") + "int second(Pair pair), one();\nint main() { Pair pair{}; return one() + 0; }\n"
        )
        self.comes_and_goes("odr-mismatch", sound, edited, "+ 0", "+ second(pair)")

    def test_a_callee_in_another_unit_comes_to_write(self):
        sound = """__constant__ int limit = 1;
__device__ int use(int *p);
__global__ void run(int *x) { *x = use(&limit); }
int main() { int *x; cudaMalloc(&x, 4); run<<<1, 1>>>(x); }
"""
        self.comes_and_goes("constant-write", sound, "__device__ int use(int *p) { return *p; }\n", "*p;", "*p = 2;")

    def test_a_count_shrinks_in_another_unit(self):
        sound = """int count();
int main() { float host[8] = {}, *x; cudaMalloc(&x, 4 * count()); cudaMemcpy(x, host, 32, cudaMemcpyHostToDevice); }
"""
        self.comes_and_goes("copy-overflow", sound, "int count() { return 8; }\n", "8", "6")
