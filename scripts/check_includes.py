"""Fails if folders of C++ include each other, directly or through others."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    included: dict[Path, set[Path]] = {}
    for file in [*ROOT.glob("core/**/*.[ch]pp"), *ROOT.glob("app/**/*.[ch]pp")]:
        folder = file.parent.relative_to(ROOT)
        names = re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE)
        included.setdefault(folder, set()).update({Path(name).parent for name in names} - {folder})
    try:
        graphlib.TopologicalSorter(included).prepare()
    except graphlib.CycleError as error:
        sys.exit("These folders include each other: " + " ← ".join(map(str, error.args[1])))


if __name__ == "__main__":
    main()
