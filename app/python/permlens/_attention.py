"""Any model's attention, from arrays, from what transformers returns, or from files."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _values

NONE_RETURNED = (
    'transformers returns attention only if the model is loaded with attn_implementation="eager" '
    "and called with output_attentions=True."
)


def _is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def _layers(attention: Any) -> list[Any]:
    """Each is [head, row, column], and still lies where the user has it."""
    if hasattr(attention, "to_tuple"):
        attention = getattr(attention, "attentions", None) or ()
    if not isinstance(attention, list | tuple):
        whole = attention if hasattr(attention, "ndim") else _values.array(attention, "attention")
        return (
            list(whole[0] if whole.ndim == 5 and len(whole) == 1 else whole)
            if whole.ndim > 3
            else [whole]
        )
    if not attention or any(each is None for each in attention):
        raise ValueError(NONE_RETURNED)
    if isinstance(attention[0], tuple):
        raise ValueError(
            "Each layer has two streams. Give one of them, such as [pair[1] for pair in attention]."
        )
    if hasattr(attention[0], "ndim"):
        return list(attention)
    return _layers(_values.array(attention, "attention"))


def _heads(layer: Any) -> Any:
    if layer.ndim == 4 and len(layer) > 1:
        raise ValueError(
            f"This is the attention of a batch of {len(layer)}. "
            "Give one sequence, such as [layer[0] for layer in attention]."
        )
    if not 2 <= layer.ndim <= 4:
        raise ValueError("attention should be [layer, head, row, column].")
    return layer[0] if layer.ndim == 4 else layer[None] if layer.ndim == 2 else layer


def _pieces(tokens: Any) -> list[str]:
    if tokens is None:
        return []
    if isinstance(tokens, bytes) or not isinstance(tokens, Iterable):
        raise TypeError(
            "tokens should be a list of str, such as tokenizer.convert_ids_to_tokens(ids), "
            f"but is {_values.described(tokens)}."
        )
    return [_values.text(each, "Each of tokens") for each in tokens]


def given_attention(attention: Any, tokens: Any) -> _core.Attention:
    """The core asks for one head at a time, so the weights are copied only once."""
    named = _values.path(tokens) if _is_path(tokens) else _pieces(tokens)
    if _is_path(attention):
        return _core.Attention(_values.path(attention), named)
    layers = [_heads(layer) for layer in _layers(attention)]
    shapes = {tuple(layer.shape) for layer in layers}
    if len(shapes) != 1:
        raise ValueError(f"The layers of attention should have one shape, not {sorted(shapes)}.")
    heads, rows, columns = shapes.pop()

    def read_head(first_row: int, _count: int) -> NDArray[Any]:
        layer, head = divmod(first_row // rows, heads)
        return np.ascontiguousarray(_values.array(layers[layer][head], "attention"), np.float32)

    return _core.Attention(([len(layers), heads, rows, columns], True, read_head), named)
