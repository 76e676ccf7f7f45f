"""Puts sentences under every kind of mask that permlens shows, and packs them into batches."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from corpus import CLS_ID, PAD_ID, SEP_ID, Ids
from torch import Tensor

# There are only two shapes of batch, since each is compiled. Nearly all texts fit the short rows.
SHORT_ROW, LONG_ROW, BATCH_TOKENS = 32, 128, 1024
MEMORY_RANK, GIVEN_RANK = -2, -1


@dataclass(frozen=True)
class Text:
    """A token reads those of lower rank. Those of a negative rank also read their equals."""

    ids: Ids
    ranks: list[int]
    is_target: list[bool]
    segments: list[int]


@dataclass(frozen=True)
class Batch:
    """Rows of several texts each. All are [rows, length], and `texts` tells the texts apart."""

    ids: Tensor
    ranks: Tensor
    is_target: Tensor
    segments: Tensor
    texts: Tensor

    def visible(self) -> Tensor:
        """The masks as [rows, streams, length, length], with the query stream first."""
        row, column = self.ranks[:, :, None], self.ranks[:, None]
        query = column < row + (row < 0)
        query &= self.texts[:, :, None] == self.texts[:, None]
        return torch.stack([query, query | torch.eye(self.ids.shape[1], dtype=torch.bool)], dim=1)


def under_random_order(ids: Ids, rng: random.Random) -> Text:
    size = len(ids)
    return Text(ids, rng.sample(range(size), size), [True] * size, [0] * size)


def some_order(size: int, rng: random.Random) -> list[int]:
    """Mostly a shuffle. People also start from left to right, and drag a few tokens."""
    order = list(range(size))
    chance = rng.random()
    if chance > 0.07:
        rng.shuffle(order)
        return order
    for _ in range(rng.randrange(3)):
        order.insert(rng.randrange(size), order.pop(rng.randrange(size)))
    return order[::-1] if chance < 0.005 else order


def under_some_mask(ids: Ids, segments: list[int], rng: random.Random) -> Text:
    size = len(ids)
    order = some_order(size, rng)
    is_special = [each in (SEP_ID, CLS_ID) for each in ids]
    given: list[int] = []
    is_target = [True] * size
    chance = rng.random()
    if chance < 0.05:  # The released recipe neither gives nor predicts a special token.
        given = [position for position in order[: rng.randrange(size)] if not is_special[position]]
        is_target = [not special for special in is_special]
    elif chance < 0.11 or (chance < 0.4 and any(is_special)):  # All but the blanks are given.
        count = rng.randrange(size) if chance < 0.25 else 0
        given = [p for step, p in enumerate(order) if step < count or is_special[p]]
    rest = [position for position in order if position not in given] if given else order
    # In fewer rounds than tokens, some share a step. One round is BERT's way.
    is_tied = rng.random() < (0.3 if given else 0.04)
    rounds = rng.randint(1, max(1, len(rest) // 2 + 1)) if is_tied else len(rest)
    ranks = [GIVEN_RANK] * size
    for step, position in enumerate(rest):
        ranks[position] = step * rounds // len(rest)
    return Text(ids, ranks, [t and r >= 0 for t, r in zip(is_target, ranks, strict=True)], segments)


def with_memory(memory: Ids, text: Text) -> Text:
    size = len(memory)
    return Text(
        memory + text.ids,
        [MEMORY_RANK] * size + text.ranks,
        [False] * size + text.is_target,
        [0] * size + text.segments,
    )


def training_texts(sentences: list[Ids], rng: random.Random) -> Iterator[Text]:
    left = rng.sample(sentences, len(sentences))
    while len(left) > 20:
        ids, memory, segments = left.pop(), [], []
        chance = rng.random()
        if chance < 0.03:
            ids = [*ids, SEP_ID, CLS_ID]
        elif chance < 0.04:
            second = left.pop()
            segments = [0] * (len(ids) + 1) + [1] * (len(second) + 1) + [2]
            ids = [*ids, SEP_ID, *second, SEP_ID, CLS_ID]
        elif chance < 0.05:
            ids = ids + left.pop()
        elif chance < 0.0515:  # A paragraph teaches the long distances.
            ids = [each for _ in range(rng.randint(3, 13)) for each in left.pop()]
        chance = rng.random()
        if chance < 0.035 and not segments and len(ids) > 4:  # The text goes on from its memory.
            cut = rng.randint(1, len(ids) - 3)
            memory, ids = ids[:cut], ids[cut:]
        elif chance > 0.992:
            count = 1 if chance > 0.9928 else rng.randint(2, 12)
            memory = [each for _ in range(count) for each in rng.choice(sentences)]
        if len(ids) <= LONG_ROW:
            text = under_some_mask(ids, segments or [0] * len(ids), rng)
            yield with_memory(memory[max(0, len(memory) + len(ids) - LONG_ROW) :], text)


def packed_rows(texts: list[Text], length: int) -> list[list[Text]]:
    """Each text goes into the fullest row that has room for it."""
    by_room: list[list[list[Text]]] = [[] for _ in range(length + 1)]
    for text in texts:
        size = len(text.ids)
        room = next((room for room in range(size, length) if by_room[room]), length)
        row = by_room[room].pop() if room < length else []
        by_room[room - size].append([*row, text])
    return [row for rows in by_room for row in rows]


def batch_of(rows: list[list[Text]], length: int) -> Batch:
    fields = np.zeros((5, BATCH_TOKENS // length, length), dtype=np.int64)
    fields[0] = PAD_ID
    for index, row in enumerate(rows):
        end = 0
        for number, text in enumerate(row, 1):
            start, end = end, end + len(text.ids)
            fields[:4, index, start:end] = text.ids, text.ranks, text.is_target, text.segments
            fields[4, index, start:end] = number
    return Batch(*torch.from_numpy(fields))


def pack(texts: list[Text], rng: random.Random) -> list[Batch]:
    batches = []
    for shortest, length in ((0, SHORT_ROW), (SHORT_ROW, LONG_ROW)):
        rows = packed_rows([text for text in texts if shortest < len(text.ids) <= length], length)
        rng.shuffle(rows)
        count = BATCH_TOKENS // length
        batches += [batch_of(rows[at : at + count], length) for at in range(0, len(rows), count)]
    rng.shuffle(batches)
    return batches
