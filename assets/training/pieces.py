"""The English vocabulary: common words and contractions whole, and pieces that spell the rest."""

import io
import math
import re
import string
from collections import Counter

import sentencepiece
from corpus import CLS_ID, RESERVED, SEP_ID
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

VOCABULARY_SIZE = 12000
SPELLING_PIECES = 1500
WORD_START = "▁"
# Phones and word processors put these in the place of what was typed.
RESPELLED = {
    "’": "'",
    "‘": "'",
    "“": '"',
    "”": '"',
    "–": "-",
    "—": " - ",
    "\u200b": "",
    "\ufeff": "",
}
ENDINGS = ["'s", "'d", "'ll", "'m", "'re", "'ve", "n't", "..."]
# An 's stays with a pronoun, where it is a verb. After any other word it is a piece of its own.
# A word that follows a quotation mark or a hyphen has no word start, and counts separately.
WORD = re.compile(
    rf"""(?:{WORD_START}|(?<=["(-]))"""
    r"(?:(?i:it|he|she|that|there|here|what|who|where|how|when|why|let)'s\b"
    r"|[A-Za-z]+(?:'(?!s\b)[a-z]+)?|[0-9]+)"
)


def normalizer() -> normalizers.Sequence:
    respelled = RESPELLED | dict.fromkeys("\t\n\r\u2028\u2029", " ")
    return normalizers.Sequence(
        [
            normalizers.NFKD(),
            normalizers.StripAccents(),
            *(normalizers.Replace(old, new) for old, new in respelled.items()),
            normalizers.Replace(Regex(" {2,}"), " "),
            normalizers.Strip(left=False),
        ]
    )


def tokenizer_of(counts: Counter[str]) -> Tokenizer:
    """A unigram model, in which a piece's score is the logarithm of its share."""
    total = counts.total()
    by_count = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    scored = [(piece, round(math.log(count / total), 3)) for piece, count in by_count]
    tokenizer = Tokenizer(models.Unigram([(name, 0.0) for name in RESERVED] + scored, unk_id=0))
    tokenizer.normalizer = normalizer()
    # With "always", the full stop in "on the <mask>." would start a word, unlike in training.
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
    tokenizer.post_processor = processors.TemplateProcessing(
        single="$A <sep> <cls>:2",
        pair="$A <sep> $B:1 <sep>:1 <cls>:2",
        special_tokens=[("<sep>", SEP_ID), ("<cls>", CLS_ID)],
    )
    tokenizer.add_special_tokens(RESERVED)
    return tokenizer


def spelling_pieces(words: list[str]) -> list[str]:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(word.lstrip(WORD_START) for word in words),
        model_writer=model,
        model_type="bpe",
        vocab_size=SPELLING_PIECES,
        num_threads=1,  # The result depends on the number of threads.
        minloglevel=2,
    )
    trained = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [trained.id_to_piece(index) for index in range(3, trained.vocab_size())]


def make_tokenizer(texts: list[str]) -> Tokenizer:
    marked = (f" {text}".replace(" ", WORD_START) for text in texts)
    words = Counter(word for text in marked for word in WORD.findall(text))
    ranked = [word for word, _ in words.most_common()]
    # Every character also comes as the start of a word, so that no space is a token by itself.
    characters = string.ascii_letters + string.digits + string.punctuation
    chosen = dict.fromkeys([WORD_START, *characters, *(WORD_START + c for c in characters)], 1)
    chosen |= dict.fromkeys(ENDINGS + spelling_pieces(ranked[VOCABULARY_SIZE - 2000 :]), 1)
    for word in ranked:
        if len(chosen) + len(RESERVED) < VOCABULARY_SIZE:
            chosen[word] = 1

    # The pieces' shares are counted on the texts, as the previous shares split them.
    tokenizer = tokenizer_of(Counter(chosen))
    chunks = Counter(chunk for text in texts for chunk in text.split())
    for _ in range(2):
        counts = Counter(chosen)
        for chunk, count in chunks.items():
            for piece in tokenizer.encode(chunk, add_special_tokens=False).tokens:
                counts[piece] += count
        tokenizer = tokenizer_of(counts)
    return tokenizer
