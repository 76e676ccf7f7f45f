"""Times every feature through the command line, Python and the page, on a small and a large input.

    scripts/python -m pip install "$(scripts/wheel)"
    scripts/python scripts/bench_features.py

The page's column comes from bench_page.py, which this runs. Each time is the median of three
turns. The command line's includes starting the program and loading the model.
"""

import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import permlens

ROOT = Path(__file__).resolve().parent.parent
SIZES = (16, 160)
Options = dict[str, Any]


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def command(*words: object, **options: object) -> None:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    line = [str(ROOT / "build/permlens"), *map(str, words), *flags]
    subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def text_of(size: int, blanks: int = 0) -> str:
    """Words of one token each, from the model's harder test sentences, in a seeded shuffle."""
    model, draw = permlens.Model(), random.Random(size)
    known = sorted(set((ROOT / "tests/published/harder-en.txt").read_text().split()))
    words = draw.choices([word for word in known if len(model.run(word).tokens) == 1], k=size)
    for position in draw.sample(range(size), blanks):
        words[position] = "<mask>"
    return " ".join(words)


def views(size: int) -> dict[str, Options]:
    state = {"text": text_of(size), "order": "random"}
    tied = [*range(size - 2), [size - 2, size - 1]]
    return {
        "Attention": {**state, "figure": "attention"},
        "The cost of a tie": {**state, "figure": "attention", "order": tied, "row": size - 1},
        "Wiring": {**state, "figure": "wiring"},
        "Steps": {**state, "figure": "steps"},
        "Heads": {**state, "figure": "heads"},
        "Ranking the heads": {**state, "figure": "heads", "mode": "ranking"},
        "Orders, all 200": {**state, "figure": "orders"},
        "Rounds": {**state, "figure": "orders", "mode": "rounds"},
        "Three ways to fill blanks": {
            "text": text_of(size, size // 8),
            "figure": "orders",
            "mode": "rounds",
        },
        "Compare": {**state, "figure": "compare"},
        "Check": {**state, "figure": "flow"},
    }


def save_figure(file: Path, options: Options) -> None:
    named = dict(options)
    permlens.figure(named.pop("figure"), **named).save(file)


def in_page(documents: list[Path]) -> list[list[float]]:
    """For each document, the seconds to its first figure and to its whole one."""
    script = [ROOT / "scripts/browser-python", ROOT / "scripts/bench_page.py", *documents]
    return list(json.loads(subprocess.check_output(script, stderr=subprocess.DEVNULL)))


def time_views(folder: Path) -> None:
    cases = {f"{name}, {size}": each for size in SIZES for name, each in views(size).items()}
    documents = [folder / f"{index}.permlens" for index in range(len(cases))]
    for document, options in zip(documents, cases.values(), strict=True):
        save_figure(document, options)
    print("| Figure, tokens | Command line, as PDF | Python, as PNG | On screen in the page |")
    for name, document, (first, whole) in zip(cases, documents, in_page(documents), strict=True):
        line = seconds(partial(command, "export", document, output=folder / "figure.pdf"))
        python = seconds(partial(save_figure, folder / "figure.png", cases[name]))
        page = f"{whole:.2f}" if first == whole else f"{first:.2f}, whole at {whole:.2f}"
        print(f"| {name} | {line:.2f} | {python:.2f} | {page} |", flush=True)


def time_files(folder: Path) -> None:
    def export(extension: str, **options: object) -> Callable[[], None]:
        return partial(command, "export", output=folder / f"file.{extension}", **options)

    sequence = {"text": text_of(16), "figure": "attention", "frames": "steps"}
    jobs: dict[str, Callable[[], None]] = {
        "Ten slides as PDF": export("pdf", lesson=9),
        "Ten slides as PowerPoint": export("pptx", lesson=9),
        "Ten slides as a page": export("html", lesson=9),
        "16 steps as PDF": export("pdf", **sequence),
        "16 steps as PowerPoint": export("pptx", **sequence),
        "16 steps as GIF": export("gif", **sequence),
        "Homework in 30 variants": export("pdf", figure="worksheet", variants=30),
        "Attention of 1,024 tokens as PNG": export("png", text=text_of(1024), figure="attention"),
        "100 blanks in 1,024 tokens": partial(command, "fill", text=text_of(1024, 100)),
        "The same, surest first": partial(
            command, "fill", text=text_of(1024, 100), pick="confident"
        ),
        "All 720 orders of six tokens": partial(command, "orders", text=text_of(6)),
        "Training one model": partial(command, "train"),
    }
    print("\n| Job | Command line |")
    for name, work in jobs.items():
        print(f"| {name} | {seconds(work):.2f} |", flush=True)


with tempfile.TemporaryDirectory() as scratch:
    time_views(Path(scratch))
    time_files(Path(scratch))
