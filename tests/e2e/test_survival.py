import json
import os
import random
import resource
import signal
import time
from pathlib import Path

from bench.processes import children_of
from tests.support.samples import BAD_UPLOAD, TWO_COPIES
from tests.support.session import PROGRAM, SessionTest

ENDLESS = """template <int N, long M> struct T { T<N - 1, M * 2> a; T<N - 1, M * 2 + 1> b; };
template <long M> struct T<0, M> {};
T<40, 1> t;
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Workers(SessionTest):
    def assert_costs_one_unit(self, text, reason, **options):
        self.write({"good.cu": BAD_UPLOAD, "bad.cu": text})
        report = self.report(**options)
        self.assertEqual([d["path"] for d in report["diagnostics"]], ["good.cu"])
        (unit,) = report["units"]["incomplete"]
        self.assertEqual(unit["path"], "bad.cu")
        self.assertRegex(unit["reason"], reason)

    def test_deep_nesting(self):
        self.assert_costs_one_unit(f"int x = {'(' * 50000}1{')' * 50000};\n", "crashed|nesting")
        self.assert_costs_one_unit(f"int x = {'!' * 2000000}1;\n", "crashed")

    def test_types_that_are_not_deduced_yet_are_read_to_the_end(self):
        self.write(
            {
                "a.cu": "template <class T> struct Box { Box(T); };\n"
                "template <class T> void pack(T item) { Box box(item); auto copy = item; const auto &same = box; }\n"
            }
        )
        self.assertEqual(self.report()["units"]["incomplete"], [])

    def test_runaway_templates_meet_the_memory_limit(self):
        self.assert_costs_one_unit(ENDLESS, "memory", env={"CUDALENS_PARSE_MEGABYTES": "1200"})

    def test_runaway_templates_meet_the_time_limit(self):
        self.write({"good.cu": BAD_UPLOAD, "bad.cu": ""})
        self.report()
        self.assert_costs_one_unit(ENDLESS, "longer than", env={"CUDALENS_PARSE_SECONDS": "3"})

    def test_an_include_of_a_fifo(self):
        os.mkfifo(self.root / "pipe.h")
        self.assert_costs_one_unit('#include "pipe.h"\n', "FIFO|pipe")

    def test_a_huge_file_is_refused_without_being_read(self):
        self.write({"good.cu": BAD_UPLOAD})
        with (self.root / "huge.cu").open("wb") as huge:
            huge.truncate(8 << 30)
        report = self.report(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (60, 60)))
        self.assertRegex(report["units"]["incomplete"][0]["reason"], "256 MiB")
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 4 << 20)

    def test_options_files_that_name_each_other(self):
        self.write({"a.cu": BAD_UPLOAD, "loop.rsp": "--options-file loop.rsp --options-file loop.rsp"})
        self.write_database("nvcc --options-file loop.rsp -c a.cu")
        self.assertRegex(self.cudalens("check").stderr, "options files")

    def stuck_server(self):
        """Its one worker has opened a FIFO, and waits."""
        self.write({"good.cu": BAD_UPLOAD})
        editor = self.launch("-j", "1").start().indexed()
        os.mkfifo(self.root / "gate")
        editor.open("bad.cu", '#include "gate"\n')
        self.addCleanup((self.root / "gate").open("w").close)
        return editor, children_of(editor.process.pid)

    def test_a_worker_that_is_killed_is_not_retried_and_the_server_goes_on(self):
        editor, workers = self.stuck_server()
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        self.assertEqual(
            editor.settled_findings(), [("incomplete-unit", "bad.cu", 1), ("symbol-address", "good.cu", 2)]
        )
        self.assertIn("killed", editor.published["bad.cu"]["diagnostics"][0]["message"].lower())
        self.assertIn("4 bytes", editor.hover("good.cu", "int |n"))
        editor.replace("bad.cu", '#include "gate"', "")
        self.assertEqual(editor.settled_findings(), [("symbol-address", "good.cu", 2)])

    def test_no_worker_outlives_a_killed_server(self):
        editor, workers = self.stuck_server()
        editor.process.kill()
        for _ in range(600):
            time.sleep(0.1 * any(map(is_running, workers)))
        self.assertEqual((bool(workers), any(map(is_running, workers))), (True, False))


class Trust(SessionTest):
    def test_nothing_of_the_workspace_runs_and_nothing_is_written_into_it(self):
        self.write(
            {
                "a.cu": BAD_UPLOAD,
                "b.cpp": "",
                "bin/nvcc": f"#!/bin/sh\ntouch {self.root}/ran\n",
                "plugin.so": "",
                ".cudalens.json": json.dumps({"compiler": "bin/nvcc"}),
            }
        )
        (self.root / "bin/nvcc").chmod(0o755)
        risky = (
            "-fplugin=./plugin.so -Xclang -load -Xclang ./plugin.so -MD -MF out.d -o out.o -save-temps "
            "-fmodules -fmodules-cache-path=modules -ftime-trace --serialize-diagnostics out.dia -Wp,-MD,out2.d -B bin"
        )
        self.write_database(
            f"{self.root}/bin/nvcc -ccbin bin/nvcc --keep -Xcompiler '{risky}' -c a.cu", f"bin/nvcc {risky} -c b.cpp"
        )
        before = set(self.root.rglob("*"))
        report = self.report()
        self.assertEqual((len(report["diagnostics"]), report["units"]["incomplete"]), (1, []))
        self.assertEqual(len(self.launch().start().open("a.cu").settled_findings()), 1)
        self.assertEqual(set(self.root.rglob("*")), before)


class LiveEqualsFresh(SessionTest):
    def after_random_edits(self, files, rdc, seed):
        chance, editor = random.Random(seed), self.serve(files, rdc=rdc)
        toggles = [
            ("extern ", "/*extern*/ "),
            ("static ", "/*static*/ "),
            ("ToSymbol(", "ToSymbol(&"),
            ("\n", "\n\n"),
            ("  cudaMemcpy", "  // cudaMemcpy"),
            (", 4)", ", 8)"),
            ("__constant__", "__device__"),
            ("; }", " }"),
        ]
        seen = set()
        for _ in range(8):
            for _ in range(chance.randint(1, 4)):
                name, (old, new) = chance.choice(
                    [
                        (name, pair)
                        for name in files
                        for toggle in toggles
                        for pair in (toggle, toggle[::-1])
                        if pair[0] in editor.text(name)
                    ]
                )
                editor.replace(name, old, new)
            live = [finding for finding in editor.settled_findings() if finding[0] != "compiler-error"]
            editor.save()
            self.assertEqual(live, sorted(self.findings()), editor.texts)
            seen |= set(live)
        self.assertTrue(seen)

    def test_with_separate_compilation(self):
        self.after_random_edits(PROGRAM, rdc=True, seed=1)

    def test_with_a_copy_in_each_unit(self):
        self.after_random_edits(TWO_COPIES, rdc=False, seed=2)
