"""Checks permlens against transformers on published models, which it downloads (about 2 GB).

    scripts/python tests/published/check_models.py [--vocabularies FOLDER ...]

Each vocabulary folder holds an XLNet's tokenizer.json. Where the published XLNet cannot be
fetched, a base-size one with random weights, in the legacy format, stands in beside the first.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import huggingface_hub
import numpy
import torch
import transformers

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "fixtures"))
from reference import run_one_stream, run_xlnet  # noqa: E402

PERMLENS = str(ROOT / "build" / "permlens")
NAMES = [
    "distilbert/distilgpt2",
    "openai-community/gpt2",
    "google-bert/bert-base-cased",
    "google-bert/bert-base-uncased",
    "xlnet/xlnet-base-cased",
    "hfl/chinese-xlnet-base",
]
SMALL_FILES = ["config.json", "tokenizer*.json", "spiece.model", "vocab.*", "merges.txt"]
FRAGMENTS = [
    "猫在睡觉，它很可爱。",
    "饕餮𠮷",
    "東京がタワー",
    "한국어 문장",
    "שלום",
    "مَرْحَبا",
    "नमस्ते",
    "ภาษาไทย",
    "Привет, ЁЖ",
    "ΟΔΥΣΣΕΥΣ",
    "İstanbul",
    "Straße",
    "naïve café",
    "ﬁ½①",
    "ＡＢＣ１２３",
    "🦊👨‍👩‍👧",
    "``so''",
    "it's I'LL",
    "a\tb",
    "x  y",
    "\u00a0\u200b\u3000",
    "R&D $x_1$ {a}",
    "###",
    "…—“”",
]


def varied_lines(count):
    rng = random.Random(1)
    nouns = Path("/usr/share/wordnet/data.noun").read_text().splitlines()[100:]
    lines = []
    for gloss in rng.sample(nouns, count):
        words = gloss.split("| ")[1].split()[:20]
        for extra in [*rng.sample(FRAGMENTS, 2), f"{rng.randrange(3000)},", f"{rng.random():.5f}"]:
            words.insert(rng.randrange(len(words) + 1), extra)
        lines.append(" ".join(words))
    return lines


def tokenizer_mismatches(folder, lines):
    kind = (
        transformers.AutoConfig.from_pretrained(folder).model_type
        if (folder / "config.json").exists()
        else "xlnet"
    )
    loader = transformers.XLNetTokenizer if kind == "xlnet" else transformers.AutoTokenizer
    tokenizer = loader.from_pretrained(folder)
    command = [str(ROOT / "build" / "permlens_tokenize_lines"), kind, str(folder)]
    ours = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, check=True
    ).stdout.splitlines()
    wrong = [
        line
        for line, ids in zip(lines, ours, strict=True)
        if json.loads(ids) != tokenizer.encode(line, add_special_tokens=False)
    ]
    return len(wrong), wrong[:2]


def largest_difference(ours, theirs):
    return float(numpy.abs(numpy.array(ours, float) - numpy.array(theirs, float)).max())


def attention_and_log_prob_errors(folder):
    kind = transformers.AutoConfig.from_pretrained(folder).model_type
    text = "New York is a city on the east coast, and the cat saw the snowboarders"
    text = text.replace("York", "[MASK]") + " [SEP] It is large" if kind == "bert" else text
    command = [PERMLENS, "attend", "--json", "--model", str(folder), "--text", text]
    ours = json.loads(subprocess.check_output(command + ["--order", "random"] * (kind == "xlnet")))
    if kind == "xlnet":
        # Current PyTorch will not open a legacy file safely, so the stand-in has a twin.
        reference = folder / "twin" if (folder / "twin").exists() else folder
        theirs = run_xlnet(
            transformers.XLNetLMHeadModel.from_pretrained(reference).eval(),
            ours["ids"],
            ours["order"],
        )
    else:
        loader = transformers.BertForMaskedLM if kind == "bert" else transformers.GPT2LMHeadModel
        model = loader.from_pretrained(folder, attn_implementation="eager").eval()
        theirs = run_one_stream(model, transformers.AutoTokenizer.from_pretrained(folder), text)
    attention = max(
        largest_difference(ours[key], theirs[key]) for key in theirs if key.endswith("attention")
    )
    assert [each["top"][0]["id"] for each in ours["predictions"]] == theirs["best_ids"]
    if kind == "bert":
        return attention, largest_difference(
            [each["top"][0]["logit"] for each in ours["predictions"]], theirs["best_logits"]
        )
    return attention, largest_difference(
        [each["log_prob"] for each in ours["predictions"]], theirs["log_probs"]
    )


def load_cost(folder):
    """Seconds and peak megabytes. GNU time leaves this process's own memory out."""
    started = time.monotonic()
    command = ["/usr/bin/time", "-f", "%M", PERMLENS, "attend", "--model", str(folder)]
    kilobytes = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[
        -1
    ]
    return time.monotonic() - started, int(kilobytes) * 1.024 / 1000


