"""Checks the bundled Chinese model with transformers: its ids, and its loss on held-out sentences.

scripts/python tests/published/check_chinese.py cmn_sentences.tsv
"""

import json
import random
import subprocess
import sys
from pathlib import Path

import torch
import transformers
from check_models import ROOT, varied_lines

sys.path.insert(0, str(ROOT / "assets" / "training"))
import chinese  # noqa: E402
from reference import run_xlnet  # noqa: E402

FOLDER = ROOT / "assets" / "model-zh"


def main():
    file = Path(sys.argv[1])
    rng = random.Random(2)
    torch.set_num_threads(1)
    lines = [line.split("\t")[2] for line in file.read_text(encoding="utf-8").split("\n") if line]
    lines += varied_lines(3000)
    tokenizer = transformers.AutoTokenizer.from_pretrained(FOLDER)
    command = [ROOT / "build" / "permlens_tokenize_lines", "xlnet", FOLDER]
    ours = subprocess.check_output(command, input="\n".join(lines), text=True).splitlines()
    wrong = [
        line
        for line, ids in zip(lines, ours, strict=True)
        if json.loads(ids) != tokenizer.encode(line)
    ]
    print(f"{len(wrong)} of {len(lines)} lines tokenized differently", *wrong[:3], sep="\n  ")

    model = transformers.XLNetLMHeadModel.from_pretrained(FOLDER).eval()
    for name, sentences in chinese.load(file, 1).held_out.items():
        log_probs = []
        for ids in sentences:
            order = rng.sample(range(1, len(ids) + 1), len(ids))
            log_probs += run_xlnet(model, ids, order)["log_probs"]
        print(f"{name}: {-sum(log_probs) / len(log_probs):.3f} nats a character", flush=True)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
