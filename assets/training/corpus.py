"""What training needs from a corpus, whatever its language."""

from dataclasses import dataclass

CLS_ID, SEP_ID = 3, 4
RESERVED = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"]

Entry = list[list[int]]  # sentences that may be shown as a pair


@dataclass(frozen=True)
class Corpus:
    vocabulary_size: int
    tokenizer_files: dict[str, bytes]
    spellings: list[list[Entry]]  # the same entries in each script; an epoch shows each in one
    held_out: dict[str, list[Entry]]
    epochs: int
