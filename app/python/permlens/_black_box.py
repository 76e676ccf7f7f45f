"""A user's model, as the core calls it."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _values

Forward = Callable[[list[int]], Any]

_ONE_ARRAY = "forward should return one array, such as model(...).logits[0]"
_BY_LAYER = f"{_ONE_ARRAY}, or a dict of layers, such as dict(enumerate(output.hidden_states))"


def token_ids(ids: Iterable[int], vocab_size: int) -> tuple[list[int], int]:
    tokens = _values.ids(ids)
    size = _values.integer(vocab_size, "vocab_size")
    if size < 2 or not tokens:
        raise ValueError("A test needs at least one id, and a vocabulary of at least two.")
    if not 0 <= min(tokens) <= max(tokens) < size:
        raise ValueError(f"ids should run from 0 to {size - 1}, but are {tokens[:20]}.")
    return tokens, size


def _rows(given: Any, length: int) -> NDArray[Any]:
    """[output row, number], without a copy where the model's own array will do."""
    values = _values.array(given, "What forward returns")
    if values.ndim > 2 and len(values) == 1:
        values = values[0]
    if values.ndim == 0 or values.size == 0:
        raise ValueError(f"forward should return a row for each output, not shape {values.shape}.")
    if values.ndim > 2 and len(values) != length and length in values.shape[1:-1]:
        raise ValueError(
            f"forward returns shape {values.shape}, whose first axis is not the rows. "
            "Return one sequence of one layer as an array. Layers go into a dict, for audit."
        )
    is_narrow = values.dtype.kind == "f" and values.itemsize <= 4
    return np.ascontiguousarray(
        values.reshape(len(values), -1), np.float32 if is_narrow else np.float64
    )


def _is_layers(given: Any, length: int) -> bool:
    """Whether it is a list of arrays that each have a row for each id, and no list of rows."""
    return isinstance(given, list | tuple) and any(
        np.ndim(each) > 1 and length in np.shape(each)[:-1]
        for each in given[:1]
        if hasattr(each, "ndim")
    )


class BlackBox:
    """Gives the model's outputs as a list of arrays, and remembers what it calls them."""

    def __init__(self, forward: Forward, name: str, takes_layers: bool) -> None:
        if not callable(forward):
            raise TypeError(f"{name} should be a function, but is {_values.described(forward)}.")
        self._forward = forward
        self._takes_layers = takes_layers
        self.layers: list[Any] = [None]

    def __call__(self, ids: list[int]) -> list[NDArray[Any]]:
        length = len(ids)
        given = self._forward(ids)
        if _is_layers(given, length):
            given = dict(enumerate(given))
        if not hasattr(given, "keys"):
            return [_rows(given, length)]
        if not self._takes_layers:
            raise TypeError(f"{_ONE_ARRAY}. permlens.audit takes layers.")
        # What transformers returns is a dict too, of more than arrays.
        if not given or hasattr(given, "to_tuple"):
            raise TypeError(f"{_BY_LAYER}.")
        self.layers = list(given.keys())
        outputs = [_rows(given[key], length) for key in self.layers]
        if len({len(each) for each in outputs}) > 1:
            raise ValueError("Every layer that forward returns should have the same rows.")
        return outputs

    def count_early(self) -> int:
        """How many outputs may be embeddings or the first layer's, to judge by their keys."""
        if all(isinstance(key, int) for key in self.layers):
            return sum(key <= 1 for key in self.layers)
        return len(self.layers) - 1  # The last may be the logits.
