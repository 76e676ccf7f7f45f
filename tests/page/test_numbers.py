import json
import math
import shutil
import zipfile

import pytest
from visitor import FIGURES, FIXTURES, Visitor, desktop, largest_difference, launch


def difference_from_desktop(visitor, folder, *options):
    (folder / "now.permlens").write_text(json.dumps(visitor.document()))
    expected = json.loads(desktop("attend", folder / "now.permlens", "--json", *options))
    return largest_difference(visitor.attend(), expected)


def test_a_mouse_drag_gives_the_desktops_numbers_before_it_ends(visit, tmp_path):
    visitor = visit()
    assert difference_from_desktop(visitor, tmp_path) < 1e-4
    visitor.page.mouse.move(*visitor.place("chip 2"))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.place("chip 1"), steps=5)
    assert visitor.order() == [3, 4, 5, 2, 1]
    assert difference_from_desktop(visitor, tmp_path) < 1e-4
    visitor.page.mouse.up()
    visitor.press("Control+z")
    assert visitor.order() == [3, 4, 5, 1, 2]


@pytest.mark.parametrize(
    "options",
    [
        [
            "--text",
            "he bought a café <sep> 猫 🦊 שלום",
            "--special-tokens",
            "on",
            "--order",
            "random",
        ],
        ["--memory", "he said", "--predict", "2", "--recipe", "released", "--figure", "steps"],
        ["--mask", "-", "--targets", "1,3", "--empty-row", "uniform", "--figure", "flow"],
        ["--blanks", "4,2", "--without-heads", "1:1", "--without-term", "content"],
    ],
)
def test_an_exported_page_opens_on_exactly_that_state(visit, tmp_path, options):
    for name in ("a.html", "a.permlens"):
        desktop("export", *options, "-o", tmp_path / name, input="11111/01000/00100/00010/00001")
    visitor = visit((tmp_path / "a.html").as_uri())
    assert visitor.document() == json.loads((tmp_path / "a.permlens").read_text())
    assert "read again" not in visitor.text()  # so it has the desktop's tokens too
    assert difference_from_desktop(visitor, tmp_path) < 1e-4


def test_blanks_are_filled_as_on_the_desktop(visit):
    visitor = visit()
    for chip in ("chip 5", "chip 1"):
        visitor.click(chip)
        visitor.press("x")
    visitor.click(*["temperature next"] * 4, "fill all", "order tools")
    expected = json.loads(desktop("fill", "--blanks", "5,1", "--temperature", "1", "--json"))
    visitor.sees("log p =")
    assert visitor.attend()["ids"] == expected["ids"]


def test_without_the_position_both_answers_are_the_same(visit):
    visitor = visit()
    visitor.click("tab wiring")
    fourth_step = json.loads(desktop("attend", "--order", "3,4,5,2,1", "--json"))["predictions"][3]
    visitor.sees(f"{math.exp(fourth_step['top'][0]['log_prob']):.1%}")
    visitor.click("position term")
    visitor.sees("Switched off")
    visitor.click("wiring_mode why")
    visitor.sees("exactly the same")


def test_every_view_says_what_the_desktop_says(visit):
    visitor = visit()
    orders = json.loads(desktop("orders", "--json"))["orders"]
    best = max(entry["log_prob"] for entry in orders)
    score = json.loads(
        desktop("steps", "--order", "3,4,5,1,2", "--row", "2", "--layer", "5", "--json")
    )["score"][0]
    york = f"{100 * 2.718281828 ** visitor.attend()['predictions'][-1]['log_prob']:.1f}%"
    expected = [
        york,
        f"York {york}",
        f"{score:+.2f}",
        "Layer 3",
        f"{best:.2f}".replace("-", "−"),
        york,
        "never reaches",
    ]
    for figure, words in zip(FIGURES, expected, strict=True):
        visitor.click(f"tab {figure}")
        visitor.sees(words)


@pytest.mark.parametrize(
    "name", ["xlnet-legacy", "xlnet-zip", "xlnet-shards", "xlnet-half", "bert", "gpt2"]
)
def test_a_model_folder_gives_the_desktops_numbers(visit, tmp_path, name):
    visitor = visit()
    visitor.open_model(FIXTURES / name)
    visitor.wait_until(lambda: visitor.document()["model"].endswith(name))
    assert difference_from_desktop(visitor, tmp_path, "--model", FIXTURES / name) < 1e-4


def test_a_state_whose_model_is_missing_has_its_masks_until_the_folder_is_opened(visit, tmp_path):
    options = ["--model", FIXTURES / "xlnet", "--ids", "5,9,7", "--order", "3,1,2"]
    desktop("export", *options, "--figure", "attention", "-o", tmp_path / "a.html")
    visitor = visit((tmp_path / "a.html").as_uri())
    visitor.sees("does not hold the model xlnet")
    assert visitor.order() == [3, 1, 2]
    assert "not loaded" in visitor.page.evaluate(
        "permlens.attend().catch((error) => error.message)"
    )
    visitor.open_model(FIXTURES / "xlnet")
    visitor.sees("for the true token")
    assert (
        largest_difference(visitor.attend(), json.loads(desktop("attend", *options, "--json")))
        < 1e-4
    )


def test_a_broken_folder_is_explained_and_the_state_stays(visit, tmp_path):
    folder = shutil.copytree(FIXTURES / "xlnet", tmp_path / "broken")
    (folder / "model.safetensors").write_bytes(b"\xff" * 100)
    visitor = visit()
    before = visitor.document()
    visitor.open_model(folder)
    visitor.sees("model.safetensors")
    assert visitor.document() == before


def test_a_long_computation_leaves_the_page_alive_and_can_be_cancelled(visit):
    visitor = visit()
    visitor.type_sentence("the city is in the north " * 60)
    visitor.press("l")
    visitor.click("tab orders", "samples next", "samples next")
    visitor.sees("Running the model many times")
    visitor.press("r")
    assert visitor.order()[0] == 360
    visitor.click("stop study")
    visitor.sees("Stopped.")


def test_running_out_of_memory_gives_a_message_and_keeps_the_state(playwright):
    browser = launch(playwright, "--js-flags=--wasm-max-mem-pages=1100")  # 72 MB
    visitor = Visitor(browser.new_context())
    visitor.type_sentence("the " * 1024)
    visitor.sees("not enough memory")
    assert len(visitor.document()["tokens"]) == 1024
    visitor.press("Control+z")
    assert visitor.attend()["order"] == [3, 4, 5, 1, 2]
    assert visitor.errors == []
    browser.close()


def test_the_race_shows_the_cheat_whose_model_can_be_saved_and_reloaded(visit, tmp_path):
    visitor = visit()
    visitor.click("tab train", "run race")
    visitor.sees("It copies the answer.")
    visitor.click("run race")
    visitor.settle()
    assert 0 < visitor.document()["view"]["race_steps"] < 600
    visitor.click("look inside diagonal")
    visitor.sees("returns at layer 2")
    visitor.settle()
    seen = visitor.attend()
    visitor.click("model")
    zipfile.ZipFile(visitor.download("save model", tmp_path)).extractall(tmp_path / "model")
    (tmp_path / "state.permlens").write_text(json.dumps(visitor.document()))
    words = ("attend", tmp_path / "state.permlens", "--model", tmp_path / "model", "--json")
    assert largest_difference(json.loads(desktop(*words))["log_prob"], seen["log_prob"]) < 1e-4
    visitor.reload()
    visitor.sees("for the true token")
    assert visitor.attend() == seen
