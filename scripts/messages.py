"""Usage: messages.py OUTPUT.pot [FILE.po...]. Extracts and checks every message.

A message must name exactly the arguments that its call gives, and so must its translation. No
translation may be missing.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEYWORDS = ["tr", "fail", "tr_plural:1,2", "tr_context:1c,2"]
STRING = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(rf"//[^\n]*|{STRING}|'(?:[^'\\\n]|\\.)'|\w+|\S")
NAME = re.compile(r"(?<!_)\{([a-z_]+)\}")  # "_{…}" is a subscript


def calls(source: str) -> Iterator[tuple[str, list[list[str]]]]:
    """Each call of a keyword, with the tokens of each of its arguments."""
    tokens = [token for token in TOKEN.findall(source) if not token.startswith("//")]
    for start, token in enumerate(tokens[:-1]):
        if token not in {word.split(":")[0] for word in KEYWORDS} or tokens[start + 1] != "(":
            continue
        arguments: list[list[str]] = [[]]
        depth = 0
        for inner in tokens[start + 2 :]:
            depth += (inner in "({[") - (inner in ")}]")
            if depth < 0:
                break
            if inner == "," and depth == 0:
                arguments.append([])
            else:
                arguments[-1].append(inner)
        if arguments[0] and arguments[0][0].startswith('"'):
            yield token, arguments


def given_names(tokens: list[str]) -> set[str]:
    """The names in {{"name", value}, …}."""
    names = set()
    depth = 0
    for before, token in zip(["", *tokens], tokens, strict=False):
        if before == "{" and depth == 2 and token.startswith('"'):
            names.add(token.strip('"'))
        depth += (token in "({[") - (token in ")}]")
    return names


def source_faults(file: Path) -> Iterator[str]:
    for keyword, arguments in calls(file.read_text(encoding="utf-8")):
        texts = arguments[: 1 if keyword in ("tr", "fail") else 2]
        text = " ".join("".join(token[1:-1] for token in part) for part in texts)
        rest = arguments[len(texts) + (keyword == "tr_plural") :]
        if rest and rest[0][0] != "{":
            continue  # a list that was made elsewhere
        given = given_names(rest[0]) if rest else set()
        used = set(NAME.findall(text)) - ({"count"} if keyword == "tr_plural" else set())
        if used != given or "{}" in text:
            yield f"{file}: {text!r} names {sorted(used)}, but is given {sorted(given)}"


def translation_faults(file: Path, template: Path) -> Iterator[str]:
    merged = subprocess.check_output(
        ["msgmerge", "--quiet", "--no-wrap", "--no-fuzzy-matching", file, template],
        encoding="utf-8",
    )
    for entry in merged.split("\n\n")[1:]:
        english, *forms = entry[entry.index("msgid") :].split("\nmsgstr")
        # A form for one thing may say "a" in place of the count.
        optional = {"count"} if len(forms) > 1 else set()
        wanted = set(NAME.findall(english)) | optional
        if "#~" in entry:
            yield f"{file}: no message is left for\n{entry}"
        elif "#, fuzzy" in entry or not all(re.search(r'"[^"\n]', form) for form in forms):
            yield f"{file}: a translation is missing in\n{entry}"
        elif any(set(NAME.findall(form)) | optional != wanted for form in forms):
            yield f"{file}: the arguments differ in\n{entry}"


def main() -> int:
    template = Path(sys.argv[1]).resolve()
    files = sorted(file for top in ("core", "app") for file in (ROOT / top).rglob("*.[ch]pp"))
    subprocess.run(
        [
            "xgettext",
            "--language=C++",
            "--from-code=UTF-8",
            "--package-name=permlens",
            "--add-comments=Translators",
            "--keyword=",
            *(f"--keyword={keyword}" for keyword in KEYWORDS),
            f"--output={template}",
            *(file.relative_to(ROOT) for file in files),
        ],
        cwd=ROOT,
        check=True,
    )
    faults = [fault for file in files for fault in source_faults(file)]
    given = [Path(name) for name in sys.argv[2:]]
    for file in given or sorted((ROOT / "assets/translations").glob("*.po")):
        faults += translation_faults(file, template)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
