"""The tree keeps its shape, and what is written twice agrees."""

import json
import re
from collections import defaultdict

from tests.support.scratch import REPOSITORY, ScratchTest

# Each may include itself and those before it. Only the extractor sees libclang, and nothing sees the extractor.
LAYERS = [
    "base/",
    "analysis/source/",
    "analysis/facts/",
    "analysis/code/",
    "analysis/flow/",
    "analysis/project/",
    "analysis/link/",
    "analysis/findings/",
    "analysis/edits/",
    "analysis/rules/",
    ("analysis/half_typed", "analysis/verdict", "analysis/analysis"),
    "analysis/ide/",
    "protocol/",
    "server/engine/",
    "server/lsp/",
    "server/cli/",
    "server/main",
]
EXTRACTOR = "analysis/extract/"


def layer_of(path):
    return next(number for number, start in enumerate(LAYERS) if path.startswith(start))


def circles(needs):
    reach = {module: set(others) for module, others in needs.items()}
    for middle in reach:
        for others in reach.values():
            if middle in others:
                others |= reach[middle]
    return sorted({tuple(sorted(o for o in reach[m] if m in reach.get(o, ()))) for m in reach if m in reach[m]})


class Repository(ScratchTest):
    def test_layers(self):
        wrong = []
        for top in ("base", "analysis", "protocol", "server"):
            for path in (REPOSITORY / top).rglob("*.[ch]"):
                name, text = str(path.relative_to(REPOSITORY)), path.read_text()
                highest = layer_of("analysis/project/" if name.startswith(EXTRACTOR) else name)
                for other in re.findall(r'#include "(.*\.h)"', text):
                    if not name.startswith(EXTRACTOR) if other.startswith(EXTRACTOR) else layer_of(other) > highest:
                        wrong.append((name, other))
                if "<clang-c/" in text and not name.startswith(EXTRACTOR):
                    wrong.append((name, "libclang"))
                if (
                    re.search(r"<(uv|cjson/cJSON)\.h>", text)
                    and highest >= layer_of("analysis/link/")
                    and top == "analysis"
                ):
                    wrong.append((name, "I/O"))
        self.assertEqual(wrong, [])

    def test_no_modules_include_each_other_in_a_circle(self):
        needs = defaultdict(set)
        for top in ("base", "analysis", "protocol", "server"):
            for path in (REPOSITORY / top).rglob("*.[ch]"):
                module = str(path.relative_to(REPOSITORY).with_suffix(""))
                needs[module] |= set(re.findall(r'#include "(.*)\.h"', path.read_text())) - {module}
        self.assertEqual(circles(needs), [])

    def rules(self):
        return [line.split()[0] for line in self.cudalens("explain").stdout.splitlines()]

    def test_the_rules_pages_are_what_explain_prints(self):
        pages = {path.stem: path.read_text() for path in (REPOSITORY / "docs/rules").glob("[a-z]*.md")}
        self.assertEqual(
            pages, {rule: self.cudalens("explain", rule).stdout for rule in self.rules()}, "run ./dev docs"
        )

    def test_the_schema_names_every_rule_and_only_real_keys(self):
        keys = json.loads((REPOSITORY / "schema/cudalens.schema.json").read_text())["properties"]
        self.assertEqual(keys["rules"]["propertyNames"]["enum"], self.rules(), "run ./dev docs")
        settings = json.loads((REPOSITORY / "editors/vscode/package.json").read_text())["contributes"]["configuration"]
        self.assertEqual({name.split(".")[1] for name in settings["properties"]} - set(keys), {"path"})
        samples = {"string": "none", "array": [], "object": {}}
        self.write(
            {
                "a.cu": "",
                ".cudalens.json": json.dumps(
                    {
                        key: shape["enum"][0] if "enum" in shape else samples[shape["type"]]
                        for key, shape in keys.items()
                    }
                ),
            }
        )
        done = self.cudalens("check")
        self.assertEqual((done.returncode, "warning" in done.stderr), (0, False), done.stderr)

    def test_every_option_is_in_the_manual_and_the_man_page(self):
        options = re.findall(r"^  (-[-a-z]+)", self.cudalens("--help").stdout, re.M)
        for page in ("docs/commands.md", "packaging/cudalens.1"):
            text = (REPOSITORY / page).read_text().replace("\\-", "-")
            self.assertEqual([option for option in options if option not in text], [], page)

    def test_links_in_the_docs_lead_somewhere(self):
        pages = [*REPOSITORY.glob("*.md"), *(REPOSITORY / "docs").rglob("*.md")]
        links = [
            (page, target) for page in pages for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", page.read_text())
        ]
        self.assertTrue(links)
        self.assertEqual([(page.name, target) for page, target in links if not (page.parent / target).exists()], [])
