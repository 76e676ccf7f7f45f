"""Usage: pack_page.py PROGRAM.js FONT_FOLDER OUTPUT.html NAME=LICENCE_FILE...

Puts the compiled program, its assets, the font and all notices into one HTML file.
"""

import base64
import gzip
import html
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "app/web/page"
MOST_BYTES = 18_000_000


def packed(name: str, file: Path) -> str:
    data = file.read_bytes()
    if file.suffix == ".safetensors":
        # The weights' high bytes are much alike, and compress only when they stand together.
        data = data[0::2] + data[1::2]
    text = base64.b64encode(gzip.compress(data, mtime=0)).decode()
    return f'<script type="text/plain" data-file="{html.escape(name)}">{text}</script>'


def notices(given: list[str]) -> str:
    files = {
        "permlens": ROOT / "LICENSE",
        "WordNet, which the English models learned from": ROOT / "assets/model/WORDNET-LICENSE",
        "Tatoeba and Common Voice, for the English model": ROOT / "assets/model-en/DATA-CREDIT",
        "Tatoeba, for the Chinese model": ROOT / "assets/model-zh/TATOEBA-CREDIT",
    }
    for entry in given:
        name, _, file = entry.partition("=")
        files[name] = Path(file)
    return "\n".join(
        f"<details><summary>{html.escape(name)}</summary>"
        f"<pre>{html.escape(file.read_text(encoding='utf-8'))}</pre></details>"
        for name, file in files.items()
    )


def main() -> int:
    program, fonts, output = (Path(word) for word in sys.argv[1:4])
    files = {"program": program.with_suffix(".wasm")}
    for weight, face in {400: "Regular", 500: "Medium", 600: "SemiBold"}.items():
        files[f"font {weight}"] = fonts / f"Inter-{face}.otf"
    for folder in ("model", "model-en", "model-zh", "lessons"):
        for file in sorted((ROOT / "assets" / folder).iterdir()):
            files[f"/assets/{folder}/{file.name}"] = file

    # The scripts share one scope, and main.js starts the work.
    scripts = sorted(PAGE.glob("*.js"), key=lambda file: (file.name == "main.js", file.name))
    code = "\n".join(file.read_text(encoding="utf-8") for file in [program, *scripts])
    parts = {
        "<!-- style -->": f"<style>\n{(PAGE / 'page.css').read_text(encoding='utf-8')}</style>",
        "<!-- notices -->": notices(sys.argv[4:]),
        "<!-- files -->": "\n".join(packed(name, file) for name, file in files.items()),
        "<!-- code -->": f"<script>\n(() => {{\n{code}\n}})();\n</script>",
    }
    page = (PAGE / "page.html").read_text(encoding="utf-8")
    for mark, part in parts.items():
        page = page.replace(mark, part)
    data = page.encode()
    if len(data) > MOST_BYTES:
        print(f"The page has {len(data)} bytes, and may have {MOST_BYTES}.", file=sys.stderr)
        return 1
    output.write_bytes(data)
    return 0


if __name__ == "__main__":
    sys.exit(main())
