import json

import pytest
from visitor import FIGURES, desktop, largest_difference

SENTENCES = {"zh-CN": "纽约是一座城市", "zh-HK": "紐約是一座城市"}


@pytest.mark.parametrize(("locale", "stream"), [("zh-CN", "查询流"), ("zh-HK", "查詢流")])
def test_it_follows_the_browsers_language(visit, locale, stream):
    visitor = visit(locale=locale)
    assert stream in visitor.text()
    assert visitor.page.evaluate("document.documentElement.lang").startswith("zh-")
    expected = desktop(
        *("attend", "--json", "--model", "bundled-zh", "--order", "3,4,5,6,7,1,2"),
        *("--text", SENTENCES[locale]),
    )
    assert largest_difference(visitor.attend(), json.loads(expected)) < 1e-4
    visitor.type_sentence("我在北京")
    for figure in FIGURES:
        visitor.click(f"tab {figure}")
        visitor.settle()
        assert "the " not in visitor.text()


def test_the_switch_acts_at_once_and_survives_a_reload(visit):
    visitor = visit()
    visitor.type_sentence("a small town")
    visitor.click("language", "language zh-TW")
    visitor.sees("打亂")
    visitor.settle()
    visitor.reload()
    assert "打亂" in visitor.text()
    assert visitor.document()["input"]["text"] == "a small town"


def test_composed_chinese_switches_the_model_as_one_undo_step(visit):
    visitor = visit()
    visitor.press("Control+l")
    for syllables, characters in [("niu yue", "纽约"), ("shi cheng shi", "是城市"), (",", "，")]:
        visitor.devtools.send(
            "Input.imeSetComposition", {"text": syllables, "selectionStart": 1, "selectionEnd": 1}
        )
        visitor.devtools.send("Input.insertText", {"text": characters})
    visitor.press("Enter")
    document = visitor.document()
    assert (document["model"], document["input"]["text"]) == ("bundled-zh", "纽约是城市，")
    assert {token["kind"] for token in document["tokens"]} == {"ordinary"}
    visitor.press("Control+z")
    assert visitor.document()["model"] == "bundled-en"


def test_an_exported_page_holds_the_chinese_model_and_its_language(visit, tmp_path):
    file = tmp_path / "lecture.html"
    desktop("export", "--model", "bundled-zh", "--language", "zh-TW", "-o", file)
    visitor = visit(file.as_uri())
    assert "查詢流" in visitor.text()
    assert visitor.attend()["labels"] == list("紐約是一座城市")


def test_a_figure_takes_its_languages_fonts(visit, tmp_path):
    visitor = visit()
    visitor.click("export", "export language zh-TW", "format svg")
    svg = visitor.download("save figure", tmp_path).read_text(encoding="utf-8")
    assert "查詢流" in svg
    assert "CJK TC" in svg
    assert "CJK SC" not in svg
