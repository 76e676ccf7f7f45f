"""Usage: scripts/python scripts/compare_training.py [--threads N] [--corpus en|zh|FILE].

Trains the same tiny XLNet under random orders in permlens and in transformers, in turns, and prints
the tokens a second of each. PyTorch gets batches that are ready and have no padding, with as many
tokens as permlens's have on average. It also checks that both read the saved model alike.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "permlens"
BATCH = 32
STEPS = 200
TURNS = 5
TEXT = "My sister’s 2 cats drank orange-juice in New York! 他们买了三本书，ＯＫ？"


def permlens(*words: str) -> dict[str, Any]:
    output = subprocess.run([PROGRAM, *words, "--json"], capture_output=True, check=True).stdout
    return dict(json.loads(output))


def largest_difference(folder: str, model: Any) -> float:
    """In log p, for each token of a text but the first, from left to right."""
    ours = permlens("attend", "--model", folder, "--text", TEXT, "--empty-row", "uniform")
    ids = transformers.AutoTokenizer.from_pretrained(folder).encode(TEXT, add_special_tokens=False)
    if ids != ours["ids"]:
        raise SystemExit(f"The tokenizers disagree: {ids} and {ours['ids']}")
    size = len(ids)
    mask, mapping = torch.ones(1, size, size).triu(), torch.eye(size)[None]
    with torch.no_grad():
        logits = model(torch.tensor([ids]), perm_mask=mask, target_mapping=mapping).logits[0]
    theirs = logits.log_softmax(1)[range(size), ids]
    return float(
        (theirs - torch.tensor([each["log_prob"] for each in ours["predictions"]])).abs().max()
    )


def torch_trainer(model: Any, length: int, is_compiled: bool) -> Callable[[], float]:
    """Gives a function that trains for a while, and returns the tokens a second."""
    optimizer = torch.optim.Adam(model.parameters(), lr=0.003, fused=True)
    forward = torch.compile(model) if is_compiled else model
    ids = torch.randint(5, model.config.vocab_size, (STEPS, BATCH, length))
    ranks = torch.rand(STEPS, BATCH, length).argsort()
    masks = (ranks[..., None, :] >= ranks[..., :, None]).float()
    mapping = torch.eye(length).expand(BATCH, -1, -1)

    def train() -> float:
        start = time.perf_counter()
        for words, mask in zip(ids, masks, strict=True):
            optimizer.zero_grad()
            output = forward(
                words, perm_mask=mask, target_mapping=mapping, labels=words, use_mems=False
            )
            output.loss.backward()
            optimizer.step()
        return STEPS * BATCH * length / (time.perf_counter() - start)

    return train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--corpus", default="en")
    options = parser.parse_args()
    os.environ["PERMLENS_THREADS"] = str(options.threads)
    torch.set_num_threads(options.threads)
    with tempfile.TemporaryDirectory() as folder:
        run = permlens("train", "--corpus", options.corpus, "-o", folder)
        models = [transformers.XLNetLMHeadModel.from_pretrained(folder) for _ in range(2)]
        print(f"The saved model's log p differs by {largest_difference(folder, models[0]):.1e}.")
    length = round(run["batch_tokens"] / BATCH)
    print(f"Tokens a batch: {run['batch_tokens']:.0f} in permlens, {length * BATCH} in PyTorch.")
    trainers: dict[str, Callable[[], float]] = {
        "permlens": lambda: permlens("train", "--corpus", options.corpus)["tokens_per_second"],
        "transformers": torch_trainer(models[0].train(), length, False),
        "torch.compile": torch_trainer(models[1].train(), length, True),
    }
    # The best turn counts, so the one in which torch.compile compiles does not.
    turns = [{name: train() for name, train in trainers.items()} for _ in range(TURNS)]
    best = {name: max(turn[name] for turn in turns) for name in trainers}
    for name, speed in best.items():
        print(f"{name:14}{speed:10,.0f} tokens a second{best['permlens'] / speed:6.1f}")


if __name__ == "__main__":
    main()
