import json
import subprocess
import zipfile
from xml.etree import ElementTree

import pptx
from visitor import desktop

AWKWARD = '</script><a:t> & ]]> "q" \x0b'
SVG_BLIP = "{http://schemas.microsoft.com/office/drawing/2016/SVG/main}svgBlip"


def lecture_file(folder):
    file = folder / "talk.json"
    steps = [
        {
            "title": {"en": AWKWARD, "zh": "标题"},
            "text": {"en": "A caption", "zh": "一句说明"},
            "notes": "For me alone",
            "conceal": "prediction",
            "setup": {"order": "3,4,5,1,2", "view": {"figure": "attention"}},
        },
        {"title": "Second", "setup": {"order": "reverse"}},
    ]
    file.write_text(json.dumps({"steps": steps}))
    return file


def slides_of(file):
    """As python-pptx reads them. Each must have its figure as SVG and as PNG."""
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if not name.endswith(".png"):
                ElementTree.fromstring(archive.read(name))
                assert b"rgba(" not in archive.read(name), "PowerPoint would draw it black"
        assert "ppt/presProps.xml" in archive.namelist()
    presentation = pptx.Presentation(file)
    assert (presentation.slide_width.pt, presentation.slide_height.pt) == (960, 540)
    for slide in presentation.slides:
        (picture,) = [shape for shape in slide.shapes if not shape.is_placeholder]
        assert picture.image.content_type == "image/png"
        (link,) = next(picture.element.iter(SVG_BLIP)).attrib.values()
        assert b"<svg" in slide.part.related_part(link).blob
        width, height = picture.image.size
        assert abs(width / height - picture.width / picture.height) < 0.02
    return list(presentation.slides)


def test_powerpoint_has_real_text(tmp_path):
    file = tmp_path / "talk.pptx"
    desktop("export", "--lesson", lecture_file(tmp_path), "--language", "en+zh-CN", "-o", file)
    asked, _revealed, second = slides_of(file)
    assert asked.shapes.title.text == AWKWARD.replace("\x0b", " ") + " · 标题"
    assert asked.placeholders[1].text == "A caption\n一句说明"
    assert asked.notes_slide.notes_text_frame.text == "For me alone"
    assert second.shapes.title.text == "Second"


def test_students_click_through_an_exported_lecture(visit, tmp_path):
    page = tmp_path / "talk.html"
    desktop("export", "--lesson", lecture_file(tmp_path), "-o", page)
    assert "For me alone" not in page.read_text()
    visitor = visit(page.as_uri())
    visitor.sees("A caption")
    assert "48.5%" not in visitor.text()
    visitor.click("presenter next")
    visitor.sees("48.5%")
    visitor.press("PageDown")
    visitor.sees("Second")
    assert visitor.order() == [5, 4, 3, 2, 1]
    visitor.press("Escape")
    visitor.place("lesson next")


def test_a_lecture_is_made_kept_and_exported_in_the_page(visit, tmp_path):
    visitor = visit()
    visitor.press("i", "2", "i", "e")
    visitor.wait_until(lambda: visitor.page.evaluate("document.activeElement.tagName") == "INPUT")
    visitor.page.keyboard.insert_text("两条流")
    visitor.press("Tab")
    visitor.page.keyboard.insert_text("Why?")
    visitor.press("Escape")
    visitor.reload()
    visitor.sees("Your unsaved lecture is back")
    saved = visitor.download("save lecture", tmp_path)
    step = json.loads(saved.read_text())["steps"][1]
    assert (step["title"], step["text"]) == ({"en": "两条流"}, {"en": "Why?"})
    desktop("export", "--lesson", saved, "-o", tmp_path / "talk.pdf")
    assert "两条流" in subprocess.check_output(["pdftotext", tmp_path / "talk.pdf", "-"], text=True)

    visitor.click("export lecture", "format pptx")
    slides = slides_of(visitor.download("save figure", tmp_path))
    assert [slide.shapes.title.text for slide in slides] == ["Grids", "两条流"]


def test_a_pasted_list_keeps_its_lines_in_a_caption(visit):
    visitor = visit()
    visitor.press("i", "e")
    visitor.click("slide caption en")
    visitor.page.evaluate(
        """() => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "- one\\r\\n- two");
          dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }"""
    )
    visitor.press("Enter")
    visitor.page.keyboard.insert_text("- three")
    visitor.click("words alone", "close dialog")
    visitor.press("F5")
    visitor.wait_until(lambda: "- one\n- two\n- three" in visitor.inside("textOnScreen()"))
    assert "York" not in visitor.text()