def fetch(name):
    weights = "pytorch_model.bin" if "xlnet" in name else "model.safetensors"
    try:
        return Path(huggingface_hub.snapshot_download(name, allow_patterns=[*SMALL_FILES, weights]))
    except Exception as error:
        print(f"{name}: NOT CHECKED, since it could not be fetched ({type(error).__name__})")
        return None


def make_stand_in(folder, vocabulary):
    torch.manual_seed(1)
    model = transformers.XLNetLMHeadModel(
        transformers.XLNetConfig(
            d_model=768, n_layer=12, n_head=12, d_inner=3072, initializer_range=0.04
        )
    )
    tensors = {
        name: t.T.contiguous().T if ".ff." in name and t.ndim == 2 else t
        for name, t in model.state_dict().items()
    }
    model.save_pretrained(folder / "twin")
    model.config.save_pretrained(folder)
    torch.save(tensors, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    shutil.copyfile(vocabulary / "tokenizer.json", folder / "tokenizer.json")
    return folder


def hub_reads_our_download(cache):
    environment = os.environ | {"HF_HUB_CACHE": str(cache)}
    ours = subprocess.check_output(
        [PERMLENS, "download", NAMES[0]], env=environment, text=True
    ).strip()
    theirs = huggingface_hub.snapshot_download(NAMES[0], cache_dir=cache, local_files_only=True)
    transformers.GPT2LMHeadModel.from_pretrained(NAMES[0], cache_dir=cache, local_files_only=True)
    return ours == theirs and not huggingface_hub.scan_cache_dir(cache).warnings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vocabularies", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    lines = varied_lines(3000)
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        folders = {name: folder for name in NAMES if (folder := fetch(name))}
        if NAMES[4] not in folders and options.vocabularies:
            folders["random base-size XLNet"] = make_stand_in(
                Path(scratch) / "xlnet", options.vocabularies[0]
            )
        for name, folder in folders.items():
            attention, prediction = attention_and_log_prob_errors(folder)
            seconds, megabytes = load_cost(folder)
            errors = f"attention {attention:.1e}, predictions {prediction:.1e}"
            print(f"{name}: {errors}; {seconds:.2f} s, {megabytes:.0f} MB", flush=True)
            passed &= attention < 1e-4
        for name, folder in (
            folders | {folder.name: folder for folder in options.vocabularies}
        ).items():
            count, examples = tokenizer_mismatches(folder, lines)
            print(
                f"{name}: {count} of {len(lines)} lines tokenized differently",
                *examples,
                sep="\n  ",
            )
            passed &= count == 0
        is_read = hub_reads_our_download(Path(scratch) / "cache")
        print("huggingface_hub reads what permlens downloaded:", is_read)
    return 0 if passed and is_read else 1


if __name__ == "__main__":
    sys.exit(main())
