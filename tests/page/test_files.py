import json
import struct
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat
from visitor import FIXTURES, PAGE, Visitor, desktop

AWKWARD = "</script><!-- <img src=x onerror=alert(1)> & ]]> \\ \u2028"
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


def test_the_page_is_small_and_carries_its_notices(visit):
    assert PAGE.stat().st_size < 18e6
    visitor = visit()
    visitor.click("help", "notices")
    names = visitor.page.get_by_role("dialog", name="Licences").inner_text()
    for name in ("imgui", "sentencepiece", "Inter", "WordNet", "Common Voice", "Emscripten"):
        assert name in names


def test_a_document_is_opened_and_saved(visit, tmp_path):
    visitor = visit()
    visitor.click("file")
    visitor.choose("open", FIXTURES / "version-1.permlens")
    visitor.sees("Opened version-1.permlens")
    visitor.click("reverse", "file")
    file = visitor.download("save", tmp_path)
    assert file.name == "version-1.permlens"
    assert json.loads(desktop("masks", file, "--json"))["order"] == [2, 1, 5, 4, 3]


def test_work_survives_a_reload_and_stays_in_its_tab(visit):
    visitor = visit()
    visitor.type_sentence("my own words")
    visitor.press("r", "2", "d")
    before = visitor.document()
    for _ in range(2):
        visitor.reload()
        assert visitor.document() == before
    assert sum(visitor.picture().getpixel((3, 400))) < 100

    other = Visitor(visitor.page.context)
    assert other.document()["input"]["text"] == "New York is a city"
    other.click("file", "recent 1")
    other.wait_until(lambda: other.document() == before)


def test_without_storage_it_says_so_and_works(visit):
    visitor = visit(before=NO_STORAGE)
    visitor.sees("a reload would lose your work")
    visitor.press("r")
    assert visitor.order() == [2, 1, 5, 4, 3]


def test_a_hosted_page_copies_a_link_to_its_state(visit, hosted_url):
    visitor = visit(hosted_url, permissions=["clipboard-read"])
    visitor.type_sentence(AWKWARD)
    visitor.press("r", "5")
    visitor.click("file", "copy link")
    link = visitor.page.evaluate("navigator.clipboard.readText()")
    assert visit(link).document() == visitor.document()
    visit(link[:-20]).sees("The link is cut short")


def test_users_text_stays_text_in_an_exported_page(visit, tmp_path):
    desktop("export", "--text", AWKWARD, "--title", AWKWARD, "-o", tmp_path / "a.html")
    visitor = visit((tmp_path / "a.html").as_uri())
    assert visitor.document()["input"]["text"] == AWKWARD

    # The page can export itself too, and its own state then gives way.
    visitor.press("r")
    visitor.click("export", "format html")
    again = visitor.download("save figure", tmp_path)
    assert visit(again.as_uri()).document() == visitor.document()


@pytest.mark.parametrize("figure", ["attention", "compare"])
def test_a_png_looks_like_the_desktops(visit, tmp_path, figure):
    visitor = visit()
    visitor.click(f"tab {figure}", "export")
    ours = Image.open(visitor.download("save figure", tmp_path)).convert("L")
    (tmp_path / "a.permlens").write_text(json.dumps(visitor.document()))
    desktop("export", tmp_path / "a.permlens", "-o", tmp_path / "desktop.png")
    theirs = Image.open(tmp_path / "desktop.png").convert("L")
    assert ours.size == theirs.size
    blur = ImageFilter.BoxBlur(4)
    assert ImageStat.Stat(ImageChops.difference(ours.filter(blur), theirs.filter(blur))).mean[0] < 1


def test_svg_and_gif_are_downloads_and_pdf_is_a_clean_print(visit, tmp_path):
    visitor = visit(before="window.print = () => { window.hasPrinted = true; };")
    visitor.click("export", "title")
    visitor.page.keyboard.insert_text(AWKWARD)
    visitor.click("format svg")
    drawing = ElementTree.parse(visitor.download("save figure", tmp_path))
    assert "</script><!-- <img" in "".join(drawing.getroot().itertext())

    visitor.click("show attention", "export", "frames steps", "format gif")
    assert Image.open(visitor.download("save figure", tmp_path)).n_frames == 5

    visitor.click("export", "format pdf", "save figure")
    visitor.wait_until(lambda: visitor.page.evaluate("window.hasPrinted"))
    visitor.page.pdf(path=tmp_path / "a.pdf", prefer_css_page_size=True)
    pages = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True).split("\f")[
        :-1
    ]
    assert len(pages) == 5
    assert "Predicting “York”" in pages[4]
    assert "permlens" not in "".join(pages)


def test_a_card_is_saved_alone_as_on_the_desktop(visit, tmp_path):
    visitor = visit()
    visitor.click("save panel query")
    drawing = ElementTree.parse(visitor.download("save figure", tmp_path)).getroot()
    words = "".join(drawing.itertext())
    assert "Query stream" in words
    assert "Content stream" not in words

    visitor.click("save panel query", "format tex")
    code = visitor.download("save figure", tmp_path).read_text()
    state = ["--order", "3,4,5,1,2", "--row", "2", "--panels", "query", "--width", "8.5cm"]
    desktop("export", *state, "-o", tmp_path / "desktop.tex")
    assert code == (tmp_path / "desktop.tex").read_text()


def test_any_models_attention_opens_on_a_phone(visit, tmp_path):
    header = b"{'descr': '<f4', 'fortran_order': False, 'shape': (1, 1, 2, 2), }".ljust(118)
    weights = struct.pack("<4f", 1, 0, 0.125, 0.875)
    (tmp_path / "weights.npy").write_bytes(b"\x93NUMPY\1\0\x76\0" + header + weights)
    (tmp_path / "tokens.txt").write_text("Red\nĠowl\n", "utf-8")
    visitor = visit(viewport={"width": 390, "height": 1400})
    for name, words in (("weights.npy", "87.5%"), ("tokens.txt", "What “owl” reads most")):
        visitor.click("model")
        visitor.choose("open attention", tmp_path / name)
        visitor.sees(words)
    visitor.settle()
    visitor.reload()
    visitor.sees("What “owl” reads most")
