"""Running a model."""

import os
from collections.abc import Iterable
from functools import cached_property
from typing import Any, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from . import _core, _masks, _progress, _values


class Result:
    """One forward pass. What a position lacks, since it is no target, is NaN.

    `log_prob` is the sum over the `targets`. It is None for BERT, and while a blank is open.
    """

    def __init__(self, native: _core.Pass) -> None:
        self._native = native
        self.ids: list[int] = native.ids
        self.tokens: list[str] = native.tokens
        self.segments: list[int] = native.segments
        self.targets: list[int] = native.targets
        self.log_prob: float | None = native.log_prob

    @cached_property
    def content_attention(self) -> NDArray[np.float32]:
        """[layer, head, row, column]. The memory's columns come first."""
        return cast(NDArray[np.float32], self._native.attention(False))

    @cached_property
    def query_attention(self) -> NDArray[np.float32] | None:
        """[layer, head, row, column], or None for BERT and GPT-2."""
        return self._native.attention(True)

    @cached_property
    def logits(self) -> NDArray[np.float32]:
        """[position, vocabulary]. As in transformers, GPT-2's row is for the next token."""
        return self._native.logits()

    def __getstate__(self) -> dict[str, Any]:
        arrays = ("content_attention", "query_attention", "logits")
        state = {**vars(self), **{name: getattr(self, name) for name in arrays}}
        return {name: value for name, value in state.items() if name != "_native"}

    def __repr__(self) -> str:
        return f"Result(tokens={self.tokens}, log_prob={self.log_prob})"


def _text_or_ids(value: Any) -> str | list[int]:
    if isinstance(value, str):
        return _values.text(value, "text")
    return _values.ids(value)


def _order_text(order: Any) -> str | None:
    return None if order is None else _values.option_text("order", order)


def _pass_options(
    segments: Any = None, memory: Any = "", special_tokens: Any = None, **plan: Any
) -> _core.PassOptions:
    if not isinstance(special_tokens, bool | None):
        raise TypeError("special_tokens should be True, False or None.")
    return _core.PassOptions(
        {"empty-row": "zero", **_values.option_texts(**plan)},
        [] if segments is None else _values.integers(segments, "segments"),
        _values.text(memory, "memory"),
        special_tokens,
    )


def _listed(value: Any, name: str) -> list[Any]:
    """A list of texts or of lists. A single one becomes a list of one."""
    if isinstance(value, str):
        return [value]
    if not isinstance(value, Iterable):
        raise TypeError(f"{name} should be a list, but is {_values.described(value)}.")
    items = value.tolist() if hasattr(value, "tolist") else list(value)
    # An order with ties mixes numbers and lists.
    has_number = any(
        not isinstance(each, str | list | tuple) and np.ndim(each) == 0 for each in items
    )
    return [items] if has_number else items


class Model:
    """An XLNet, BERT or GPT-2. Several threads may use it at once.

    `name` is "bundled-en", "bundled-zh", "bundled", a folder in the Hugging Face layout, or a name
    in its cache.
    """

    def __init__(self, name: str | os.PathLike[str] = "bundled-en") -> None:
        self._native = _core.load_model(_values.path(name))
        self.name: str = os.fspath(name)
        self.layers: int = self._native.sizes[0]
        self.heads: int = self._native.sizes[1]
        self.vocab_size: int = self._native.sizes[2]

    def __repr__(self) -> str:
        return f"Model({self.name!r})"

    def __reduce__(self) -> tuple[type["Model"], tuple[str]]:
        return Model, (self.name,)

    def encode(self, text: str, *, special_tokens: bool | None = None) -> list[int]:
        """The text's token ids. By default only BERT gets its special tokens."""
        options = _pass_options(special_tokens=special_tokens)
        return self._native.encode(_values.text(text, "text"), options)

    def run(
        self,
        text_or_ids: str | Iterable[int],
        order: Iterable[int | Iterable[int]] | None = None,
        *,
        predict: SupportsIndex | None = None,
        recipe: str = "paper",
        mask: Any = None,
        targets: Iterable[int] | None = None,
        segments: Iterable[int] | None = None,
        memory: str = "",
        special_tokens: bool | None = None,
        empty_row: str = "zero",
    ) -> Result:
        """One pass, under `order` (default: left to right) or under a `mask` with 1 for hidden.

        `predict` and `recipe` are as for `perm_mask`. A mask's `targets` are by default all. With
        `empty_row="uniform"`, a row that sees nothing reads everything, as in transformers.
        """
        if mask is not None and (order is not None or predict is not None):
            raise ValueError("A mask stands in for order and predict. Give only the mask.")
        if mask is None and targets is not None:
            raise ValueError("targets goes with a mask. With an order, give predict.")
        options = _pass_options(
            segments,
            memory,
            special_tokens,
            predict=predict,
            recipe=recipe,
            targets=targets,
            empty_row=empty_row,
        )
        with _values.python_errors():
            native, notes = self._native.run(
                _text_or_ids(text_or_ids),
                _order_text(order),
                options,
                None if mask is None else _masks.mask_from(mask, "mask").rows(),
                _progress.watcher(True, "Running the model"),
            )
        _values.check_flag_counts(len(native.ids), targets=targets)
        _values.warn(notes)
        return Result(native)

    def score(
        self,
        texts: Any,
        orders: Any = None,
        *,
        predict: SupportsIndex | None = None,
        recipe: str = "paper",
        special_tokens: bool | None = None,
        progress: bool | _progress.Watcher = True,
    ) -> NDArray[np.float64]:
        """`run(...).log_prob` for many texts or lists of ids, or for many orders of one.

        Either argument may be a single one, which then serves all. Other threads go on meanwhile,
        and Ctrl C stops it. `progress` may be a function of the fraction done.
        """
        inputs = [_text_or_ids(each) for each in _listed(texts, "texts")]
        steps = [None] if orders is None else _listed(orders, "orders")
        if len(inputs) != len(steps) and 1 not in (len(inputs), len(steps)):
            raise ValueError(f"There are {len(inputs)} texts, but {len(steps)} orders.")
        with _values.python_errors():
            scores, doubt = self._native.score(
                inputs,
                [_order_text(order) for order in steps],
                _pass_options(special_tokens=special_tokens, predict=predict, recipe=recipe),
                _progress.watcher(progress, "Scoring"),
            )
        _values.warn([doubt])
        return np.array(scores, dtype=np.float64)
