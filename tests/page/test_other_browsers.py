"""Safari's engine and Firefox, with a real pointer and the real clipboard of an X server."""

import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from visitor import FIXTURES, desktop


def output_of(*words):
    return subprocess.run(map(str, words), capture_output=True, timeout=20, check=False).stdout


def eventually(holds):
    for _ in range(600):
        if answer := holds():
            return answer
        time.sleep(0.1)
    raise AssertionError("It never came.")


def start_webkit(environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver", env=environment)
    return webdriver.WebKitGTK(options=options, service=service)


def start_firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = "/usr/bin/firefox-esr"
    options.set_preference("webgl.force-enabled", True)
    options.set_preference("browser.download.alwaysOpenPanel", False)
    driver = str(Path(sys.prefix, "drivers/bin/geckodriver"))
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=environment))


class Guest:
    def __init__(self, driver, home):
        self.driver, self.home = driver, home

    def inside(self, call):
        return self.driver.execute_script(f"return permlens.internal.page.{call}")

    def ask(self, member):
        return json.loads(self.driver.execute_script(f"return permlens.{member}()"))

    def sees(self, words):
        eventually(lambda: words in self.inside("textOnScreen()").replace("\n", " "))

    def place(self, control):
        x, y, width, height = eventually(lambda: self.inside("controls()").get(control))
        return round(x + width / 2), round(y + height / 2)

    def click(self, *controls):
        for control in controls:
            self.place(control)
            time.sleep(0.3)  # A menu is measured before it is shown.
            actions = webdriver.ActionChains(self.driver, duration=0)
            actions.w3c_actions.pointer_action.move_to_location(*self.place(control)).click()
            actions.perform()

    def drag(self, source, target):
        actions = webdriver.ActionChains(self.driver, duration=200)
        pointer = actions.w3c_actions.pointer_action
        (left, top), (right, _) = self.place(target), self.place(source)
        pointer.move_to_location(right, top).pointer_down().pause(0.2)
        for x in ((left + right) // 2, left):
            pointer.move_to_location(x, top).pause(0.2)
        pointer.pointer_up()
        actions.perform()


@pytest.fixture(scope="module", params=[start_webkit, start_firefox])
def guest(request, hosted_url, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "Downloads").mkdir()
    # The system's language is "C" here, which WebKit hands on to the page.
    own = {"HOME": str(home), "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    with request.param(os.environ | own) as driver:
        driver.set_window_size(1400, 880)
        driver.get(hosted_url)
        driver.execute_script("return permlens.ready")
        yield Guest(driver, home)


def test_a_drag_gives_the_desktops_numbers(guest):
    guest.drag("chip 2", "chip 1")
    eventually(lambda: guest.ask("document")["plan"]["order"] == [3, 4, 5, 2, 1])
    expected = json.loads(desktop("attend", "--order", "3,4,5,2,1", "--json"))["log_prob"]
    assert guest.ask("attend")["log_prob"] == pytest.approx(expected, abs=1e-4)


def test_a_file_is_opened_after_a_picker_that_never_answered(guest):
    # The pickers of the system would stop the driver, so each is only recorded.
    guest.driver.execute_script("""
        window.activations = [];
        HTMLInputElement.prototype.showPicker = () =>
            activations.push(navigator.userActivation.isActive);
    """)
    guest.click("menu", "file", "open", "menu", "file", "open")
    eventually(lambda: guest.driver.execute_script("return activations") == [True, True])
    guest.driver.find_element("id", "picker").send_keys(str(FIXTURES / "version-1.permlens"))
    guest.sees("Opened version-1.permlens")


def test_a_document_is_saved(guest):
    guest.click("menu", "file", "save")
    guest.sees("was handed to the browser")
    file = eventually(lambda: [f for f in guest.home.rglob("*.permlens") if f.stat().st_size])[0]
    assert json.loads(file.read_text())["plan"] == guest.ask("document")["plan"]


def test_text_and_images_are_copied(guest):
    paste = ["xclip", "-selection", "clipboard", "-out"]
    guest.click("menu", "file", "copy link")
    guest.sees("Copied a link")
    eventually(lambda: b"#state=" in output_of(*paste))
    guest.click("tab attention", "copy panel query")
    png = eventually(lambda: output_of(*paste, "-target", "image/png"))
    assert Image.open(io.BytesIO(png)).width > 400
