"""Show that speed changes no answer: python3 -m bench.same FOLDER...

Each FOLDER is a workspace or a case of tests/cases. Its findings, symbols and layouts must equal those of plain parses.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.cases import Case

MOST_LAYOUTS = 40


def struct_names(root: Path) -> list[str]:
    """Spread over all that the CUDA files define."""
    texts = (path.read_text(errors="replace") for path in root.rglob("*.cu*") if path.is_file())
    names = sorted({name for text in texts for name in re.findall(r"\b(?:struct|class|union) (\w+)\s*[{:]", text)})
    return names[:: len(names) // MOST_LAYOUTS + 1]


def differences(root: Path, command: list[str], scratch: Path) -> list[str]:
    def answer(question: list[str], is_plain: bool) -> tuple[int, bytes]:
        words = [command[0], *question, *command[1:], "--format", "json", "--cache-dir", str(scratch / str(is_plain))]
        environment = os.environ | ({"CUDALENS_PLAIN_PARSE": "1"} if is_plain else {})
        done = subprocess.run(words, cwd=root, env=environment, capture_output=True, check=False)
        return done.returncode, done.stdout

    check = ["check", "--severity", "hint"]
    if answer(check, False)[0] not in (0, 1):
        return ["it could not be checked"]
    questions = [check, ["symbols"], *(["layout", name] for name in struct_names(root))]
    return [" ".join(question) for question in questions if answer(question, False) != answer(question, True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--cudalens", type=Path, default="build/cudalens")
    parser.add_argument("--options", default="", help="more for cudalens, as in --options='-p build'")
    options = parser.parse_args()
    differing = 0
    with tempfile.TemporaryDirectory() as scratch:
        for folder in options.folders:
            root, command = folder, [str(options.cudalens.resolve()), *options.options.split()]
            if (folder / "case.json").exists():
                case = Case.unpack(folder, Path(scratch, "cases", folder.name))
                case.write_database()
                root, command = case.root, command + case.spec.get("options", [])
            found = differences(root, command, Path(scratch))
            differing += bool(found)
            for question in found:
                print(f"{folder}: {question}", flush=True)
    print(f"{differing} of {len(options.folders)} differ")
    sys.exit(differing > 0)


if __name__ == "__main__":
    main()
