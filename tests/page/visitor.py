"""The page in Chromium, as a person uses it: with real pointer, touch and key events."""

import io
import json
import subprocess
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "build-page/permlens.html"
FIXTURES = ROOT / "tests/fixtures"
# What a person opens first, to reach a control that is not on screen.
OPENERS = {
    "menu": {"examples", "export", "add slide", "file", "model", "options", "language", "help"},
    "order tools": {"reverse", "left to right", "permutation next", "order"},
}
FIGURES = ["attention", "wiring", "steps", "heads", "orders", "compare", "flow"]


def launch(playwright, *flags):
    return playwright.chromium.launch(
        executable_path="/usr/bin/chromium",
        args=["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", *flags],
    )


def desktop(*words, **options):
    """What the desktop program prints."""
    command = [ROOT / "build/permlens", *words]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def largest_difference(first, second):
    """Over nested JSON. Anything but numbers must be equal."""
    if isinstance(first, dict):
        assert first.keys() == second.keys()
        return max(largest_difference(first[key], second[key]) for key in first)
    if isinstance(first, list):
        return max(map(largest_difference, first, second), default=0) + abs(
            len(first) - len(second)
        )
    if isinstance(first, float) or isinstance(second, float):
        return abs(first - second)
    assert first == second
    return 0


class Visitor:
    def __init__(self, context, url=None, waits=True):
        self.page = context.new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.devtools = context.new_cdp_session(self.page)
        self.page.goto(url or PAGE.as_uri())
        if waits:
            self.settle()

    def inside(self, call):
        return self.page.evaluate(f"permlens.internal.page.{call}")

    def wait_until(self, holds, seconds=60):
        for _ in range(seconds * 20):
            if holds():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"It never came. The page says:\n{self.text()}")

    def settle(self):
        self.page.evaluate("permlens.document()")
        self.wait_until(lambda: not self.inside("isBusy()"))
        self.page.evaluate("permlens.document()")

    def reload(self):
        self.page.reload()
        self.settle()

    def document(self):
        return json.loads(self.page.evaluate("permlens.document()"))

    def attend(self):
        return json.loads(self.page.evaluate("permlens.attend()"))

    def order(self):
        return self.document()["plan"]["order"]

    def text(self):
        return self.inside("textOnScreen()").replace("\n", " ")

    def sees(self, words, seconds=60):
        self.wait_until(lambda: words in self.text(), seconds)

    def place(self, control, across=0.5, down=0.5):
        """In the page's pixels, once it rests. A menu is measured a frame before it is shown."""

        for opener, hidden in OPENERS.items():
            if control in hidden and control not in self.inside("controls()"):
                self.click(opener)

        def rests():
            before = self.inside("controls()").get(control)
            self.page.evaluate("new Promise(requestAnimationFrame)")
            return before is not None and before == self.inside("controls()").get(control)

        self.wait_until(rests, 10)
        x, y, width, height = self.inside("controls()")[control]
        density = self.page.evaluate("permlens.internal.loop.density")
        return (x + across * width) / density, (y + down * height) / density

    def click(self, *controls):
        for control in controls:
            self.page.mouse.click(*self.place(control))
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def type_sentence(self, words):
        self.press("Control+l")
        self.page.keyboard.insert_text(words)
        self.press("Enter")

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def drop(self, file):
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.devtools.send(
                "Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 400, "data": data}
            )

    def choose(self, control, path):
        with self.page.expect_file_chooser() as chooser:
            self.click(control)
        chooser.value.set_files(path)

    def open_model(self, folder):
        self.click("model")
        self.choose("browse model", folder)

    def download(self, control, folder):
        with self.page.expect_download() as download:
            self.click(control)
        file = folder / download.value.suggested_filename
        download.value.save_as(file)
        return file

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
