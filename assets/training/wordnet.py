"""WordNet's definitions and example sentences, split and tokenized for training."""

import io
import random
import re
from dataclasses import dataclass
from pathlib import Path

import sentencepiece as spm
from corpus import Corpus

VOCABULARY_SIZE = 8000
HELD_OUT_ENTRIES = 2000
LONGEST = 64


@dataclass(frozen=True)
class Split:
    """An entry is one WordNet sense: its definitions, then its example sentences."""

    train: list[list[str]]
    held_out: list[list[str]]


def read_entries(folder: Path) -> list[list[str]]:
    entries = []
    for part in ("noun", "verb", "adj", "adv"):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" ") or "|" not in line:
                continue  # the licence header
            gloss = line.split("|", 1)[1]
            examples = re.findall(r'"([^"]+)"', gloss)
            definitions = gloss.split('"', 1)[0].split(";")
            sentences = [text.strip(" :") for text in definitions + examples]
            entries.append([text for text in sentences if text])
    return [entry for entry in entries if entry]


def split_entries(entries: list[list[str]], seed: int) -> Split:
    """Holds out whole entries, less any sentence that training also has."""
    shuffled = random.Random(seed).sample(entries, len(entries))
    train = shuffled[HELD_OUT_ENTRIES:]
    seen = {text for entry in train for text in entry}
    held_out = [[t for t in entry if t not in seen] for entry in shuffled[:HELD_OUT_ENTRIES]]
    return Split(train, [entry for entry in held_out if entry])


def train_tokenizer(entries: list[list[str]]) -> bytes:
    """A unigram vocabulary with XLNet's nine reserved ids."""
    model = io.BytesIO()
    spm.SentencePieceTrainer.train(
        sentence_iterator=(text for entry in entries for text in entry),
        model_writer=model,
        vocab_size=VOCABULARY_SIZE,
        character_coverage=1.0,
        control_symbols=["<cls>", "<sep>", "<pad>", "<mask>", "<eod>"],
        user_defined_symbols=["<eop>"],
        num_threads=1,  # the result depends on the thread count
        minloglevel=2,
    )
    return model.getvalue()


def load(folder: Path, seed: int) -> Corpus:
    split = split_entries(read_entries(folder), seed)
    tokenizer = train_tokenizer(split.train)
    pieces = spm.SentencePieceProcessor(model_proto=tokenizer)
    return Corpus(
        pieces.vocab_size(),
        {"spiece.model": tokenizer},
        [[[ids[:LONGEST] for ids in pieces.encode(entry)] for entry in split.train]],
        {"entries": [pieces.encode(entry) for entry in split.held_out]},
        epochs=11,
    )
