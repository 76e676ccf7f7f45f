"""Figures and the interactive page, for files and notebooks."""

import html
import inspect
import os
from functools import cache
from typing import Any

import numpy as np

from . import _core, _progress, _values
from ._attention import NONE_RETURNED, given_attention
from ._checking import check
from ._model import Model

_OPTIONS = {name[2:].replace("-", "_"): kind for name, kind in _core.figure_options().items()}
_OF_CHECK = set(inspect.signature(check).parameters) - {"mask"}
_OF_INPUT = ("text", "ids", "length", "special_tokens", "split")
_BUNDLED = ("bundled-en", "bundled-zh", "bundled", "none")


class Figure:
    """A notebook shows it as a picture."""

    def __init__(self, native: _core.Figure) -> None:
        self._native = native

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """The extension gives the format: png, svg, pdf, tex, gif, pptx, html or permlens.

        A saved document, or your own TeX or HTML file, is replaced only with `force`.
        """
        self._native.save(_values.path(path), bool(force), _progress.watcher(True, "Exporting"))

    def _repr_png_(self) -> bytes:
        return self._native.png()


class Page:
    """A notebook shows it as the whole program. It needs neither Python nor a network."""

    def __init__(self, text: str, height: int) -> None:
        self._text = text
        self._height = height

    def save(self, path: str | os.PathLike[str]) -> None:
        """As one HTML file."""
        if not os.fspath(path).lower().endswith((".html", ".htm")):
            raise ValueError("A page is saved as .html. For other formats, use figure().")
        try:
            with open(path, "w", encoding="utf-8") as file:
                file.write(self._text)
        except OSError as error:
            raise ValueError(f"Cannot write {path}: {error.strerror}.") from error

    def _repr_html_(self) -> str:
        # A page counts its own width, so the frame is wide enough even in a narrow column.
        return (
            f'<div style="overflow-x:auto"><iframe title="permlens" allow="fullscreen" '
            f'style="width:100%;min-width:900px;height:{self._height}px;border:0" '
            f'srcdoc="{html.escape(self._text)}"></iframe></div>'
        )


@cache
def _bundled(name: str) -> Model:
    return Model(name)


def _indices(name: str, value: Any, count: int) -> list[int]:
    is_one = np.ndim(value) == 0 and hasattr(value, "__index__")
    numbers = [_values.integer(value, name)] if is_one else _values.integers(value, name)
    for number in numbers:
        if number < 0 or number >= count > 0:
            raise ValueError(f"{number} in {name} is out of range: they run from 0 to {count - 1}.")
    return numbers


def _option_text(name: str, value: Any, counts: dict[str, int]) -> str:
    """As the command line has it, counted from 1."""
    if name in ("order", "pin") and not isinstance(value, str):
        steps = _values.groups(value, name)
        if sorted(position for step in steps for position in step) != list(
            range(counts["positions"])
        ):
            raise ValueError(f"{name} should list 0 to {counts['positions'] - 1}, each once.")
        return _values.order_text(steps, 1)
    if name in ("order", "pin", "head") and isinstance(value, str):
        if value not in (("mean",) if name == "head" else ("reverse", "random")):
            raise ValueError(f"{name} should be given in numbers, but is {value!r}.")
        return value
    if name == "depth":  # a number of layers, and no index
        return str(_values.integer(value, name))
    if name in ("layer", "head", "row", "column"):
        value = _values.integer(value, name)
    if _OPTIONS[name] in counts or name in ("kept", "forbidden"):
        if name in ("targets", "replaced", "kept", "forbidden"):
            _values.check_flag_counts(counts["positions"], **{name: value})
            value = _values.positions(value, name)
        return _values.joined(_indices(name, value, counts[_OPTIONS[name] or "positions"]), 1)
    if name == "without_heads":
        heads = _values.pairs(value, name, 1)
        _indices("without_heads' layers", [pair[0] for pair in value], counts["layers"])
        _indices("without_heads' heads", [pair[1] for pair in value], counts["heads"])
        return heads
    if name in ("spans", "blocks"):
        spans = _values.spans(value, 1, name)
        _indices(name, [position for span in value for position in span], counts["positions"])
        return spans
    if name == "panels" and isinstance(value, list | tuple):
        return ",".join(_values.text(each, "Each of panels") for each in value)
    if isinstance(value, Model):
        return value.name
    if name in ("ids", "segments"):
        return _values.joined(_values.integers(value, name))
    if name == "special_tokens" and isinstance(value, bool):
        return "on" if value else "off"
    if name in _OF_CHECK:
        return _values.option_text(name, value, 1)
    if isinstance(value, str | os.PathLike) or name in ("text", "memory", "title", "caption"):
        return _values.text(os.fspath(value) if isinstance(value, os.PathLike) else value, name)
    if isinstance(value, int | float | np.number):
        return str(value)
    raise TypeError(f"{name} cannot be {_values.described(value)}.")


