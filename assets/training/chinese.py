"""Tatoeba's Mandarin sentences, filtered, split, and tokenized by the character in both scripts."""

import random
import re
import subprocess
from collections import Counter
from pathlib import Path

from corpus import RESERVED, Corpus, Ids, encode, read_patterns, read_tatoeba
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

VOCABULARY_SIZE = 4400  # as many as fit into 3 MB
HELD_OUT_SENTENCES = 2000
LONGEST = 64
# NFKC makes these marks half-width. The vocabulary has them as Chinese is written.
RESPELLED = {mark: chr(ord(mark) + 0xFEE0) for mark in ",?!:;()"}
RESPELLED |= {"...": "…", "⋯": "…", "\u200b": "", "\ufeff": ""}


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
    lines = read_tatoeba(file.read_text(encoding="utf-8"))
    written = ["".join(normalize(line).split()) for line in lines]
    simplified = converted(written, "tw2s")
    traditional = converted(simplified, "s2tw")
    unfit = re.compile("|".join(read_patterns("unfit-zh.txt")), re.I)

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

    def sentences_of_epoch(epoch: int) -> list[Ids]:
        """Each sentence comes in each of its three forms in turn."""
        return encode(tokenizer, [forms[(n + epoch) % 3] for n, forms in enumerate(train)])

    names = ("as written", "simplified", "traditional")
    by_form = zip(names, zip(*held_out, strict=True), strict=True)
    encoded = {name: encode(tokenizer, list(texts)) for name, texts in by_form}
    return Corpus(tokenizer, sentences_of_epoch, encoded, epochs=16)
