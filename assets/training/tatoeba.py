"""Tatoeba's Mandarin sentences, filtered, split, and tokenized by the character in both scripts."""

import json
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

from corpus import RESERVED, Corpus, Entry
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

VOCABULARY_SIZE = 4400  # as many as fit into 3 MB
HELD_OUT_SENTENCES = 2000
LONGEST = 64
UNFIT_WORDS = Path(__file__).with_name("unfit-zh.txt")
# NFKC makes these marks half-width. The vocabulary has them as Chinese is written.
RESPELLED = {mark: chr(ord(mark) + 0xFEE0) for mark in ",?!:;()"}
RESPELLED |= {"...": "…", "⋯": "…", "\u200b": "", "\ufeff": ""}
TOKENIZER_CONFIG = {
    "tokenizer_class": "PreTrainedTokenizerFast",  # XLNet's own class would add a word-start mark
    **{f"{name}_token": f"<{name}>" for name in ("unk", "cls", "sep", "pad", "mask")},
}


def make_tokenizer(characters: list[str]) -> Tokenizer:
    vocabulary = {piece: index for index, piece in enumerate(RESERVED + characters)}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), *(normalizers.Replace(old, new) for old, new in RESPELLED.items())]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Split(Regex(r"\X"), "isolated")]
    )
    tokenizer.add_special_tokens(RESERVED)
    return tokenizer


def converted(sentences: list[str], conversion: str) -> list[str]:
    return subprocess.check_output(
        ["opencc", "-c", conversion], input="\n".join(sentences), encoding="utf-8"
    ).split("\n")


def read_sentences(file: Path) -> list[tuple[str, str, str]]:
    """Each fit sentence as written, simplified and traditional, without its twins."""
    normalize = make_tokenizer([]).normalizer.normalize_str
    lines = file.read_text(encoding="utf-8-sig").split("\n")
    written = ["".join(normalize(line.split("\t")[2]).split()) for line in lines if line]
    simplified = converted(written, "tw2s")
    traditional = converted(simplified, "s2tw")
    lines = UNFIT_WORDS.read_text(encoding="utf-8").splitlines()
    unfit = re.compile("|".join(w for line in lines if line[:1] != "#" for w in line.split()), re.I)

    # Twins differ only in script or punctuation. One held out must leave no twin in training.
    kept = {}
    unfit_count = 0
    for forms in zip(written, simplified, traditional, strict=True):
        if unfit.search(forms[1]):
            unfit_count += 1
        elif len(forms[0]) <= LONGEST:
            kept[re.sub(r"\W", "", forms[1]).replace("著", "着")] = forms
    print(f"{len(written)} sentences: {unfit_count} unfit, {len(kept)} kept")
    return list(kept.values())


def load(file: Path, seed: int) -> Corpus:
    sentences = read_sentences(file)
    random.Random(seed).shuffle(sentences)
    held_out, train = sentences[:HELD_OUT_SENTENCES], sentences[HELD_OUT_SENTENCES:]
    counts = Counter(character for forms in train for form in forms for character in form)
    tokenizer = make_tokenizer([c for c, _ in counts.most_common(VOCABULARY_SIZE - len(RESERVED))])

    def entries(rows: list[tuple[str, str, str]], form: int) -> list[Entry]:
        ids = [encoding.ids for encoding in tokenizer.encode_batch([row[form] for row in rows])]
        return [ids[start : start + 2] for start in range(0, len(ids), 2)]

    names = ("as written", "simplified", "traditional")
    return Corpus(
        VOCABULARY_SIZE,
        {
            "tokenizer.json": tokenizer.to_str().encode(),
            "tokenizer_config.json": (json.dumps(TOKENIZER_CONFIG, indent=2) + "\n").encode(),
        },
        [entries(train, form) for form in range(len(names))],
        {name: entries(held_out, form) for form, name in enumerate(names)},
        epochs=16,
    )
