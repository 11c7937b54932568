"""Whatever an answer rests on can change: the cache and a running server both notice."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.support.lsp import FULL
from tests.support.samples import BAD_UPLOAD, FEW_TAPS, MANY_TAPS, OVERFLOW, taps_user
from tests.support.scratch import BUILD, REPOSITORY
from tests.support.session import SessionTest

FEW, MANY = f"echo '{FEW_TAPS.strip()}' >", f"echo '{MANY_TAPS.strip()}' >"
PROBE = "#if __has_include(<few.h>)\n#include <few.h>\n#else\n#define N 32\n#endif\n"
LIBRARY = {"main.cu": taps_user("<lib.h>"), "s/lib.h": "#include <sub/n.h>\n", "s/sub/n.h": MANY_TAPS, "a/x.txt": ""}
TWO = {"main.cu": taps_user(), "v1/n.h": MANY_TAPS, "v2/n.h": FEW_TAPS}
WRAPPED = "#include_next <stdint.h>\n#define SHADOWED\n"
BY_MACRO = "#include <cstdint>\n#ifdef SHADOWED\n#define N 16\n#else\n#define N 32\n#endif\n"

# Each has no fault before the change, and OVERFLOW after it: files, nvcc's options, set-up, the change.
CHANGES = {
    "a header, with its size and date kept": (TWO, "-Iv1", "", "touch -r v1/n.h v2/n.h; cp -p v2/n.h v1/n.h"),
    "a library's header": (LIBRARY, "-isystem s", "", f"{FEW} s/sub/n.h"),
    "a library's header appears": (LIBRARY, "-isystem s", "rm -r s/sub", f"mkdir s/sub; {FEW} s/sub/n.h"),
    "a library's header is shadowed": (LIBRARY, "-Ia -isystem s", "mkdir a/sub", f"{FEW} a/sub/n.h"),
    "a shadow goes": (LIBRARY, "-Ia -isystem s", f"cp -r s/sub a; {FEW} s/sub/n.h", "rm -r a/sub"),
    "a folder appears": (LIBRARY, "-Inew -isystem s", "", f"mkdir -p new/sub; {FEW} new/sub/n.h"),
    "a library probes": ({**LIBRARY, "s/lib.h": PROBE}, "-Ia -isystem s", "", f"{FEW} a/few.h"),
    "the unit probes": ({**TWO, "n.h": PROBE}, "-Iv1", "", f"{FEW} v1/few.h"),
    "a library outside": (LIBRARY, "-isystem ../s", "mv s ..", f"{FEW} ../s/sub/n.h"),
    "a standard header is shadowed": ({**TWO, "n.h": BY_MACRO, "w.txt": WRAPPED}, "-Iv1", "", "cp w.txt v1/stdint.h"),
    "a header that calls itself the system's": (
        {**TWO, "n.h": '#pragma GCC system_header\n#include "v1/n.h"\n'},
        "",
        "",
        f"{FEW} v1/n.h",
    ),
    "a header appears in another case": (TWO, "", "", f"{FEW} N.H"),
    "a name that a macro makes": ({**TWO, "main.cu": taps_user("H")}, "-Iv1 '-DH=\"n.h\"'", "", f"{FEW} n.h"),
    "a forced include appears": ({**TWO, "n.h": ""}, "-include f.h", "", f"{FEW} f.h"),
    "an options file": ({**TWO, "n.h": ""}, "-optf f.rsp", "echo -DN=32 > f.rsp", "echo -DN=16 > f.rsp"),
    "a nested options file appears": ({**TWO, "n.h": "", "f": "-Xcompiler @g"}, "-optf f", "", "echo -DN=16 > g"),
    "a link to a folder in -I": (TWO, "-Icur", "ln -s v1 cur", "ln -sfn v2 cur"),
    "a link to a header": (TWO, "", "ln -s v1/n.h n.h", "ln -sf v2/n.h n.h"),
    "a link in a name": ({**TWO, "main.cu": taps_user('"cur/n.h"')}, "", "ln -s v1 cur", "ln -sfn v2 cur"),
    "a link behind a link": (TWO, "-Icur", "ln -s v1 ../mid; ln -s ../mid cur; mv v? ..", "ln -sfn v2 ../mid"),
    "a link in a library": (
        LIBRARY,
        "-isystem s",
        "mv s/sub v1; ln -s ../v1 s/sub",
        f"{FEW} a/n.h; ln -sfn ../a s/sub",
    ),
    "a link before ..": (
        {**TWO, "main.cu": taps_user('"cur/../n.h"')},
        "",
        "mkdir v1/d v2/d; ln -s v1/d cur",
        "ln -sfn v2/d cur",
    ),
    "a link to a twin with other neighbours": (
        {**TWO, "main.cu": taps_user('"cur/o.h"'), "v1/o.h": '#include "n.h"\n', "v2/o.h": '#include "n.h"\n'},
        "",
        "ln -s v1 cur",
        "ln -sfn v2 cur",
    ),
    "folders change places": (TWO, "-Iv1", "", "mv v1 old; mv v2 v1"),
    "a link to the settings": (
        {**TWO, "a.json": '{"include": ["v1"]}', "b.json": '{"include": ["v2"]}'},
        "",
        "ln -s a.json .cudalens.json",
        "ln -sf b.json .cudalens.json",
    ),
    "a folder of the settings appears": ({**TWO, ".cudalens.json": '{"include": ["../i"]}'}, "", "", "mv v2 ../i"),
}


class StalenessTest(SessionTest):
    def shell(self, command):
        subprocess.run(command, shell=True, cwd=self.root, check=True)

    def checked(self, env=None):
        return self.findings("--cuda-path", "none", env=env)

    def assert_noticed(self, change, env=None):
        editor = self.launch("--cuda-path", "none", env=env).start()
        self.assertEqual((editor.settled_findings(), self.checked(env)), ([], []))
        self.shell(change)
        self.assertEqual(self.checked(env), OVERFLOW, "the cache")
        self.assertEqual(editor.settled_findings(), OVERFLOW, "the server")
        editor.quit()


class Inputs(StalenessTest):
    def test_each_kind_of_change(self):
        for number, (name, (files, options, before, change)) in enumerate(CHANGES.items()):
            with self.subTest(name):
                self.root = self.scratch / str(number) / "work"
                self.write(files)
                self.write_database(f"nvcc {options} -c main.cu")
                self.shell(before)
                self.assert_noticed(change)

    def test_include_variables(self):
        for variable in ("CPATH", "CPLUS_INCLUDE_PATH"):
            with self.subTest(variable):
                self.write({**LIBRARY, "t/lib.h": FEW_TAPS})
                self.assertEqual(self.checked({variable: str(self.root / "t")}), OVERFLOW)
                self.assert_noticed(f"{FEW} s/sub/n.h", {variable: str(self.root / "s")})

    def test_a_listed_source_is_generated(self):
        self.write({"z.cu": "", "n.h": FEW_TAPS, "t.txt": taps_user(), "build/CMakeCache.txt": ""})
        self.write_database("nvcc -c z.cu", "nvcc -I. -c build/gen/main.cu")
        editor = self.launch().start()
        self.assertEqual(editor.settled_findings(), [])
        self.shell("mkdir build/gen; cp t.txt build/gen/main.cu")
        self.assertEqual(editor.settled_findings(), [("copy-overflow", "build/gen/main.cu", 4)])

    def test_a_newer_database_appears_deep_in_a_build_folder(self):
        self.write({**TWO, "n.h": "", "out/build/debug/x.txt": "", "out/build/release/x.txt": ""})
        self.write_database("nvcc -DN=16 -c main.cu")
        self.shell("sed s/=16/=32/ *.json > out/build/debug/compile_commands.json; mv *.json later.txt")
        self.assert_noticed("sleep 0.02; cp later.txt out/build/release/compile_commands.json")

    def test_the_toolkits_headers(self):
        """They are precompiled, and the server's worker holds them."""
        include = self.scratch / "cuda/include"
        shutil.copytree(REPOSITORY / "include/embedded", include)
        (include / "crt/host_defines.h").touch()
        with (include / "cuda_runtime_api.h").open("a") as header:
            header.write('#define CUDART_VERSION 13000\n#include "deep/n.h"\n')
        self.write({"../cuda/include/deep/n.h": MANY_TAPS, "main.cu": taps_user("<cuda_runtime.h>")})
        options = ("--cuda-path", include.parent, "--cache-dir", self.scratch / "cache")
        editor = self.launch(*options).start().open("main.cu")
        self.assertNotIn(OVERFLOW[0], editor.settled_findings() + self.findings(*options))
        self.write({"../cuda/include/deep/n.h": FEW_TAPS})
        self.assertEqual(self.findings(*options), OVERFLOW)
        editor.until(lambda: OVERFLOW[0] in editor.findings())

    def test_an_include_that_is_typed_but_not_saved(self):
        self.write({"main.cu": taps_user("<stddef.h>"), "lib/n.h": FEW_TAPS, "part.cu": "int main() {}\n"})
        editor = self.launch().start().open("main.cu")
        self.assertEqual(editor.settled_findings(), [("incomplete-unit", "main.cu", 2)])
        editor.replace("main.cu", "<stddef.h>", '"n.h"')
        self.assertEqual(editor.settled_findings(), OVERFLOW)

    def test_a_unit_that_crashed_is_tried_again_when_its_header_changes(self):
        editor = self.serve({"main.cu": taps_user(), "n.h": f"int x = {'!' * 2000000}1;\n"})
        self.write({"n.h": FEW_TAPS})
        self.assertEqual(editor.settled_findings(), OVERFLOW)

    def test_completion_follows_a_library(self):
        self.write({"main.cu": "#include <lib.h>\nint n = libr;\n", "s/lib.h": "int library_one();\n"})
        self.write_database("nvcc -isystem s -c main.cu")
        editor = self.launch().start().open("main.cu")
        for name in ("library_one", "library_two"):
            self.write({"s/lib.h": f"int {name}();\n"})
            editor.settle()
            labels = [item["label"] for item in editor.ask("completion", "main.cu", "libr|;")["items"]]
            self.assertEqual([label for label in labels if label.startswith("library_")], [name])

    def test_a_header_that_is_only_a_buffer(self):
        editor = self.serve({"main.cu": taps_user()}).open("n.h", FEW_TAPS)
        self.assertEqual(editor.settled_findings(), OVERFLOW)
        editor.close("n.h")
        self.assertEqual(editor.settled_findings(), [])


