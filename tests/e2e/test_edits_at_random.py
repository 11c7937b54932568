"""Files change at random on the disk and in buffers, and then no byte changes but those that an edit is for.

CUDALENS_TEST_SEEDS asks for more seeds than the usual few.
"""

import os
import random
import re
from collections import Counter

from tests.support.lsp import FULL, Refusal
from tests.support.session import SessionTest

FILES = {
    "t.cuh": "#pragma once\nextern __constant__ float w0[3];\nvoid a_up(float *h);\nvoid b_up(float *h);\n",
    "a.cu": '#include "t.cuh"\n__constant__ float w0[3];\nvoid a_up(float *h) { cudaMemcpyToSymbol(w0, h, 12); }\n',
    "b.cu": '#include "t.cuh"\nvoid b_up(float *h) { cudaMemcpyToSymbol(w0, h, 12); }\n',
    "main.cu": (
        '#include "t.cuh"\n__global__ void k(float *o) { *o = w0[0] + w0[1]; }\n'
        "int main() { float h[3] = {}; a_up(h); b_up(h); k<<<1, 1>>>(0); }\n"
    ),
}
ENCODINGS = ["utf-8"] * 5 + ["utf-8-sig", "utf-16", "latin1"]
SEEDS, ROUNDS = int(os.environ.get("CUDALENS_TEST_SEEDS", "4")), 15


class World:
    """The disk, an editor on it, and the encoding that each file has."""

    def __init__(self, test, seed):
        self.test, self.chance, self.name = test, random.Random(seed), "w0"
        self.encodings = dict.fromkeys(FILES, "utf-8")
        positions = {"general": {"positionEncodings": [self.chance.choice(["utf-8", "utf-16"])]}}
        self.editor = test.serve(FILES, capabilities={**FULL, **positions})
        self.editor.text = self.text

    def on_disk(self, name):
        return (self.test.root / name).read_bytes().decode(self.encodings[name])

    def text(self, name):
        return self.editor.texts[name] if name in self.editor.texts else self.on_disk(name)

    def store(self, name, text, encoding):
        self.encodings[name] = "utf-8" if encoding == "latin1" and "😀" in text else encoding
        path, fresh = self.test.root / name, self.test.root / "fresh.tmp"
        before = path.stat()
        (path if self.chance.random() < 0.5 else fresh).write_bytes(text.encode(self.encodings[name]))
        if fresh.exists():
            fresh.replace(path)
        if self.chance.random() < 0.3:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def changed(self, text):
        """The same program in other places, or with one more fault that has a safe fix."""
        pick = self.chance.choice
        end = "\r\n" if "\r" in text else "\n"
        gap = pick([match.start() for match in re.finditer(r"(?<=[,;{]) |(?<=\n)", text)])
        return pick(
            [
                text[:gap] + pick([" ", "\t", end, "/* µ° */", "/* 😀 */", "/* é */"]) + text[gap:],
                text.replace(";  ", ";", 1) + "  " if ";  " in text else end + text,
                text.replace(end, "\n" if "\r" in end else "\r\n"),
                text.replace("ToSymbol(w", "ToSymbol(&w"),
                text.replace("ToSymbol(w", "ToSymbol(&w"),
            ]
        )

    def disturb(self):
        editor, name = self.editor, self.chance.choice(list(FILES))
        match self.chance.choice(["disk", "disk", "disk", "type", "save", "close", "wait"]):
            case "disk":
                self.store(name, self.changed(self.on_disk(name)), self.chance.choice(ENCODINGS))
            case "type":
                editor.splice(name, 0, len(self.text(name)), self.changed(self.text(name)))
            case "save":
                self.store(name, self.text(name), self.encodings[name])
            case "close" if name in editor.texts:
                editor.close(name)
            case "wait":
                editor.settle()

    def texts(self):
        return {name: self.text(name) for name in FILES}

    def is_unreadable(self, name):
        return self.encodings[name] == "latin1" and not self.on_disk(name).isascii() and name not in self.editor.texts

    def rename(self):
        before, new = self.texts(), f"w{int(self.name[1:]) + 1}"
        try:
            self.editor.apply(self.editor.ask("rename", "t.cuh", f"|{self.name}[", newName=new))
        except Refusal as refusal:
            self.test.assertTrue(any(map(self.is_unreadable, FILES)), refusal)
            return "refused"
        self.test.assertEqual(self.texts(), {name: text.replace(self.name, new) for name, text in before.items()})
        self.name = new
        for name in FILES:
            self.store(name, self.text(name), self.encodings[name])
            if self.chance.random() < 0.7:
                self.editor.close(name)
        return "renamed"

    def fix_in_editor(self):
        before, asked = self.texts(), len(self.editor.told("workspace/applyEdit"))
        wanted = {name: text if self.is_unreadable(name) else text.replace("(&", "(") for name, text in before.items()}
        self.editor.request("workspace/executeCommand", {"command": "cudalens.applySafeFixes"})
        for request in self.editor.told("workspace/applyEdit")[asked:]:
            self.editor.apply(request["edit"])
        self.test.assertEqual(self.texts(), wanted)
        return "fixed in the editor" if wanted != before else "idle"

    def quick_fix(self):
        name = self.chance.choice(["a.cu", "b.cu"])
        before = self.texts()
        actions = self.editor.actions(name, "|cudaMemcpy", only=["quickfix"]).values()
        preferred = [action["edit"] for action in actions if action.get("isPreferred")]
        for edit in preferred:
            self.editor.apply(edit)
            before[name] = before[name].replace("(&", "(")
        self.test.assertEqual(self.texts(), before)
        return "fixed quickly" if preferred else "idle"

    def fix_in_terminal(self):
        before = {name: self.on_disk(name) for name in FILES}
        self.test.assertEqual(self.test.findings("--fix"), [])
        for name, text in before.items():
            self.test.assertEqual(
                (self.test.root / name).read_bytes(), text.replace("(&", "(").encode(self.encodings[name])
            )
        return "fixed in the terminal" if any("(&" in text for text in before.values()) else "idle"


class EditsAtRandom(SessionTest):
    def test_no_byte_changes_but_the_intended_ones(self):
        outcomes = Counter()
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                world = World(self, seed)
                for _ in range(ROUNDS):
                    for _ in range(world.chance.randint(1, 8)):
                        world.disturb()
                    edits = [world.rename, world.fix_in_editor, world.quick_fix, world.fix_in_terminal]
                    outcomes[world.chance.choice(edits)()] += 1
                world.editor.quit()
        self.assertLessEqual({"renamed", "refused", "fixed in the editor", "fixed in the terminal"}, set(outcomes))
