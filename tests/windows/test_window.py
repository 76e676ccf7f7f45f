import io
import json

from PIL import Image
from wine import eventually, run

# Places in a window of 1366 × 768.
NEW, YORK, COPY_QUERY_STREAM = (560, 181), (711, 181), (929, 280)


def test_a_drag_comes_back_after_a_kill(open_window, tmp_path):
    window = open_window("--size", "1366x768")
    window.drag(YORK, NEW)
    eventually(lambda: "3→4→5→2→1" in window.title())
    eventually(lambda: any("[3,4,5,2,1]" in f.read_text() for f in tmp_path.rglob("*.permlens")))
    window.kill()
    assert "3→4→5→2→1" in open_window().title()


def test_the_systems_dialogs_save_and_open(open_window, tmp_path):
    file = tmp_path / "第一课.permlens"
    window = open_window()
    window.press("l", "ctrl+s")
    window.answer_dialog("^Save", file)
    eventually(file.exists)
    assert json.loads(file.read_text())["plan"]["order"] == [1, 2, 3, 4, 5]
    eventually(lambda: "第一课" in window.title())

    file.write_text(file.read_text().replace("[1,2,3,4,5]", "[1,3,2,5,4]"))
    window.press("ctrl+o")
    window.answer_dialog("^Open", file)
    eventually(lambda: "1→3→2→5→4" in window.title())


def test_a_figure_is_copied_as_an_image(open_window):
    window = open_window("--size", "1366x768")
    window.click(COPY_QUERY_STREAM)
    paste = ["xclip", "-selection", "clipboard", "-out", "-target", "image/png"]
    # Until then the clipboard may hold an earlier test's text, which xclip gives for any target.
    eventually(lambda: run(*paste, check=False).startswith(b"\x89PNG"))
    assert Image.open(io.BytesIO(run(*paste))).width > 1000


def test_the_window_follows_the_displays_scale(open_window):
    def width_at(dots_an_inch):
        key = ["HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/t", "REG_DWORD"]
        run("wine", "reg", "add", *key, "/d", str(dots_an_inch), "/f")
        window = open_window("--size", "800x500")
        width = window.picture().width
        window.kill()
        return width

    assert (width_at(144), width_at(96)) == (1200, 800)
