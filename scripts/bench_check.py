"""Times the checker on long masks: from a file, from an array and from FlexAttention.

scripts/python -m pip install "$(scripts/wheel)"
scripts/python scripts/bench_check.py [TOKENS ...]

We know no other checker of masks. The nearest peer is the usual way by hand: PyTorch squares the
matrix until nothing changes. It gives only a yes or no, and is timed up to 8,192 tokens.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

import permlens

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "permlens"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run_command(file: Path, options: dict[str, Any]) -> str:
    """Its seconds and its peak memory, by GNU time."""
    words = [word for key, value in options.items() for word in (f"--{key}", str(value))]
    command = ["/usr/bin/time", "-q", "-f", "%e %M", str(PROGRAM), "check", str(file), *words]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    elapsed, kilobytes = report.split()[-2:]
    return f"{elapsed} s, {int(kilobytes) // 1024} MB"


def by_hand(visible: torch.Tensor) -> None:
    reach = (visible | torch.eye(visible.shape[-1], dtype=torch.bool)).float()
    while not torch.equal(further := (reach @ reach > 0).float(), reach):
        reach = further


def cases(size: int) -> dict[str, tuple[Callable[..., Any], dict[str, Any]]]:
    ranks = torch.randperm(size, generator=torch.Generator().manual_seed(size))
    causal = {"family": "causal"}
    return {
        "causal": (lambda b, h, q, k: k <= q, causal),
        "one slot too far": (lambda b, h, q, k: k <= q + 1, causal),
        "window": (lambda b, h, q, k: (k <= q) & (q - k < 1000), {**causal, "window": 1000}),
        "XLNet": (lambda b, h, q, k: ranks[k] < ranks[q], {"family": "xlnet", "ones": "visible"}),
    }


def main() -> None:
    print(f"{os.cpu_count()} cores\n")
    print("| Mask | File | Array | mask_mod | By hand |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "mask.npy"
        for batch, size in [(64, 512)] + [(1, int(n)) for n in sys.argv[1:] or (8192, 32768)]:
            for name, (function, options) in cases(size).items():
                index = torch.arange(size, dtype=torch.int32)
                parts = [function(0, 0, rows[:, None], index) for rows in index.split(1024)]
                mask = torch.cat(parts).repeat(batch, 1, 1)
                np.save(file, mask.numpy())
                array = seconds(partial(permlens.check, mask, **options))
                flex = partial(permlens.check, function, length=size, **options)
                print(
                    f"| {name}, {batch} × {size} | {run_command(file, options)} | {array:.2f} s |",
                    f"{seconds(flex):.2f} s |" if batch == 1 else "|",
                    f"{seconds(partial(by_hand, mask)):.2f} s |" if size <= 8192 else "|",
                    flush=True,
                )


main()
