"""Everyday English sentences: filtered, thinned, and spelled as people type them."""

import lzma
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

import pieces
from corpus import Corpus, Ids, encode, read_patterns, read_tatoeba

TEST_FILE = Path(__file__).with_name("test-en.txt")
HELD_OUT_SENTENCES = 2000
MOST_WORDS = 50
# The later epochs show every plain sentence, since people type those, and only a share of the rest.
EPOCHS, BROAD_EPOCHS, SHARE_OF_OTHERS = 17, 3, 0.35
WORD = re.compile(r"[a-z0-9']+")
# Tatoeba's contributors reuse a few names and places in many thousands of sentences.
STOCK_NAMES = re.compile(
    r"\b(Tom|Mary|Sami|Layla|Ziri|Rima|Skura|Yanni|Mennad|Baya|Fadil|Dania"
    r"|Algeria|Algerians?|Algiers|Berbers?|Kabyl\w+|Tatoeba)\b"
)
STOCK_PLACES = re.compile(r"\b(Boston|Australia|French)\b")

Chances = dict[str, float]  # each sentence, with its chance of being shown in an epoch


def words_of(sentence: str) -> list[str]:
    return WORD.findall(sentence.lower())


def read_sentences(folder: Path) -> list[str]:
    """Every line of the folder's .tsv.xz files, which are Tatoeba's, and .txt.xz files."""
    sentences = []
    for file in sorted(folder.glob("*.xz")):
        text = lzma.decompress(file.read_bytes()).decode()
        sentences += read_tatoeba(text) if file.name.endswith(".tsv.xz") else text.splitlines()
    return sentences


def read_wordnet(folder: Path) -> Chances:
    """Its examples are close to everyday English. Its definitions mostly bring rare words."""
    chances: Chances = {}
    for part in ("noun", "verb", "adj", "adv"):
        text = (folder / f"data.{part}").read_text(encoding="utf-8")
        for gloss in re.findall(r"^\d.*?\|(.*)", text, re.M):
            chances |= {each.strip(" :"): 0.2 for each in gloss.split('"')[0].split(";")}
            chances |= {each: 0.7 for each in re.findall(r'"([^"]+)"', gloss)}
    return chances


def thinned(sentences: list[str]) -> Chances:
    """Lowers the share of stock names, of very short sentences and of sentences in series."""
    openings = [tuple(words_of(sentence)[:4]) for sentence in sentences]
    series = Counter(openings)
    chances = {}
    for sentence, opening in zip(sentences, openings, strict=True):
        chance = min(1.0, (40 / series[opening]) ** 0.5) * min(1.0, len(sentence.split()) / 8)
        if STOCK_NAMES.search(sentence):
            chance *= 0.08
        elif STOCK_PLACES.search(sentence):
            chance *= 0.25
        chances[sentence] = chance
    return chances


class NearCopies:
    """Tells whether a sentence is close to one of those given, whatever its case and marks.

    Close means six words in a row in common, or 60% of all the words that either has.
    """

    def __init__(self, sentences: list[str], counts: Counter[str]) -> None:
        self.runs: set[tuple[str, ...]] = set()
        self.by_rare_word: dict[str, list[set[str]]] = defaultdict(list)
        for words in map(words_of, sentences):
            self.runs |= self.runs_in(words)
            # A close sentence lacks at most 40% of these words, so it has one of the rarest.
            distinct = set(words)
            for word in sorted(distinct, key=counts.__getitem__)[: len(distinct) * 2 // 5 + 1]:
                self.by_rare_word[word].append(distinct)

    @staticmethod
    def runs_in(words: list[str]) -> set[tuple[str, ...]]:
        return {tuple(words[start : start + 6]) for start in range(len(words) - 5)}

    def __contains__(self, sentence: str) -> bool:
        words = words_of(sentence)
        distinct = set(words)
        return not self.runs.isdisjoint(self.runs_in(words)) or any(
            5 * len(distinct & other) >= 3 * len(distinct | other)
            for word in distinct
            for other in self.by_rare_word.get(word, ())
        )


def as_typed(sentence: str, rng: random.Random) -> str:
    """People often leave out the last mark and the capitals, and tend to leave out both."""
    chance = rng.random()
    if chance < 0.14:
        sentence = sentence.rstrip(".?!") or sentence
    if chance < 0.07:
        return sentence.lower()
    if chance < 0.09 or chance > 0.985:
        return sentence[0].lower() + sentence[1:]
    return sentence


def is_plain(ids: Ids) -> bool:
    """Whether it has eight words or more, all of them common. Low ids are the commonest pieces."""
    return len(ids) > 8 and max(ids) < 4000


def load(folder: Path, wordnet: Path, seed: int) -> Corpus:
    normalize = pieces.normalizer().normalize_str
    everyday = list(dict.fromkeys(" ".join(normalize(s).split()) for s in read_sentences(folder)))
    chances = read_wordnet(wordnet) | thinned(everyday)
    print(f"{len(everyday)} sentences, and {len(chances) - len(everyday)} phrases of WordNet")

    def keep_only(kept: list[str], reason: str) -> Chances:
        print(f"{len(chances) - len(kept)} left out: {reason}", flush=True)
        return {sentence: chances[sentence] for sentence in kept}

    plain = [s for s in chances if s.isascii() and s.isprintable() and "<" not in s]
    chances = keep_only([s for s in plain if 1 < len(s.split()) <= MOST_WORDS], "not plain text")
    unfit = re.compile(rf"\b({'|'.join(read_patterns('unfit-en.txt'))})\b")
    chances = keep_only([s for s in chances if not unfit.search(s.lower())], "unfit")

    test = TEST_FILE.read_text(encoding="utf-8").splitlines()
    rng = random.Random(seed)
    usual = [s for s in everyday if chances.get(s, 0) == 1 and len(s.split()) <= 14]
    held_out = rng.sample(usual, HELD_OUT_SENTENCES)
    counts = Counter(word for sentence in chances for word in words_of(sentence))
    near_test, near_held_out = NearCopies(test, counts), NearCopies(held_out, counts)
    print(f"{len(set(test) & set(everyday))} test sentences are in the data")
    chances = keep_only([s for s in chances if s not in near_test], "near a test sentence")
    chances = keep_only([s for s in chances if s not in near_held_out], "held out, or near that")

    def texts_of_epoch(epoch: int) -> list[str]:
        rng = random.Random(f"{seed} {epoch}")
        return [as_typed(s, rng) for s, chance in chances.items() if rng.random() < chance]

    # The commonest names get a piece in small letters too.
    small = [text.lower() for text in texts_of_epoch(2)[::5]]
    tokenizer = pieces.make_tokenizer(texts_of_epoch(0) + texts_of_epoch(1) + small)

    def sentences_of_epoch(epoch: int) -> list[Ids]:
        sentences = encode(tokenizer, texts_of_epoch(epoch))
        if epoch < BROAD_EPOCHS:
            return sentences
        rng = random.Random(f"plain {seed} {epoch}")
        return [ids for ids in sentences if is_plain(ids) or rng.random() < SHARE_OF_OTHERS]

    return Corpus(tokenizer, sentences_of_epoch, {"held out": encode(tokenizer, held_out)}, EPOCHS)
