"""Writes licences/NAME.txt and licences/NAME.version in a conda environment, for each of its packages."""

import json
import sys
from pathlib import Path

environment = Path(sys.argv[1])
licences = environment / "licences"
licences.mkdir()
for record in environment.glob("conda-meta/*.json"):
    package = json.loads(record.read_text())
    files = sorted(Path(package["link"]["source"], "info/licenses").rglob("*"))
    files += [environment / name for name in package["files"] if name.startswith("share/licenses/")]
    texts = [package["license"], *(file.read_text(errors="replace") for file in files if file.is_file())]
    (licences / f"{package['name']}.txt").write_text("\n\n".join(texts))
    (licences / f"{package['name']}.version").write_text(f"{package['version']} {package['build']}")