def _given(mask: Any, options: dict[str, Any]) -> _core.Attention | None:
    """Takes `attention` and `tokens` out of the options."""
    attention, tokens = options.pop("attention", None), options.pop("tokens", None)
    if attention is None and tokens is not None:
        raise ValueError(f"tokens go with attention, which is None. {NONE_RETURNED}")
    if attention is None:
        return None
    for name in [*(options.keys() & set(_OF_INPUT)), *["mask"] * (mask is not None)]:
        raise ValueError(f"attention stands in for {name}. Give only one of them.")
    return given_attention(attention, tokens)


def _state(model: Model, mask: Any, options: dict[str, Any]) -> _core.Figure:
    options = {name: value for name, value in options.items() if value is not None}
    if hasattr(options.get("text"), "ndim"):
        raise TypeError("text should be a str. Give a mask as mask=…, and ids as ids=….")
    given = _given(mask, options)
    report = None
    if mask is not None:
        for name in options.keys() & {"predict", "recipe", "mistake"}:
            raise ValueError(f"A mask stands in for {name}. Give only one of them.")
        of_check = _OF_CHECK - {"layers"} if options.get("figure") == "train" else _OF_CHECK
        report = check(mask, **{name: options.pop(name) for name in of_check & set(options)})
        if isinstance(report, list):
            if len(report) > 1:
                raise ValueError(f"A figure shows one mask, and this is a batch of {len(report)}.")
            report = report[0]
    for name in options.keys() - _OPTIONS.keys():
        raise TypeError(f"There is no option {name}. There are: {', '.join(_OPTIONS)}.")
    if not given and not any(name in options for name in _OF_INPUT[:3]):
        if "parents" in options:
            options["length"] = len(options["parents"])
        elif "documents" in options:
            total = sum(_values.integers(options["documents"], "documents"))
            options["length"] = total - _values.integer(options.get("cache", 0), "cache")
        elif not isinstance(options.get("order", ""), str):
            options["order"] = _values.groups(options["order"], "order")
            length = sum(map(len, options["order"]))
            if length != _core.figure(model._native, {}, None).size:
                options["length"] = length
    layers, heads = given.sizes if given else (model.layers, model.heads)
    counts = {"positions": 0, "layers": layers, "heads": heads}

    def state_from(names: list[str]) -> _core.Figure:
        texts = {
            "--" + name.replace("_", "-"): _option_text(name, options[name], counts)
            for name in names
            if _OPTIONS[name] != "flag" or options[name]
        }
        with _values.python_errors():
            return _core.figure(model._native, texts, report._native if report else None, given)

    counts["positions"] = state_from([n for n in (*_OF_INPUT, "figure") if n in options]).size
    state = state_from(list(options))
    _values.warn((line.removeprefix("permlens: ") for line in state.notes.splitlines()), 2)
    return state


def _loaded(model: Any) -> Model:
    if isinstance(model, Model):
        return model
    return _bundled(model) if isinstance(model, str) and model in _BUNDLED else Model(model)


def figure(
    kind: str | None = None,
    text: str | None = None,
    *,
    model: Model | str | os.PathLike[str] = "bundled-en",
    mask: Any = None,
    attention: Any = None,
    tokens: Any = None,
    **options: Any,
) -> Figure:
    """One figure: masks, attention, wiring, steps, heads, orders, compare, train or flow.

    The options are those of `permlens export`, such as `order=[2, 3, 4, 0, 1]`, `layer=3` or
    `language="zh-CN"`, and count from 0. The figure itself counts from 1. A `mask` comes with the
    options of `check`. `attention` is any model's, as [layer, head, row, column] or as transformers
    returns it, and `tokens` names its rows. Either may be a file.
    """
    if "figure" in options:
        raise TypeError("The figure is the first argument, kind.")
    if kind is None:
        usual = "masks" if attention is None else "attention"
        kind = "flow" if mask is not None or "family" in options else usual
    options |= {"text": text, "attention": attention, "tokens": tokens}
    options["figure"] = _values.text(kind, "kind")
    state = _state(_loaded(model), mask, options)
    state.refuse_obstacle()
    return Figure(state)


def show(
    text: str | None = None,
    kind: str | None = None,
    *,
    model: Model | str | os.PathLike[str] = "bundled-en",
    mask: Any = None,
    attention: Any = None,
    tokens: Any = None,
    height: int = 680,
    **options: Any,
) -> Page:
    """The interactive page, opened on the state that `figure` would draw."""
    if _values.integer(height, "height") < 1:
        raise ValueError("height should be a positive number of pixels.")
    loaded = _loaded(model)
    kind = options.pop("figure", kind)
    if kind is None:
        kind = "flow" if mask is not None or "family" in options else "attention"
    options |= {"text": text, "attention": attention, "tokens": tokens, "figure": kind}
    state = _state(loaded, mask, options)
    if loaded.name not in _BUNDLED:
        _values.warn(["The page holds only a bundled model, so it opens with this state's masks."])
    return Page(state.page(), int(height))
