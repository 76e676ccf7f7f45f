"""What training needs from a corpus, whatever its language."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Tokenizer

CLS_ID, SEP_ID, PAD_ID = 3, 4, 5
RESERVED = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"]

Ids = list[int]


@dataclass(frozen=True)
class Corpus:
    tokenizer: Tokenizer
    sentences_of_epoch: Callable[[int], list[Ids]]
    held_out: dict[str, list[Ids]]
    epochs: int


def encode(tokenizer: Tokenizer, texts: list[str]) -> list[Ids]:
    return [tokenizer.encode(text, add_special_tokens=False).ids for text in texts]


def read_patterns(name: str) -> list[str]:
    """The regular expressions of a word list in this folder."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [word.replace("_", " ") for line in lines if line[:1] != "#" for word in line.split()]


def read_tatoeba(text: str) -> list[str]:
    """The sentences of a file with Tatoeba's columns: id, language and text."""
    return re.findall(r"^[^\t\n]*\t[^\t\n]*\t([^\t\n]*)", text, re.M)


def save_tokenizer(tokenizer: Tokenizer, folder: Path) -> None:
    settings = {
        # XLNet's own class would put its own steps in the place of those in tokenizer.json.
        "tokenizer_class": "PreTrainedTokenizerFast",
        **{f"{name}_token": f"<{name}>" for name in ("unk", "cls", "sep", "pad", "mask")},
    }
    (folder / "tokenizer.json").write_text(tokenizer.to_str(), encoding="utf-8")
    (folder / "tokenizer_config.json").write_text(json.dumps(settings, indent=2) + "\n")
