"""Measures an English model on the test sentences with transformers, and compares permlens's ids.

scripts/python tests/published/check_english.py [FOLDER]
"""

import json
import random
import re
import statistics
import subprocess
import sys
from pathlib import Path

import torch
import transformers
from check_models import ROOT, varied_lines
from reference import perm_mask, run_xlnet

SENTENCES = (ROOT / "assets/training/test-en.txt").read_text(encoding="utf-8").splitlines()
HARDER = Path(__file__).with_name("harder-en.txt").read_text(encoding="utf-8").splitlines()
ORDERS_A_SENTENCE = 8


def count(pattern, texts):
    return sum(len(re.findall(pattern, text)) for text in texts)


def nats_a_word(model, encode, texts, rng):
    """The marks' loss counts too, but the marks are not counted as words."""
    total = 0.0
    for ids in map(encode, texts * ORDERS_A_SENTENCE):
        order = rng.sample(range(1, len(ids) + 1), len(ids))
        total -= sum(run_xlnet(model, ids, order)["log_probs"])
    return total / count(r"[\w']+", texts) / ORDERS_A_SENTENCE


@torch.no_grad()
def last_step_log_probs(model, ids, rng, recipe, memory=None):
    """As [position, piece]: each position comes last once, after a random order of the others."""
    size = len(ids)
    orders = [sorted(rng.sample(range(size), size), key=last.__eq__) for last in range(size)]
    masks = [perm_mask(order, order[-1:], recipe) for order in orders]
    logits = model(
        torch.tensor([ids] * size),
        perm_mask=torch.cat(masks),
        target_mapping=torch.eye(size)[:, None],
        mems=memory and model(torch.tensor([memory] * size), use_mems=True).mems,
    ).logits
    return logits[:, 0].log_softmax(dim=1)


def top_five_share(model, encode, texts, rng, recipe="paper", ending=(), memory=None):
    hits = []
    for ids in map(encode, texts):
        best = last_step_log_probs(model, [*ids, *ending], rng, recipe, memory).topk(5).indices
        hits += [true in guesses for true, guesses in zip(ids, best.tolist(), strict=False)]
    return f"{statistics.mean(hits):.1%}"


def main():
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "assets/model-en"
    torch.set_num_threads(1)
    rng = random.Random(2)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.XLNetLMHeadModel.from_pretrained(folder).eval()

    def encode(text):
        return tokenizer.encode(text, add_special_tokens=False)

    tokens = sum(len(encode(text)) for text in SENTENCES)
    words_and_marks = count(r"[\w']+|\S", SENTENCES)
    print(f"tokens for each word or mark: {tokens / words_and_marks:.3f}")
    bare = [text.lower().rstrip(".?") for text in SENTENCES]
    paragraph = encode("He was born in a small town. It had one school and two shops.")
    for name, texts, options in (
        ("as written", SENTENCES, {}),
        ("with no capital and no last mark", bare, {}),
        ("under the released recipe", SENTENCES, {"recipe": "released"}),
        ("with <sep> <cls>", SENTENCES, {"ending": encode("<sep><cls>")}),
        ("after an unrelated memory", SENTENCES, {"memory": paragraph}),
    ):
        print(f"top five, {name}:", top_five_share(model, encode, texts, rng, **options))
    stops = [
        float(last_step_log_probs(model, ids, rng, "paper")[-1, ids[-1]].exp())
        for ids in map(encode, SENTENCES)
    ]
    print(f"median probability of the last mark: {statistics.median(stops):.3%}")
    print(f"nats a word: {nats_a_word(model, encode, SENTENCES, rng):.3f}")
    print(f"harder sentences, nats a word: {nats_a_word(model, encode, HARDER, rng):.3f}")
    print("harder sentences, top five:", top_five_share(model, encode, HARDER, rng))

    lines = SENTENCES + varied_lines(3000)
    command = [ROOT / "build/permlens_tokenize_lines", "xlnet", folder]
    ours = subprocess.check_output(command, input="\n".join(lines), text=True).splitlines()
    wrong = [line for line, ids in zip(lines, ours, strict=True) if json.loads(ids) != encode(line)]
    print(f"{len(wrong)} of {len(lines)} lines tokenized differently", *wrong[:3], sep="\n  ")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
