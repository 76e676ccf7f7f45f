"""The unpacked zip under Wine, in a folder with a Chinese name. scripts/test-windows runs this."""

import os
import subprocess
import zipfile

import pytest
from wine import Window, run


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    os.environ.update(
        WINEPREFIX=str(tmp_path_factory.mktemp("wine")),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=",
        LC_ALL="C.UTF-8",
    )
    folder = tmp_path_factory.mktemp("zip") / "我的 程序"
    with zipfile.ZipFile(os.environ["PERMLENS_ZIP"]) as archive:
        archive.extractall(folder)
    with subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL) as manager:
        # Wine's services would keep the pipes of whichever program starts them.
        subprocess.run(["wineserver", "--persistent"], check=True)
        subprocess.run(["wine", "wineboot"], stderr=subprocess.DEVNULL, check=True)
        yield next(folder.iterdir())
        subprocess.run(["wineserver", "--kill"], check=False)
        manager.terminate()


@pytest.fixture
def console(unpacked):
    return lambda *words, **options: run("wine", unpacked / "permlens-cli.exe", *words, **options)


@pytest.fixture
def open_window(unpacked, tmp_path):
    windows = []

    def start(*words):
        windows.append(Window(unpacked / "permlens.exe", tmp_path, words))
        return windows[-1]

    yield start
    for window in windows:
        window.kill()
