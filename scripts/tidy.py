"""Runs clang-tidy on every compiled unit, skipping those that passed with the same inputs."""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OWN_INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


def own_inputs(source: Path) -> list[Path]:
    """The file, the project's headers that it reaches, and the settings that apply to it."""
    found = [source]
    for path in found:
        included = (ROOT / name for name in OWN_INCLUDE.findall(path.read_text(encoding="utf-8")))
        found += [header for header in included if header.exists() and header not in found]
    return [*found, ROOT / ".clang-tidy", ROOT / "tests/.clang-tidy"]


def fingerprint(source: Path, command: str, version: str) -> str:
    digest = hashlib.sha256((version + command.replace(str(ROOT), "")).encode())
    for path in own_inputs(source):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def main() -> int:
    build, cache = Path(sys.argv[1]), Path(sys.argv[2])
    cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output(["clang-tidy", "--version"], text=True)
    entries: list[dict[str, str]] = json.loads((build / "compile_commands.json").read_text())

    entries = [entry for entry in entries if Path(entry["file"]).is_relative_to(ROOT)]

    def check(entry: dict[str, str]) -> bool:
        stamp = cache / fingerprint(Path(entry["file"]), entry["command"], version)
        if stamp.exists():
            return True
        command = ["clang-tidy", "--quiet", "-p", str(build), entry["file"]]
        if Path(entry["directory"], entry["file"]).is_relative_to(build.resolve() / "tests"):
            command.append(f"--config-file={ROOT}/tests/.clang-tidy")  # a group stands elsewhere
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
            return False
        stamp.touch()
        return True

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(check, entries)).count(False)
    print(f"clang-tidy: {len(entries)} units, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
