"""A model as a black box."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _progress, _values


def _outputs(forward: Callable[[list[int]], Any], ids: list[int]) -> NDArray[Any]:
    """[output row, number], as a copy, since a model may use its buffer again."""
    given = forward(list(ids))
    if hasattr(given, "keys"):
        raise TypeError("forward should return one array, such as model(...).logits[0].")
    values = np.array(_values.array(given, "What forward returns"))
    if values.ndim > 2 and len(values) == 1:
        values = values[0]
    if values.ndim == 0 or values.size == 0:
        raise ValueError(f"forward should return a row for each output, not shape {values.shape}.")
    values = values.reshape(len(values), -1)
    broken = np.flatnonzero(np.isnan(values).any(axis=1))
    if broken.size:
        raise ValueError(
            f"Output row {broken[0]} holds NaN, which hides what it depends on. "
            "A mask's row that hides everything can cause that."
        )
    return values


def probe(
    forward: Callable[[list[int]], Any],
    ids: Iterable[int],
    vocab_size: int,
    *,
    progress: bool | _progress.Watcher = True,
) -> NDArray[np.bool_]:
    """Which outputs depend on which tokens: [output row, token].

    `forward` takes a list of ids, and returns an array or tensor with a row for each output. Each
    token is changed in turn, to two other ids, and a row that changes at all depends on it. True
    is proof. False is not: an influence can be too small for the model's precision.
    """
    tokens = _values.ids(ids)
    size = _values.integer(vocab_size, "vocab_size")
    if not callable(forward):
        raise TypeError(f"forward should be a function, but is {_values.described(forward)}.")
    if size < 2 or not tokens:
        raise ValueError("probe needs at least one id, and a vocabulary of at least two.")
    if not 0 <= min(tokens) <= max(tokens) < size:
        raise ValueError(f"ids should run from 0 to {size - 1}, but are {tokens[:20]}.")
    watch = _progress.watcher(progress, "Probing")

    def outputs_like(first: NDArray[Any], changed: list[int]) -> NDArray[Any]:
        values = _outputs(forward, changed)
        if values.shape != first.shape:
            raise ValueError("forward should return the same shape for any ids of one length.")
        return values

    before = _outputs(forward, tokens)
    depends = np.zeros((len(before), len(tokens)), dtype=bool)
    # Far from each other, and from the special tokens at a vocabulary's ends if the id is one.
    steps = {max(1, size // 3), max(1, 2 * size // 3)}
    for position, token in enumerate(tokens):
        for step in steps:
            changed = [*tokens[:position], (token + step) % size, *tokens[position + 1 :]]
            depends[:, position] |= (outputs_like(before, changed) != before).any(axis=1)
        if position in (0, len(tokens) - 1) and (outputs_like(before, tokens) != before).any():
            raise ValueError(
                "forward gives different outputs for the same ids. "
                "Turn dropout off with model.eval(), and keep no cache between calls."
            )
        if watch:
            watch((position + 1) / len(tokens))
    return depends
