"""Times Model.score on 300 sentences beside batched transformers, and compares their results.

scripts/python -m pip install "$(scripts/wheel)"
scripts/python scripts/compare_scoring.py
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

import permlens

ROOT = Path(__file__).resolve().parent.parent
BATCH_SIZES = (8, 32, 300)


def batched_scores(model: Any, sentences: list[list[int]], batch_size: int) -> Any:
    """At PyTorch's best: sentences of one length share a batch, so that nothing is padded."""
    scores = np.zeros(len(sentences))
    for length in set(map(len, sentences)):
        alike = [index for index, ids in enumerate(sentences) if len(ids) == length]
        for start in range(0, len(alike), batch_size):
            batch = alike[start : start + batch_size]
            ids = torch.tensor([sentences[index] for index in batch])
            # The first step is left out, since transformers lets its empty row read the answer.
            mask = torch.ones(length, length).triu().expand(len(batch), -1, -1)
            mapping = torch.eye(length)[1:].expand(len(batch), -1, -1)
            logits = model(ids, perm_mask=mask, target_mapping=mapping, use_mems=False).logits
            scores[batch] = logits.log_softmax(-1).gather(2, ids[:, 1:, None]).sum((1, 2)).numpy()
    return scores


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare(name: str, folder: Path) -> None:
    draw = random.Random(0)
    sentences = [draw.choices(range(20, 8000), k=draw.randint(8, 24)) for _ in range(300)]
    ours, theirs = permlens.Model(folder), transformers.XLNetLMHeadModel.from_pretrained(folder)
    some = sentences[:10]
    difference = abs(
        batched_scores(theirs, some, 8) - [ours.score(ids, predict=len(ids) - 1)[0] for ids in some]
    ).max()
    works = [partial(ours.score, sentences, progress=False)]
    timed = [*works, *(partial(batched_scores, theirs, sentences, size) for size in BATCH_SIZES)]
    rounds = [[seconds(work) for work in timed] for _ in range(3)]
    own, *peers = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"| {name} | {min(peers):.2f} | {own:.2f} ({min(peers) / own:.1f}×) | {difference:.0e} |")


def main() -> None:
    transformers.logging.disable_progress_bar()
    torch.set_grad_enabled(False)
    print("| Model | PyTorch, s | score, s | Largest difference in log p |")
    compare("5 × 128", ROOT / "assets/model-en")
    with tempfile.TemporaryDirectory() as folder:
        config = transformers.XLNetConfig(d_model=768, n_layer=12, n_head=12, d_inner=3072)
        transformers.XLNetLMHeadModel(config).save_pretrained(folder)
        compare("12 × 768", Path(folder))


if __name__ == "__main__":
    main()
