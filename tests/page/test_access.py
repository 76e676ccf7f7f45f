"""The page as a screen reader, a keyboard and a phone meet it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "device_scale_factor": 2}


def rest(visitor):
    """The elements follow the canvas once it has been still for a moment."""
    visitor.settle()
    visitor.page.wait_for_timeout(350)


def tree(visitor):
    """The browser's own accessibility tree, as (role, name, properties)."""
    rest(visitor)
    nodes = visitor.devtools.send("Accessibility.getFullAXTree")["nodes"]
    return [
        (
            node["role"]["value"],
            node.get("name", {}).get("value", ""),
            {each["name"]: each["value"].get("value") for each in node.get("properties", [])},
        )
        for node in nodes
        if not node["ignored"]
    ]


def violations(visitor):
    rest(visitor)
    found = Axe().run(visitor.page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]


def test_the_browser_knows_each_control_by_role_name_and_state(visit):
    visitor = visit()
    nodes = tree(visitor)
    states = {(role, name): properties for role, name, properties in nodes}
    assert states["tab", "Grids"]["selected"]
    assert not states["tab", "Wiring"]["selected"]
    assert states["radio", "Who sees whom"]["checked"] == "true"
    assert states["button", "Sort by order"]["pressed"] == "false"
    assert ("textbox", "Sentence") in states
    assert ("button", "Language") in states
    roles = {"button", "radio", "tab", "switch", "textbox", "grid", "gridcell"}
    assert all(name for role, name, _ in nodes if role in roles)
    # Two grids of five tokens, each with a row and a column of names.
    assert sum(role == "gridcell" for role, _, _ in nodes) == 50
    assert sum(role == "rowheader" for role, _, _ in nodes) == 10
    visitor.click("menu")
    expect(visitor.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_screen_reader_works_controls_and_reads_a_grid_as_a_table(visit):
    visitor = visit()
    page = visitor.page
    table = page.get_by_role("grid", name="Query stream")
    cell = table.get_by_role("row").nth(2).get_by_role("gridcell").first
    expect(cell).to_contain_text("The query for “York” sees “New”")
    page.get_by_role("button", name="More").dispatch_event("click")
    page.get_by_role("button", name="Reverse").dispatch_event("click")
    expect(cell).to_contain_text("The query for “York” cannot see “New”")
    assert visitor.order() == [2, 1, 5, 4, 3]

    page.get_by_role("button", name="Menu").dispatch_event("click")
    page.get_by_role("button", name="Options").dispatch_event("click")
    dialog = page.get_by_role("dialog", name="Options")
    expect(dialog).to_be_focused()
    dialog.get_by_role("textbox", name="Memory").dispatch_event("click")
    page.keyboard.insert_text("he lives in")
    visitor.press("Enter", "Escape")
    expect(table.get_by_role("columnheader", name="lives")).to_be_attached()


def test_the_focus_follows_the_keys_into_a_mask_and_edits_it(visit):
    visitor = visit()
    visitor.press("7")
    visitor.page.get_by_role("grid", name="Mask").get_by_role("gridcell").first.focus()
    visitor.press("ArrowDown", "ArrowRight")
    expect(visitor.page.locator(":focus")).to_contain_text("Row 2, column 2: “York” cannot read")
    visitor.press("Enter")
    expect(visitor.page.locator(":focus")).to_contain_text("Row 2, column 2: “York” reads")
    expect(visitor.page.get_by_role("heading", name="This mask leaks")).to_be_attached()
    visitor.press("Shift+Tab")
    expect(visitor.page.locator(":focus")).not_to_have_role("gridcell")


@pytest.mark.parametrize("options", [{}, {**PHONE, "locale": "zh-CN"}])
def test_axe_finds_nothing_in_any_view_or_dialog(visit, options):
    visitor = visit(**options)
    for key in "12345678":
        visitor.press(key)
        assert violations(visitor) == [], key
    for keys in (["Escape", "Control+e"], ["Escape", "i", "e"], ["Escape", "F5"]):
        visitor.press(*keys)
        assert violations(visitor) == [], keys


def test_a_finger_scrolls_a_phone_and_drags_its_tokens(visit):
    visitor = visit(**PHONE)
    start, end = visitor.place("chip 2"), visitor.place("chip 3")
    visitor.touch("touchStart", start)
    visitor.touch("touchMove", (end[0], end[1] + 30))
    visitor.touch("touchEnd")
    assert visitor.order() == [2, 3, 4, 5, 1]
    assert visitor.place("chip 2")[1] == start[1]

    x, y = visitor.place("query grid")
    before = visitor.document()
    visitor.touch("touchStart", (x, y))
    for step in range(1, 6):
        visitor.touch("touchMove", (x, y - 40 * step))
    visitor.touch("touchEnd")
    assert visitor.place("query grid")[1] <= y - 200
    assert visitor.document() == before
