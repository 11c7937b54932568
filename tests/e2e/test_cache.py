"""Speed never changes an answer."""

import shutil
import subprocess

from tests.support.lsp import Editor
from tests.support.samples import BAD_UPLOAD, GOOD_UPLOAD
from tests.support.scratch import CUDALENS, ENVIRONMENT, REPOSITORY, ScratchTest, needs_nvcc

PLAIN = {"CUDALENS_PLAIN_PARSE": "1"}
GUARDED = f'#include "on.h"\n#if ON\n{BAD_UPLOAD}#endif\n'


class CacheTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.cache = self.scratch / "cache"

    def stored(self):
        return {path: path.stat().st_ino for path in self.cache.rglob("*.facts")}

    def reparsed(self, *options, **more):
        """The number of findings, and of units that were parsed for them."""
        before = self.stored()
        found = self.findings("--cache-dir", self.cache, *options, **more)
        return len(found), len(self.stored().items() - before.items())


class Invalidation(CacheTest):
    def setUp(self):
        super().setUp()
        self.write(
            {"a.cu": GUARDED, "b.cu": GOOD_UPLOAD.replace(" f(", " g("), "late/on.h": "#define ON 0\n", "early/x.h": ""}
        )
        self.write_database("nvcc -Iearly -Ilate -c a.cu", "nvcc -c b.cu")
        self.assertEqual(self.reparsed(), (0, 2))

    def test_only_what_changed_is_parsed(self):
        self.assertEqual(self.reparsed(), (0, 0))
        self.write({"late/on.h": "#define ON 1\n"})
        self.assertEqual(self.reparsed(), (1, 1))
        self.write({"early/on.h": "#define ON FLAG\n"})
        self.assertEqual(self.reparsed(), (0, 1))
        self.write_database("nvcc -DFLAG -Iearly -Ilate -c a.cu", "nvcc -c b.cu")
        self.assertEqual(self.reparsed(), (1, 1))

    @needs_nvcc
    def test_another_toolkit_outdates_everything(self):
        self.assertEqual(self.reparsed("--cuda-path", "none"), (0, 2))

    def test_a_moved_checkout_hits(self):
        self.root = self.root.rename(self.scratch / "moved")
        self.write_database("nvcc -Iearly -Ilate -c a.cu", "nvcc -c b.cu")
        self.assertEqual(self.reparsed(), (0, 0))

    def test_damaged_entries_are_rebuilt_silently(self):
        self.write({"late/on.h": "#define ON 1\n"})
        for damage in (lambda data: data[: len(data) // 2], lambda data: data[:99] + bytes(9) + data[108:]):
            for path in self.cache.rglob("*.*"):
                path.write_bytes(damage(path.read_bytes()))
            done = self.cudalens("check", "--strict", "--cache-dir", self.cache)
            self.assertEqual(done.stderr.splitlines()[:2], ["Found 1 error in 2 units.", "--fix would mend 1."])
            self.assertNotIn("incomplete", done.stderr)

    def test_two_processes_share_it_and_it_has_a_cap(self):
        shutil.rmtree(self.cache)
        command = [CUDALENS, "check", "--strict", "--cache-dir", self.cache]
        both = [subprocess.Popen(command, cwd=self.root, env=ENVIRONMENT, stderr=subprocess.DEVNULL) for _ in range(2)]
        self.assertEqual([process.wait() for process in both], [0, 0])
        self.write({"late/on.h": "#define ON 1\n"})
        self.assertEqual(self.reparsed(env={"CUDALENS_CACHE_MEGABYTES": "1"})[0], 1)
        self.assertLessEqual(sum(path.stat().st_size for path in self.cache.rglob("*.*")), 1 << 20)


class SharedHeaders(CacheTest):
    def assert_same_as_plain(self, *arguments):
        shared = self.cudalens(*arguments, "--format", "json", "--cache-dir", self.cache).stdout
        self.assertEqual(shared, self.cudalens(*arguments, "--format", "json", "--no-cache", env=PLAIN).stdout)
        self.assertEqual(shared, self.cudalens(*arguments, "--format", "json", "--cache-dir", self.cache).stdout)
        return shared

    def test_traps(self):
        neighbour = (
            "#include <cuda_fp16.h>\n#include <vector>\n#include <sys/time.h>\n#include <cassert>\n#include <map>\n"
        )
        self.write(
            {
                "n1.cu": neighbour,
                "n2.cu": neighbour,
                "guard.cu": "namespace a { struct T {\n"
                "#ifdef __CUDA_FP16_H__\n short v;\n#else\n int v;\n#endif\n}; }\n",
                "early.cu": "namespace g { struct T {\n"
                "#ifdef __CUDA_FP16_H__\n short v;\n#else\n int v;\n#endif\n}; }\n#include <cuda_fp16.h>\n",
                "pack.cu": "#pragma pack(1)\n#include <vector>\n#pragma pack()\n"
                "namespace b { struct T { char c; std::vector<int> v; }; }\n",
                "absent.cu": "namespace c { struct T { std::map<int, int> v; }; }\n",
                "own.cu": "struct __half { char x[6]; };\nnamespace d { struct T { __half h; }; }\n",
                "config.cu": "#define _GLIBCXX_DEBUG\n#include <vector>\n"
                "namespace e { struct T { std::vector<int> v; }; }\n",
                "body.cu": "#define ZONE timerisset\n"
                "namespace f { struct T { int ZONE(int); int timerclear(int); char c; }; }\n",
            }
        )
        self.assertIn('"a::T"', self.assert_same_as_plain("layout", "T"))
        self.assertIn("absent.cu", self.assert_same_as_plain("check", "--severity", "hint"))

    def test_a_macro_that_rewrites_a_later_header(self):
        includes = "#include <utility>\n#include <sys/time.h>\n"
        self.write(
            {
                "n1.cu": includes,
                "n2.cu": includes,
                "stub.h": "#define gettimeofday(a, b)\n",
                "stubbed.cu": '#include "stub.h"\n' + includes,
                "renamed.cu": f"#define tz_dsttime tz_more, tz_most\n{includes}struct T {{ struct timezone zone; }};\n",
                "option.cu": includes,
            }
        )
        self.write_database(
            *(f"nvcc -c {name}.cu" for name in ("n1", "n2", "stubbed", "renamed")), "nvcc -Dit_value=1 -c option.cu"
        )
        self.assertRegex(self.assert_same_as_plain("layout", "T"), r'"size":\s*12')
        report = self.assert_same_as_plain("check")
        self.assertEqual(
            [name for name in ("stubbed.cu", "option.cu", "n1.cu") if name in report], ["stubbed.cu", "option.cu"]
        )

    @needs_nvcc
    def test_a_workspace_of_many_cases(self):
        for case in sorted((REPOSITORY / "tests/cases").glob("*/"))[::7]:
            shutil.copytree(case, self.root / case.name)
        self.assertGreater(self.assert_same_as_plain("check", "--severity", "hint").count('"rule"'), 10)


class Sharing(CacheTest):
    def test_another_workspaces_header_stands_in_whatever_c_headers_it_lacks(self):
        self.write({"a.cu": GOOD_UPLOAD})
        self.findings("--cache-dir", self.cache)
        self.root = self.scratch / "second"
        names = ["assert.h", "ctype.h", "errno.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "vector"]
        self.write({"a.cu": "".join(f"#include <{name}>\n" for name in names) + BAD_UPLOAD})
        command, trace = [CUDALENS, "serve", "--cache-dir", self.cache], self.scratch / "trace"
        with trace.open("wb") as stderr:
            editor = Editor(command, self.root, {**ENVIRONMENT, "CUDALENS_TRACE": "1"}, stderr=stderr)
        self.addCleanup(editor.dispose)
        editor.start()
        editor.open("a.cu")
        self.assertEqual(editor.settled_findings(), self.findings("--no-cache", env=PLAIN))
        self.assertIn("another header stood in", trace.read_text())

    def test_a_macro_that_cannot_rewrite_a_header_does_not_cost_a_second_parse(self):
        text = "#include <sys/time.h>\n#define it_value 1\n#include <vector>\n#include <sys/time.h>\n"
        self.write({"a.cu": text, "b.cu": "#define tz_dsttime(zone) 0\n" + text})
        trace = self.cudalens("check", "--cache-dir", self.cache, env={"CUDALENS_TRACE": "1"}).stderr
        self.assertIn("b.cu: host parse", trace)
        self.assertNotIn("parsed again", trace)

    @needs_nvcc
    def test_a_templates_operator_does_not_cost_a_second_parse(self):
        self.write({f"{name}.cu": "#include <cuda_fp16.h>\n" for name in "ab"})
        self.write({"c.cu": "template <class T> bool f(T a) { return a == a; }\n"})
        trace = self.cudalens("check", "--cache-dir", self.cache, env={"CUDALENS_TRACE": "1"}).stderr
        self.assertIn("c.cu: host parse", trace)
        self.assertNotIn("parsed again", trace)