class Identity(StalenessTest):
    def test_a_file_with_two_names_has_one_list(self):
        self.write({"real/a.cu": BAD_UPLOAD})
        self.shell("ln -s real link")
        editor = self.launch().start()
        self.assertEqual(editor.settled_findings(), [("symbol-address", "real/a.cu", 2)])
        self.assertEqual(editor.open("link/a.cu").settled_findings(), [("symbol-address", "link/a.cu", 2)])
        editor.splice("link/a.cu", 0, 0, "\n")
        self.assertEqual(editor.open("real/a.cu").settled_findings(), [("symbol-address", "real/a.cu", 2)])
        editor.close("real/a.cu")
        self.assertEqual(editor.settled_findings(), [("symbol-address", "link/a.cu", 3)])
        editor.close("link/a.cu")
        self.assertEqual(editor.settled_findings(), [("symbol-address", "real/a.cu", 2)])

    def test_hard_links_to_a_header_are_one_file_while_they_last(self):
        self.write({"a.cu": '#include "a.cuh"\n', "b.cu": '#include "b.cuh"\n', "a.cuh": f"static {BAD_UPLOAD}"})
        self.write({"a.cuh": self.read("a.cuh").replace("void f", "inline void f")})
        apart = [("symbol-address", "a.cuh", 2), ("symbol-address", "b.cuh", 2)]
        self.shell("cp a.cuh b.cuh")
        editor = self.launch().start()
        for change, wanted in ((":", apart), ("ln -f a.cuh b.cuh", apart[:1]), ("rm b.cuh; cp a.cuh b.cuh", apart)):
            self.shell(change)
            self.assertEqual((self.findings(), editor.settled_findings()), (wanted, wanted), change)

    def test_an_open_name_that_comes_to_lead_elsewhere(self):
        self.write({"v1/a.cu": BAD_UPLOAD, "v2/a.cu": ""})
        self.shell("ln -s v1 cur")
        editor = self.launch().start().open("cur/a.cu")
        self.assertEqual(editor.settled_findings(), [("symbol-address", "cur/a.cu", 2)])
        self.shell("ln -sfn v2 cur")
        self.assertEqual(
            editor.settled_findings(), [("symbol-address", "cur/a.cu", 2), ("symbol-address", "v1/a.cu", 2)]
        )


