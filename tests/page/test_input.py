import json
import zipfile

import pytest
from PIL import ImageChops
from visitor import PAGE, ROOT, Visitor, desktop, largest_difference, launch

TABLET = {"viewport": {"width": 1180, "height": 820}, "device_scale_factor": 2, "has_touch": True}


def test_a_finger_drags_a_chip_and_taps_a_button(visit):
    visitor = visit(**TABLET)
    (x, y), (goal, _) = visitor.place("chip 2"), visitor.place("chip 5")
    visitor.touch("touchStart", (x, y))
    for share in (0.3, 0.6, 1):
        visitor.touch("touchMove", (x + (goal - x) * share, y))
    visitor.touch("touchEnd")
    assert visitor.order() == [3, 4, 2, 5, 1]
    visitor.page.touchscreen.tap(*visitor.place("reverse"))
    assert visitor.order() == [1, 5, 2, 4, 3]

    # A touch that the system takes away moves nothing.
    visitor.page.wait_for_timeout(600)
    visitor.touch("touchStart", visitor.place("chip 3"))
    visitor.touch("touchMove", visitor.place("chip 1"))
    visitor.touch("touchCancel")
    assert visitor.order() == [1, 5, 2, 4, 3]


def test_a_finger_ties_two_tokens_on_a_phone(visit):
    visitor = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    (x, y), goal = visitor.place("chip 2"), visitor.place("chip 1")
    visitor.touch("touchStart", (x, y))
    for point in ((x - 15, y), (x - 20, y - 70), goal):
        visitor.touch("touchMove", point)
    visitor.touch("touchEnd")
    visitor.sees("Likeliest at once")
    expected = json.loads(desktop("attend", "--order", "3,4,5,1+2", "--json"))
    assert visitor.attend()["groups"] == expected["groups"] == [[3], [4], [5], [1, 2]]
    assert largest_difference(visitor.attend()["log_prob"], expected["log_prob"]) < 1e-4


def test_two_fingers_and_the_wheel_zoom(visit):
    visitor = visit(**TABLET)
    visitor.type_sentence("the city is in the north " * 5)
    visitor.settle()
    x, y = visitor.place("content grid")
    visitor.touch("touchStart", (x - 20, y), (x + 20, y))
    for spread in (30, 40):
        visitor.touch("touchMove", (x - spread, y), (x + spread, y))
    visitor.touch("touchEnd")
    view = visitor.document()["view"]
    assert view["zoom"] == pytest.approx(2, rel=0.1)
    assert view["column"] is None
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.wheel(0, 200)
    visitor.wait_until(lambda: visitor.document()["view"]["zoom"] < view["zoom"])


def test_an_input_method_types_into_a_real_field(visit):
    visitor = visit()
    visitor.press("Control+l")
    assert visitor.page.evaluate("document.activeElement.value") == "New York is a city"
    visitor.devtools.send(
        "Input.imeSetComposition", {"text": "mao", "selectionStart": 3, "selectionEnd": 3}
    )
    assert visitor.document()["input"]["text"] == "New York is a city"
    visitor.devtools.send("Input.insertText", {"text": "猫"})
    visitor.page.keyboard.type(" sr")  # no shortcuts here
    visitor.press("Backspace", "Enter")
    assert visitor.document()["input"]["text"] == "猫 s"
    assert visitor.page.locator("#field").is_hidden()
    visitor.press("Control+z")
    assert visitor.document()["input"]["text"] == "New York is a city"


def test_keys_work_and_a_screen_reader_hears_of_it(visit):
    visitor = visit()
    region = visitor.page.get_by_role("status")
    visitor.wait_until(lambda: "It cannot see “York”" in region.text_content())
    visitor.press("Shift+ArrowLeft", "ArrowDown", "h", "o", "4", "F2")
    visitor.page.keyboard.type("5 4 3 1 2")
    visitor.press("Enter", "n")
    document = visitor.document()
    assert document["plan"]["order"] == [5, 4, 3, 2, 1]
    assert [document["view"][key] for key in ("layer", "head", "sorted", "figure")] == [
        4,
        1,
        True,
        "heads",
    ]
    visitor.press("Tab", "Tab")
    visitor.wait_until(lambda: visitor.page.locator(":focus").all_text_contents() == ["Undo"])
    visitor.press("Escape", "d")
    assert sum(visitor.picture().getpixel((3, 400))) < 100
    visitor.press("F5")
    visitor.wait_until(lambda: "export" not in visitor.inside("controls()"))
    visitor.press("Escape")
    visitor.place("export")


def test_a_mask_is_pasted_copied_and_dropped(visit, tmp_path):
    visitor = visit()
    visitor.press("l", "Control+c", "r", "Control+v")
    visitor.sees("This is the mask of order 1,2,3,4,5")
    (tmp_path / "掩码.csv").write_bytes("10000/01000/00100/00010/00001\r\n".encode("utf-16"))
    visitor.drop(tmp_path / "掩码.csv")
    visitor.sees("This mask leaks")


def test_a_mask_of_another_family_is_recognized_and_mended(visit, tmp_path):
    visitor = visit()
    (tmp_path / "mask.txt").write_text("1100/1110/1111/1111")
    visitor.drop(tmp_path / "mask.txt")
    visitor.sees("Unclear so far")
    visitor.click("mend 2")
    visitor.sees("This mask leaks")
    visitor.click("mend 2")
    visitor.sees("form a chain")
    visitor.click("family example", "family", "family mpnet", "example mistake")
    visitor.sees("The rows of the masks see the targets")


