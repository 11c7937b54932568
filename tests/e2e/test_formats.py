import json

from tests.support.samples import BAD_UPLOAD
from tests.support.scratch import ScratchTest

HOSTILE = "a,b: 100%\n::error::<i>\x1b[31m.cu"


class Formats(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write({"../.git/HEAD": "", ".cudalens.json": "{}", "a.cu": BAD_UPLOAD.replace("void", "/*é😀*/ void")})

    def output(self, name, **options):
        done = self.cudalens("check", "--format", name, **options)
        self.assertEqual(done.returncode, 1, done.stderr)
        return done.stdout

    def test_sarif(self):
        (run,) = json.loads(self.output("sarif"))["runs"]
        (result,) = run["results"]
        place = result["locations"][0]["physicalLocation"]
        column = {"unicodeCodePoints": 24, "utf16CodeUnits": 25}[run["columnKind"]]
        self.assertEqual((place["artifactLocation"]["uri"], place["region"]["startColumn"]), ("work/a.cu", column))
        self.assertIn(f"]({result['relatedLocations'][0]['id']})", result["message"]["text"])
        self.assertEqual(len(result["fixes"][0]["artifactChanges"]), 1)
        (rule,) = (rule for rule in run["tool"]["driver"]["rules"] if rule["id"] == result["ruleId"])
        self.assertEqual(rule["id"], "symbol-address")
        self.assertIn("Mended", rule["help"]["markdown"])

    def test_github_and_its_summary(self):
        summary = self.scratch / "summary.md"
        self.assertRegex(
            self.output("github", env={"GITHUB_STEP_SUMMARY": str(summary)}),
            r"^::error file=work/a.cu,line=2,endLine=2,col=24,endColumn=\d+,title=.*symbol-address.*::",
        )
        self.assertIn("symbol-address", summary.read_text())

    def test_gitlab_fingerprints_survive_moved_lines_and_tell_twins_apart(self):
        (before,) = json.loads(self.output("gitlab"))
        self.write({"a.cu": "\n\n" + self.read("a.cu") + "void g(int v) { cudaMemcpyToSymbol(&n, &v, 4); }\n"})
        moved, twin = json.loads(self.output("gitlab"))
        self.assertEqual(moved["location"], {"path": "work/a.cu", "lines": {"begin": 4}})
        self.assertEqual(moved["fingerprint"], before["fingerprint"])
        self.assertNotEqual(twin["fingerprint"], before["fingerprint"])

    def test_rdjson_counts_bytes_and_its_suggestion_mends(self):
        (finding,) = json.loads(self.output("rdjson"))["diagnostics"]
        (suggestion,) = finding["suggestions"]
        line = self.read("a.cu").encode().split(b"\n")[1]
        start, end = (suggestion["range"][side]["column"] - 1 for side in ("start", "end"))
        self.assertEqual(line[:start] + suggestion["text"].encode() + line[end:], line.replace(b"&n", b"n"))

    def test_names_and_source_stay_text(self):
        (self.root / "a.cu").unlink()
        self.write({HOSTILE: BAD_UPLOAD.replace("}", "} // \x1b]0;x\x07 \u202e"), "\n::stop.cu": "#error \x1b[0m\n"})
        summary = self.scratch / "summary.md"
        for name in ("text", "github"):
            done = self.cudalens("check", "--format", name, env={"GITHUB_STEP_SUMMARY": str(summary)})
            self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x07\u202e]|(?m:^\\s*::(error::|stop))")
        self.assertIn("file=work/a%2Cb%3A 100%25%0A%3A%3Aerror", done.stdout)
        self.assertNotRegex(summary.read_text(), r"(?<!\\)<i>")
        self.assertEqual(json.loads(self.output("gitlab"))[0]["location"]["path"], f"work/{HOSTILE}")
        self.assertIn('"work/a%2Cb%3A%20100%25%0A', self.output("sarif"))

    def test_a_clean_run_gives_empty_lists(self):
        self.write({"a.cu": ""})
        self.assertEqual(json.loads(self.cudalens("check", "--format", "gitlab").stdout), [])
        self.assertEqual(json.loads(self.cudalens("check", "--format", "sarif").stdout)["runs"][0]["results"], [])
