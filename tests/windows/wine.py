"""Runs Windows programs under Wine, and drives their windows through the X server."""

import io
import os
import subprocess
import time

from PIL import Image


def run(*words, check=True, **options):
    done = subprocess.run(words, capture_output=True, timeout=1500, check=False, **options)
    assert not check or done.returncode == 0, (done.stdout + done.stderr).decode()[-6000:]
    return done.stdout


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def eventually(holds):
    for _ in range(300):
        if answer := holds():
            return answer
        time.sleep(0.1)
    raise AssertionError("It never came.")


def xdotool(*words):
    return run("xdotool", *map(str, words), check=False).decode().strip()


def window_named(pattern):
    return eventually(lambda: xdotool("search", "--onlyvisible", "--name", pattern)).split()[-1]


class Window:
    def __init__(self, program, folder, words):
        own = {"XDG_STATE_HOME": windows_path(folder)}
        self.process = subprocess.Popen(["wine", program, *words], cwd=folder, env=os.environ | own)
        self.id = window_named("[0-9].* permlens$")
        xdotool("windowactivate", "--sync", self.id)

    def title(self):
        return xdotool("getwindowname", self.id)

    def press(self, *keys):
        xdotool("key", "--delay", 200, *keys)

    def click(self, place):
        xdotool("mousemove", "--window", self.id, *place, "sleep", 0.5, "click", 1)

    def drag(self, start, end):
        xdotool("mousemove", "--window", self.id, *start, "sleep", 0.2, "mousedown", 1)
        for share in (0.3, 0.6, 1):
            place = [round(a + (b - a) * share) for a, b in zip(start, end, strict=True)]
            xdotool("mousemove", "--window", self.id, *place, "sleep", 0.2)
        xdotool("mouseup", 1)

    def answer_dialog(self, title, path):
        """Pastes the path, since the X server has no keys for Chinese."""
        xdotool("windowactivate", "--sync", window_named(title))
        subprocess.run(
            ["xclip", "-selection", "clipboard"], input=windows_path(path).encode(), check=True
        )
        time.sleep(1)
        self.press("Home", "shift+End", "ctrl+v", "Return")

    def picture(self):
        return Image.open(io.BytesIO(run("import", "-window", self.id, "png:-"))).convert("RGB")

    def kill(self):
        self.process.kill()
        self.process.wait()