def test_a_long_zipped_mask_is_checked_against_a_rule(visit, tmp_path):
    size = 2000
    header = f"{{'descr': '|b1', 'fortran_order': False, 'shape': ({size}, {size}), }}".encode()
    rows = b"".join(b"\1" * (row + 1) + b"\0" * (size - row - 1) for row in range(size))
    with zipfile.ZipFile(tmp_path / "mask.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mask.npy", b"\x93NUMPY\1\0" + bytes([len(header), 0]) + header + rows)
    visitor = visit()
    visitor.drop(tmp_path / "mask.npz")
    visitor.sees("All 2000 × 2000")
    visitor.click("rules", "rule documents")
    visitor.sees("Unclear so far")
    visitor.click("mask documents")
    visitor.page.keyboard.type("1000,1000")
    visitor.press("Enter")
    visitor.sees("Hide rows 1001–2000 × columns 1–1000")


def test_every_lesson_can_be_taken(visit):
    visitor = visit(locale="zh-CN")
    visitor.sees("学习")
    visitor.click("learn", "lesson 1")
    lessons = [json.loads(file.read_text())["steps"] for file in ROOT.glob("assets/lessons/*")]
    # A step that conceals something takes a click to reveal it, unless it responds by itself.
    asks = [("conceal" in step and "guide" not in step) for steps in lessons for step in steps]
    for _ in range(len(asks) + sum(asks)):
        visitor.place("lesson next")
        assert visitor.attend()["predictions"]
        visitor.click("lesson next")
    assert "lesson next" not in visitor.inside("controls()")


@pytest.mark.parametrize("density", [1, 1.5, 2])
def test_it_fills_the_window_with_the_devices_pixels(visit, density):
    visitor = visit(device_scale_factor=density)
    visitor.page.set_viewport_size({"width": 1100, "height": 700})
    size = "[document.querySelector('canvas').width, document.querySelector('canvas').height]"
    visitor.wait_until(lambda: visitor.page.evaluate(size) == [1100 * density, 700 * density])
    visitor.click("reverse")
    assert visitor.order() == [2, 1, 5, 4, 3]


def test_it_rests_when_idle(visit):
    visitor = visit()
    visitor.press("r")

    def rests():
        before = visitor.page.evaluate("permlens.internal.loop.frameCount")
        visitor.page.wait_for_timeout(1500)
        return visitor.page.evaluate("permlens.internal.loop.frameCount") == before

    assert any(rests() for _ in range(10))


def test_it_survives_a_lost_context(visit):
    visitor = visit()
    before = visitor.picture()
    visitor.page.evaluate("""async () => {
        const canvas = document.querySelector("canvas");
        const lever = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const next = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
        lever.loseContext();
        await next("webglcontextlost");
        await permlens.document();
        setTimeout(() => lever.restoreContext());
        await next("webglcontextrestored");
    }""")
    visitor.settle()
    assert len(before.getcolors(100000)) > 200
    # A glyph at another place in the texture may be sampled a shade differently.
    assert ImageChops.difference(before, visitor.picture()).convert("L").getextrema()[1] <= 4


def test_without_webgl_2_it_says_so(playwright):
    browser = launch(playwright, "--disable-webgl2")
    visitor = Visitor(browser.new_context(), waits=False)
    assert "needs WebGL 2" in visitor.page.get_by_role("alert").inner_text()
    browser.close()


def test_digits_keep_their_row_and_punctuation_follows_the_layout(visit):
    visitor = visit()

    def press(key, code):
        visitor.devtools.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code}
        )
        return visitor.document()["view"]["figure"]

    assert press("-", "Digit6") == "compare"  # AZERTY
    assert press(",", "KeyM") == "compare"
    assert press("m", "Semicolon") == "masks"


def test_a_phones_field_has_type_that_needs_no_zoom(visit):
    visitor = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    visitor.press("Control+l")
    size = visitor.page.evaluate("getComputedStyle(document.activeElement).fontSize")
    assert float(size.removesuffix("px")) >= 16


def test_a_mac_is_told_its_own_keys(visit):
    visitor = visit(user_agent="Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)")
    visitor.click("file")
    visitor.sees("⌘ O")
    assert "Ctrl" not in visitor.text()


def test_it_starts_in_a_language_that_is_none(visit):
    visitor = visit(before="Object.defineProperty(navigator, 'language', { value: 'C' });")
    visitor.sees("Query stream")


def test_a_frame_takes_the_keys_and_the_wheel_only_after_a_click(browser, tmp_path):
    outer = tmp_path / "notebook.html"
    frame = f'<iframe src="{PAGE.as_uri()}" width="1000" height="600"></iframe>'
    outer.write_text(f'<input autofocus>{frame}<div style="height: 3000px"></div>')
    page = browser.new_page()
    page.goto(outer.as_uri())
    inner = page.frames[1]
    inner.evaluate("permlens.ready")

    def order():
        return json.loads(inner.evaluate("permlens.document()"))["plan"]["order"]

    page.keyboard.press("r")
    assert (page.input_value("input"), order()) == ("r", [3, 4, 5, 1, 2])
    page.mouse.move(600, 590)
    page.mouse.wheel(0, 40)
    page.wait_for_function("scrollY > 0")
    page.mouse.click(page.locator("iframe").bounding_box()["x"] + 5, 300)
    page.keyboard.press("r")
    assert (page.input_value("input"), order()) == ("r", [2, 1, 5, 4, 3])
    page.close()