class Failures(StalenessTest):
    def test_a_cache_that_cannot_be_written_costs_only_speed(self):
        """A limit on a file's size ends clang in the same call as a full disk does."""
        self.write({"main.cu": taps_user(), "n.h": FEW_TAPS, "file": ""})
        for limit, cache in ((8, self.scratch / "cache"), ("unlimited", self.root / "file/cache")):
            command = f'ulimit -f {limit}; exec "$0" check --strict --format json --cuda-path none --cache-dir "$1"'
            done = subprocess.run(["sh", "-c", command, BUILD / "cudalens", cache], cwd=self.root, capture_output=True)
            report = json.loads(done.stdout)
            self.assertEqual((len(report["diagnostics"]), report["units"]["incomplete"]), (1, []))

    def test_a_crash_is_never_no_faults(self):
        self.write({"bad.cu": f"int x = {'!' * 2000000}1;\n"})
        for command in (["check"], ["check", "--fix"], ["check", "--diff"], ["symbols"]):
            done = self.cudalens(*command)
            self.assertEqual((done.returncode, "no faults" in done.stderr), (2, False), command)
            self.assertRegex(done.stderr, "no unit could be parsed.*bad.cu.*crashed")
        self.write({"good.cu": ""})
        done = self.cudalens("check")
        self.assertEqual(done.returncode, 0)
        self.assertIn("Found nothing in 1 unit, but 1 more could not be parsed.", done.stderr)
        self.assertEqual(self.cudalens("check", "bad.cu").returncode, 2)

    def test_the_cache_knows_the_libclang_that_is_loaded(self):
        self.write({"main.cu": BAD_UPLOAD})
        worker = subprocess.run([BUILD / "lib/cudalens/cudalens-worker"], capture_output=True, text=True, check=True)
        library = Path(worker.stdout.splitlines()[2])
        notes = subprocess.run(["readelf", "-n", library], capture_output=True, text=True, check=True).stdout
        build = bytes.fromhex(notes.partition("Build ID: ")[2].split()[0])
        cache, folder = self.scratch / "cache", self.scratch / "lib"
        folder.mkdir()

        def entries():
            env = {"LD_LIBRARY_PATH": f"{folder}:{library.resolve().parent}"}
            self.assertEqual(len(self.findings("--cuda-path", "none", "--cache-dir", cache, env=env)), 1)
            return len(list(cache.rglob("*.facts")))

        self.assertEqual(entries(), 1)
        shutil.copy(library, folder)
        self.assertEqual(entries(), 1, "the same build in another place")
        (folder / library.name).write_bytes(library.read_bytes().replace(build, build[::-1]))
        self.assertEqual(entries(), 2, "another build of the same size")

    def test_bad_settings_are_told_until_they_are_mended(self):
        self.write({"main.cu": BAD_UPLOAD, ".cudalens.json": '{"compileCommands": "out"}'})
        editor = self.launch().start({**FULL, "experimental": {"cudalensStatus": True}}).open("main.cu")

        def state():
            rules = [rule for rule, _, _ in editor.settled_findings()]
            editor.settle()
            return rules, editor.told("cudalens/status")[-1]["folders"][0].get("error", "")[:19]

        self.assertEqual(state(), (["incomplete-unit"], "no compile database"))
        self.write({"out/compile_commands.json": "[]"})
        self.assertEqual(state(), (["symbol-address"], ""))
        shutil.move(self.root / "out", self.scratch)
        self.assertEqual(state(), (["incomplete-unit", "symbol-address"], "no compile database"))
        editor.splice("main.cu", 0, 0, " ")
        self.assertEqual(state(), (["incomplete-unit", "symbol-address"], "no compile database"))
        shutil.move(self.scratch / "out", self.root)
        self.assertEqual(state(), (["symbol-address"], ""))
        for rdc, error in ((3, "the editor's settin"), ("on", "")):
            editor.notify("workspace/didChangeConfiguration", {"settings": {"cudalens": {"rdc": rdc}}})
            self.assertEqual(state()[1], error)
