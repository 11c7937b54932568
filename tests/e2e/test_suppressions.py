from tests.support.scratch import ScratchTest

USED = (
    "__constant__ float gain; // cudalens: ignore[%s]\n__global__ void k(float *x) { *x = gain; }\n"
    "int main() { k<<<1, 1>>>(0); }\n"
)


class UnusedSuppressions(ScratchTest):
    def hints(self, files, *options):
        self.write(files)
        found = self.report("--severity", "hint", *options)["diagnostics"]
        return [(d["line"], d["message"]) for d in found if d["rule"] == "unused-suppression"]

    def test_each_name_is_judged_alone(self):
        self.assertEqual(self.hints({"a.cu": USED % "never-written"}), [])
        self.assertEqual(self.hints({}, "--ignore", "never-written"), [])
        self.assertEqual(
            self.hints({"a.cu": USED % "never-written, copy-size, copy-typ"}),
            [
                (1, "copy-size reports nothing here; remove it from this comment"),
                (1, "there is no rule 'copy-typ'; did you mean 'copy-type'?"),
            ],
        )

    def test_a_comment_with_no_name(self):
        for comment in ("ignore", "ignore[]", "ignore-file", "ignore[copy-size"):
            self.assertIn("names no rule", self.hints({"a.cu": f"// cudalens: {comment}\nint a;\n"})[0][1])
        self.assertEqual(self.hints({"a.cu": "// cudalens: ignores this\nint a;\n"}), [])

    def test_code_that_was_not_judged_keeps_its_comments(self):
        self.assertEqual(self.hints({"a.cu": f"#ifdef OTHER\n{USED % 'copy-size'}#endif\n"}), [])
        self.assertEqual(self.hints({"a.cu": "#include <absent.h>\n" + USED % "copy-size"}), [])

    def test_a_headers_comment_may_serve_one_program_of_two(self):
        header, _, rest = (USED % "never-written").partition("\n")
        reader = '#include "gain.cuh"\n' + rest
        writer = reader.replace("int main() {", "int main() { float one = 1; cudaMemcpyToSymbol(gain, &one, 4);")
        self.assertEqual(self.hints({"gain.cuh": header + "\n", "a.cu": reader, "b.cu": writer}), [])
        self.assertEqual(len(self.hints({"a.cu": writer})), 1)
