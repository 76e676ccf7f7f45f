import json

from visitor import FIXTURES, Visitor, desktop

REFUSE_DOWNLOADS = "HTMLAnchorElement.prototype.click = () => {};"


def close_tab(visitor):
    """Gives a new tab of the same browser."""
    visitor.page.goto("about:blank")
    return Visitor(visitor.page.context)


def test_a_lecture_outlasts_its_tab(visit):
    visitor = visit()
    visitor.press("i", "2", "i")
    other = close_tab(visitor)
    other.click("file")
    other.sees("A lecture of 2 slides")
    row = other.text().partition("A lecture of")[0].count("kept automatically") + 1
    other.click(f"recent {row}")
    other.place("slide 2")


def test_an_opened_lecture_and_an_edit_of_its_slide_survive_a_reload(visit):
    visitor = visit()
    visitor.drop(FIXTURES / "version-1-lecture.json")
    visitor.place("slide 2")
    visitor.reload()
    visitor.sees("Your lecture is back")
    visitor.click("slide 2")
    visitor.press("r")
    visitor.reload()
    visitor.click("slide 2")
    assert (visitor.document()["model"], visitor.order()) == ("bundled", [2, 1, 5, 4, 3])
    visitor.click("lecture menu", "close lecture", "answer discard")
    visitor.reload()
    assert "slide 1" not in visitor.inside("controls()")


def test_work_stays_when_its_download_is_refused(visit):
    visitor = visit(before=REFUSE_DOWNLOADS)
    visitor.type_sentence("my own words")
    visitor.click("file", "save")
    visitor.sees("figure.permlens")
    visitor.press("i", "Control+s")
    visitor.click("save lecture")
    visitor.sees("lecture.json")
    visitor.reload()
    visitor.place("slide 1")
    assert visitor.document()["input"]["text"] == "my own words"
    visitor.drop(FIXTURES / "version-1.permlens")
    visitor.sees("Opened")
    visitor.click("file")
    visitor.sees("my own words")


def test_new_tabs_do_not_push_out_the_work_of_closed_ones(visit):
    visitor = visit()
    for words in ("my first words", "my second words"):
        visitor.type_sentence(words)
        visitor = close_tab(visitor)
    for key in "rl":
        visitor.press(key)
        visitor = close_tab(visitor)
    visitor.click("file")
    for order in ("2→1→5→4→3", "1→2→3→4→5"):
        visitor.sees(order)
    visitor.click("recent 4")
    visitor.wait_until(lambda: visitor.document()["input"]["text"] == "my first words")


def test_what_the_page_of_0_2_0_stored_opens_with_its_own_model(visit):
    text = (FIXTURES / "version-1.permlens").read_text()
    key = "permlens /state/last session.permlens"
    visitor = visit(before=f"localStorage.setItem({json.dumps(key)}, {json.dumps(text)})")
    visitor.click("file", "recent 1")
    visitor.wait_until(lambda: visitor.document()["model"] == "bundled")
    expected = json.loads(desktop("attend", FIXTURES / "version-1.permlens", "--json"))
    assert visitor.attend()["ids"] == expected["ids"]
    assert abs(visitor.attend()["log_prob"] - expected["log_prob"]) < 1e-3


def test_an_exported_lecture_holds_no_private_path(visit, tmp_path):
    desktop("export", "--model", FIXTURES / "xlnet", "--ids", "5,9", "-o", tmp_path / "a.permlens")
    step = {"document": json.loads((tmp_path / "a.permlens").read_text())}
    (tmp_path / "talk.json").write_text(json.dumps({"lesson_format": 1, "steps": [step]}))
    desktop("export", "--lesson", tmp_path / "talk.json", "-o", tmp_path / "talk.html")
    assert str(FIXTURES) not in (tmp_path / "talk.html").read_text()
    visitor = visit((tmp_path / "talk.html").as_uri())
    visitor.press("Escape")
    visitor.open_model(FIXTURES / "xlnet")
    visitor.wait_until(lambda: visitor.document()["model"] == "/models/xlnet")
    assert visitor.attend()["ids"] == [5, 9]


def test_files_that_were_only_opened_push_no_work_out(visit, tmp_path):
    visitor = visit()
    visitor.type_sentence("my own words")
    visitor = close_tab(visitor)
    for length in "12345":
        desktop("export", "--length", length, "-o", tmp_path / f"{length}.permlens")
        visitor.drop(tmp_path / f"{length}.permlens")
        visitor.sees(f"Opened {length}.permlens")
        visitor.inside("keepNow()")
    visitor.click("file")
    visitor.sees("my own words")


def test_leaving_needs_no_warning_once_a_saved_slide_holds_the_words(visit, tmp_path):
    visitor = visit()
    visitor.type_sentence("my own words")
    visitor.press("i")
    visitor.place("save lecture")
    assert visitor.inside("hasUnsavedWork()")
    visitor.download("save lecture", tmp_path)
    visitor.wait_until(lambda: not visitor.inside("hasUnsavedWork()"), 10)
