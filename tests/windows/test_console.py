import json
import os
import shutil
import struct
import zipfile
from xml.etree import ElementTree

import pptx
import pytest
from PIL import Image, ImageChops, ImageFilter
from visitor import FIXTURES, ROOT, desktop, largest_difference
from wine import run, windows_path

CHINESE = ["--model", "bundled-zh", "--language", "zh-TW", "--text", "我們明天去圖書館"]


def test_the_suites_pass(unpacked):
    # They end a test early where it needs a program of Linux, such as pdftotext.
    program = shutil.copy(ROOT / "build-windows/permlens_tests.exe", unpacked)
    report = run("wine", program, env=os.environ | {"PERMLENS_SKIP_MISSING_PROGRAMS": "1"})
    assert b"All tests passed" in report


def test_the_zip_holds_the_notices(unpacked):
    names = " ".join(file.name for file in (unpacked / "notices").iterdir())
    for name in ("glib", "pango", "curl", "imgui", "Noto CJK", "Inter", "MinGW"):
        assert name in names


def test_chinese_arguments_give_the_numbers_of_linux(console):
    words = ["attend", "--json", "--model", "bundled-zh", "--text", "我們明天去圖書館😀"]
    assert largest_difference(json.loads(console(*words)), json.loads(desktop(*words))) < 1e-4


@pytest.mark.parametrize("figure", ["attention", "wiring", "steps", "compare"])
@pytest.mark.parametrize("words", [[], CHINESE])
def test_figures_look_as_on_linux(console, tmp_path, figure, words):
    console("export", *words, "--figure", figure, "-o", windows_path(tmp_path / "图.png"))
    desktop("export", *words, "--figure", figure, "-o", tmp_path / "linux.png")
    ours, theirs = (Image.open(tmp_path / name).convert("L") for name in ("图.png", "linux.png"))
    assert ours.size == theirs.size
    # The newer Cairo of the zip places letters between pixels, which gives differences of up to 35
    # after this blur. Anything that moves by two pixels gives over 90.
    blurred = (picture.filter(ImageFilter.GaussianBlur(2)) for picture in (ours, theirs))
    assert ImageChops.difference(*blurred).getextrema()[1] < 50


def test_every_format_is_written_to_a_long_chinese_path(console, tmp_path):
    folder = tmp_path.joinpath(*["很长的文件夹名字" * 8] * 5)
    folder.mkdir(parents=True)
    assert len(str(folder)) > 260

    def export(name, *words):
        console("export", *CHINESE, *words, "-o", windows_path(folder / name))
        return folder / name

    assert "查詢流" in run("pdftotext", export("图.pdf"), "-").decode()
    assert ElementTree.parse(export("图.svg")).getroot().tag.endswith("svg")
    assert Image.open(export("图.gif", "--frames", "steps")).n_frames == 8
    assert len(pptx.Presentation(export("图.pptx", "--frames", "steps")).slides) == 8
    assert zipfile.ZipFile(folder / "图.pptx").testzip() is None
    assert "tikzpicture" in export("图.tex").read_text()
    assert "<canvas" in export("图.html").read_text()
    saved = export("图.permlens")
    assert json.loads(console("masks", "--json", windows_path(saved))) == json.loads(
        desktop("masks", "--json", saved)
    )


def test_an_array_survives_a_pipe(console):
    # In text mode, byte 26 would end the input, and 13 before 10 would be dropped.
    header = b"{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }".ljust(117) + b"\n"
    hidden = b"\x1a\r\n\xfe"
    array = b"\x93NUMPY\1\0\x76\0" + header + bytes(4) + hidden + struct.pack("<2f", 0, 0)
    report = json.loads(console("check", "-", "--family", "causal", "--json", input=array))
    assert report["verdict"] == "chain"


def test_a_model_opens_from_a_chinese_folder(console, tmp_path):
    folder = shutil.copytree(FIXTURES / "xlnet", tmp_path / "模型")
    words = ["attend", "--json", "--ids", "10,11,12"]
    ours = json.loads(console(*words, "--model", windows_path(folder)))
    assert ours["log_prob"] == pytest.approx(
        json.loads(desktop(*words, "--model", folder))["log_prob"], abs=1e-4
    )
