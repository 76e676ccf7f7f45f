import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import sync_playwright

import permlens

ROOT = Path(__file__).resolve().parents[2]


def command(*words, **options):
    return subprocess.run(["permlens", *words], capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    "kind", ["masks", "attention", "wiring", "steps", "heads", "orders", "compare", "flow"]
)
def test_a_figure_is_the_commands_but_counts_from_zero(kind, tmp_path):
    figure = permlens.figure(kind, "in New York City", order=[1, 2, 3, 0], layer=1, head=0, row=2)
    figure.save(tmp_path / "ours.png")
    options = ["--text", "in New York City", "--order", "2,3,4,1", "--layer", "2", "--head", "1"]
    command(
        "export", "--figure", kind, *options, "--row", "3", "-o", tmp_path / "a.png", check=True
    )
    assert figure._repr_png_() == (tmp_path / "a.png").read_bytes()
    assert figure._repr_png_() == (tmp_path / "ours.png").read_bytes()


def test_masks_and_families_reach_the_figure(tmp_path):
    def saved(*arguments, **options):
        permlens.figure(*arguments, **options).save(tmp_path / "a.permlens", force=True)
        return json.loads((tmp_path / "a.permlens").read_text())

    assert saved("attention", "a city", mask=np.eye(2), targets=[1])["plan"]["targets"] == [2]
    assert saved("masks", order=[2, 0, 1])["plan"]["order"] == [3, 1, 2]
    assert saved("flow", family="glm", spans=[[1, 2]])["check"]["options"]["spans"] == "2-3"
    checked = saved("flow", mask=np.ones((3, 3)), family="masked", targets=[0])["check"]
    assert checked["options"] == {"family": "masked", "targets": "1"}


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (ValueError, "no figure", lambda: permlens.figure("pie")),
        (TypeError, "no option colour", lambda: permlens.figure("masks", colour="red")),
        (ValueError, "from 0 to 4", lambda: permlens.figure("attention", layer=5)),
        (ValueError, "from 0 to 4", lambda: permlens.figure("attention", row=-1)),
        (ValueError, "each once", lambda: permlens.figure("masks", "a city", order=[1, 2])),
        (ValueError, "model", lambda: permlens.figure("attention", model="none")),
        (ValueError, "png", lambda: permlens.figure("masks").save("a.bmp")),
        (ValueError, "no/such", lambda: permlens.figure("masks").save("/no/such/a.png")),
    ],
)
def test_bad_input_names_its_cause(error, cause, call):
    with pytest.raises(error, match=cause):
        call()


def test_the_command_keeps_its_exit_statuses_and_opens_the_page(tmp_path, monkeypatch):
    assert command("check", "-", input="100/010/001").returncode == 1
    assert command("masks", "--order", "9").returncode == 2
    assert command("--version").stdout == f"permlens {permlens.__version__}\n"
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert '"text": "a city"' in Path(command("--text", "a city").stdout.strip()).read_text()


def test_the_wheel_needs_little_of_the_system():
    libraries = subprocess.check_output(["ldd", permlens._core.__file__], text=True)
    outside = {line.split()[0] for line in libraries.splitlines() if "permlens.libs" not in line}
    basic = r"linux-vdso|/lib.*/ld-|lib(c|m|z|dl|rt|resolv|pthread|gcc_s|stdc\+\+)\.so"
    assert [name for name in outside if not re.match(basic, name)] == []
    code = "import permlens, sys; assert not {'torch', 'IPython'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_private_stubs_name_what_the_module_has():
    stubs = (Path(permlens.__file__).parent / "_core.pyi").read_text()
    declared = set(re.findall(r"^(?:def|class) (\w+)", stubs, re.MULTILINE))
    assert declared == {name for name in dir(permlens._core) if not name.startswith("_")}


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        flags = ["--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium", args=flags)
        page = browser.new_page(viewport={"width": 1300, "height": 900})
        page.route("http*://**", lambda route: route.abort())
        yield page


def test_the_example_notebook_runs_and_its_page_is_alive(tab, tmp_path):
    notebook = nbformat.read(ROOT / "docs/example/tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    (tmp_path / "tour.html").write_text(HTMLExporter().from_notebook_node(notebook)[0])
    tab.goto((tmp_path / "tour.html").as_uri())
    assert (
        tab.evaluate("[...document.images].filter((image) => image.naturalWidth > 900).length") == 3
    )
    tab.locator("iframe").scroll_into_view_if_needed()
    shown = json.loads(tab.frames[1].evaluate("permlens.attend()"))
    expected = permlens.Model().run("New York is a city", [2, 3, 4, 0, 1]).log_prob
    assert shown["log_prob"] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("model", "folders"),
    [
        ("bundled-en", {"model-en"}),
        ("bundled", {"model"}),
        ("bundled-zh", {"model-zh"}),
        ("none", set()),
    ],
)
def test_a_page_holds_only_its_model_and_keeps_text_as_text(model, folders, tab, tmp_path):
    title = '"></iframe></script><img src=x onerror=alert(1)>&amp;'
    page = permlens.show(model=model, title=title, kind="masks")
    page.save(tmp_path / "alone.html")
    files = re.findall(r'data-file="/assets/(model[^/]*)/', (tmp_path / "alone.html").read_text())
    assert set(files) == folders
    (tmp_path / "cell.html").write_text("<meta charset=utf-8>" + page._repr_html_())
    tab.goto((tmp_path / "cell.html").as_uri())
    state = json.loads(tab.frames[1].evaluate("permlens.document()"))
    assert (state["model"], state["view"]["title"]) == (model, title)


def test_a_saved_document_is_replaced_only_by_force(tmp_path):
    file = tmp_path / "mine.permlens"
    permlens.figure("masks", "my own words").save(file)
    with pytest.raises(ValueError, match="force=True"):
        permlens.figure("masks", "other words").save(file)
    assert "my own words" in file.read_text()
    permlens.figure("masks", "other words").save(file, force=True)
    assert "other words" in file.read_text()
