"""Building masks, and finding their leaks."""

import base64
import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _values

FAULTS = ("leak", "forbidden")


class _Assumed(str):
    """A default that the caller has not confirmed, so that it may be doubted."""


_XLNET = _Assumed("xlnet")


@dataclass(frozen=True)
class Leak:
    """A way by which `token` reaches the prediction of `target`, from `layers` layers on.

    `path` runs from the slot or query that predicts to a slot that carries the token. Each reads
    the next.
    """

    target: int
    layers: int
    path: list[int]
    token: int


@dataclass(frozen=True)
class Report:
    """What `check` found. Printed, it is its `findings`; a notebook draws the mask too.

    `verdict` is "leak", "forbidden", "mutual", "chain" or "partial". The last two are valid.
    """

    verdict: str
    leaks: list[Leak]
    forbidden: list[Leak]
    family: str
    targets: list[int]
    order: list[int] | None
    groups: list[list[int]] | None
    empty_rows: list[int]
    findings: list[str] = field(repr=False)
    _native: _core.Report = field(repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(self.findings)

    def _repr_html_(self) -> str:
        state = _core.figure(_core.load_model(b"none"), {"--figure": "flow"}, self._native)
        picture = base64.b64encode(state.png()).decode()
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in self.findings)
        return (
            f"<div><p><b>{self.verdict}</b></p>{lines}"
            f'<img alt="The mask" style="max-width:100%" src="data:image/png;base64,{picture}">'
            "<p><small>The text counts from 0, as Python does. The figure counts from 1.</small>"
            "</p></div>"
        )


def _report(native: _core.Report) -> Report:
    return Report(
        native.verdict,
        [Leak(*fields) for fields in native.leaks],
        [Leak(*fields) for fields in native.forbidden],
        native.family,
        native.targets,
        native.order,
        native.groups,
        native.empty_rows,
        native.findings,
        native,
    )


def _is_list_of_lists(targets: Any) -> bool:
    if hasattr(targets, "ndim"):
        return bool(targets.ndim > 1)
    first = targets[0] if isinstance(targets, list | tuple) and targets else 0
    return isinstance(first, Iterable) and getattr(first, "ndim", 1) > 0


def perm_mask(
    order: Iterable[int], predict: int | None = None, recipe: str = "paper"
) -> NDArray[np.float32]:
    """XLNet's mask [row, column] with 1 for hidden, as transformers takes it.

    `order` lists the positions in the sequence in which they are predicted. Only its last
    `predict` steps are targets. With `recipe="released"` the others all see each other.
    """
    steps = _values.integers(order, "order")
    return _core.perm_mask(
        len(steps), _values.option_texts(order=steps, predict=predict, recipe=recipe)
    )


def check(
    mask: Any,
    family: str = _XLNET,
    targets: Any = None,
    *,
    ones: str | None = None,
    layers: int | None = None,
    empty_row: str = "zero",
    content: Any = None,
    order: Iterable[int] | None = None,
    replaced: Iterable[int] | None = None,
    kept: Iterable[int] | None = None,
    forbidden: Iterable[int] | None = None,
    prefix: int | None = None,
    documents: Iterable[int] | None = None,
    length: int | None = None,
    spans: Iterable[Iterable[int]] | None = None,
    block: int | None = None,
    reuse_len: int | None = None,
    perm_size: int | None = None,
    slots: Iterable[int | None] | None = None,
    predicts: Mapping[int, int] | Iterable[tuple[int, int]] | None = None,
) -> Report | Any:
    """Follows every token through the layers. Returns a Report, or with a batch axis a list.

    `mask` is an array, a tensor or nested lists, whose last two axes are rows and columns. It holds
    0 and 1, booleans, or 0 and -inf. `family` says who predicts what and what 1 means, unless
    `ones` is "hidden" or "visible". `targets` lists positions, or has a boolean for each; in a
    batch there may be one such list for each sequence. The manual has the families' options.
    """
    has_own_targets = _is_list_of_lists(targets)
    options = _values.option_texts(
        family=None if family is _XLNET else _values.text(family, "family"),
        targets=None if has_own_targets else targets,
        ones=ones,
        layers=layers,
        empty_row=empty_row,
        order=order,
        replaced=replaced,
        kept=kept,
        forbidden=forbidden,
        prefix=prefix,
        documents=documents,
        length=length,
        spans=spans,
        block=block,
        reuse_len=reuse_len,
        perm_size=perm_size,
        slots=slots,
        predicts=predicts,
    )
    values = _values.array(mask, "mask")
    lists = [_values.option_text("targets", each) for each in targets] if has_own_targets else []
    if lists and values.ndim > 2 and len(lists) != len(values):
        raise ValueError(f"The batch has {len(values)} sequences, but targets has {len(lists)}.")
    second = None
    if content is not None:
        second = _values.mask_file(_values.array(content, "content"), "content")
    natives, notes = _core.check(_values.mask_file(values, "mask"), second, options, lists)
    _values.warn(notes)
    reports = [_report(native) for native in natives]
    return reports if values.ndim > 2 or len(reports) > 1 else reports[0]


def assert_no_leak(mask: Any, family: str = _XLNET, targets: Any = None, **options: Any) -> None:
    """Raises AssertionError, with the path and the fix, unless every mask is free of faults.

    It takes what `check` takes. A forbidden token is a fault too, and so is a leak in the family
    that the mask resembles, if no family is given.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    result = check(mask, family, targets, **options)
    reports = result if isinstance(result, list) else [result]
    faulty = [
        index
        for index, report in enumerate(reports)
        if report.verdict in FAULTS or report._native.look_alike_verdict in FAULTS
    ]
    if not faulty:
        return
    report = reports[faulty[0]]
    lines = list(report.findings)
    if isinstance(result, list):
        lines.insert(0, f"{len(faulty)} of {len(reports)} masks fail. The first is {faulty[0]}.")
    if report._native.look_alike_verdict is None:
        for leak in (report.leaks or report.forbidden)[:8]:
            path = " → ".join(map(str, leak.path))
            lines.append(f"target {leak.target}, from layer {leak.layers}: {path}")
    raise AssertionError("\n".join(lines))
