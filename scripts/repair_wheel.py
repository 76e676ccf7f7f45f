"""Usage: repair_wheel.py WHEEL FOLDER. Copies the libraries that a wheel needs into it.

It adds the notice of each Debian package that the wheel then carries a part of.
"""

import json
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from auditwheel import policy
from auditwheel.libc import Libc
from auditwheel.main import main as auditwheel
from auditwheel.wheeltools import InWheel

# manylinux counts on these, but a server or a container may lack them.
NOT_EVERYWHERE = re.compile(r"lib(glib|gobject|gthread|X|ICE|SM|GL|expat)")
# What is compiled in, and the fonts.
BUILT_IN = ["libcli11-dev", "nlohmann-json3-dev", "libglm-dev", "libhwy-dev", "libfmt-dev"]
FONTS = ["fonts-inter", "fonts-noto-core", "fonts-noto-cjk"]


def narrow_policies(folder: Path) -> None:
    policies = json.loads(policy._POLICY_JSON_MAP[Libc.GLIBC].read_text())
    for each in policies:
        each["lib_whitelist"] = [n for n in each["lib_whitelist"] if not NOT_EVERYWHERE.match(n)]
    (folder / "policy.json").write_text(json.dumps(policies))
    policy._POLICY_JSON_MAP[Libc.GLIBC] = folder / "policy.json"


def carried_packages(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        names = [Path(name).name for name in archive.namelist() if ".libs/lib" in name]
    patterns = ["*-linux-gnu/" + re.sub(r"-[0-9a-f]{8}\.", ".", name) for name in names]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    found = {line.split(":")[0] for line in owners.splitlines() if ":i386" not in line}
    return sorted({name for name in found if not name.endswith("-dev")} | {*BUILT_IN, *FONTS})


def notices(packages: list[str]) -> dict[str, str]:
    """By file name. Debian's notices refer to the common licences, so those come too."""
    fields = "${Package} ${source:Package} ${source:Version}\n"
    versions = subprocess.check_output(["dpkg-query", "-W", "-f", fields, *packages], text=True)
    texts = {
        "SOURCES": "Each Debian package, and the source package it is built from:\n" + versions
    }
    for name in packages:
        texts[name] = Path("/usr/share/doc", name, "copyright").read_text(errors="replace")
    for file in Path("/usr/share/common-licenses").iterdir():
        texts[file.name] = file.read_text()
    nanobind = next(Path(sys.prefix).glob("lib/*/site-packages/nanobind-*.dist-info/**/LICENSE*"))
    return {**texts, "nanobind": nanobind.read_text()}


def main() -> int:
    wheel, folder = sys.argv[1], Path(sys.argv[2]).resolve()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        narrow_policies(scratch)
        sys.argv[1:] = ["repair", "--wheel-dir", name, wheel]
        if status := auditwheel():
            return int(status)
        repaired = next(scratch.glob("*.whl"))
        texts = notices(carried_packages(repaired))
        folder.mkdir(exist_ok=True)
        with InWheel(repaired, folder / repaired.name) as unpacked:
            place = next(Path(unpacked).glob("*.dist-info")) / "licenses/carried"
            place.mkdir(parents=True)
            for file, text in texts.items():
                (place / file).write_text(text)
    print(folder / repaired.name)
    return 0


if __name__ == "__main__":
    sys.exit(main())
