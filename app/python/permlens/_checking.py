"""Building masks, and finding their leaks."""

import base64
import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core, _values

FAULTS = ("leak", "forbidden")
EMPTY_ROWS = (
    "The rows {rows} hide everything. In transformers such a row reads every token, which leaks. "
    'Give empty_row="uniform" if your code does that too, or empty_row="zero" if not.'
)


ADDED = (
    "The mask holds 0.0 and 1.0. torch.nn.MultiheadAttention adds a float mask to its scores, so "
    'this one would hide nothing. Use booleans, or give ones="hidden" if your code converts it.'
)
DEEPER = "There is no leak in one layer, but one from {depth}. Give your decoder's depth as layers."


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
    Flipping the (row, column) cells of `fix`, and those of `content_fix`, ends the fault.
    """

    verdict: str
    leaks: list[Leak]
    forbidden: list[Leak]
    family: str
    targets: list[int]
    order: list[int] | None
    groups: list[list[int]] | None
    empty_rows: list[int]
    fix: list[tuple[int, int]] = field(repr=False)
    content_fix: list[tuple[int, int]] = field(repr=False)
    findings: list[str] = field(repr=False)
    _native: ClassVar[_core.Report | None] = None  # set on each report, but not copied

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __str__(self) -> str:
        return "\n".join(self.findings)

    def _repr_html_(self) -> str | None:
        if self._native is None:
            return None
        state = _core.figure(_core.load_model(b"none"), {"--figure": "flow"}, self._native)
        picture = base64.b64encode(state.png()).decode()
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in self.findings)
        return (
            f"<div><p><b>{self.verdict}</b></p>{lines}"
            f'<img alt="The mask" style="max-width:100%" src="data:image/png;base64,{picture}">'
            "<p><small>The text counts from 0, as Python does. The figure counts from 1.</small>"
            "</p></div>"
        )


class _Reports(list[Report]):
    """Of a batch. A notebook shows every verdict, and the first mask with a fault."""

    def _repr_html_(self) -> str | None:
        shown = next((i for i, report in enumerate(self) if report.verdict in FAULTS), 0)
        whole = self[shown]._repr_html_() if self else None
        verdicts = ", ".join(f"{index}: {report.verdict}" for index, report in enumerate(self))
        return whole and f"<p>{verdicts}</p><p>Mask {shown}:</p>{whole}"


def _report(native: _core.Report) -> Report:
    report = Report(
        native.verdict,
        [Leak(*fields) for fields in native.leaks],
        [Leak(*fields) for fields in native.forbidden],
        native.family,
        native.targets,
        native.order,
        native.groups,
        native.empty_rows,
        native.fix(False),
        native.fix(True),
        native.findings,
    )
    object.__setattr__(report, "_native", native)
    return report


def _is_list_of_lists(targets: Any) -> bool:
    if hasattr(targets, "ndim"):
        return bool(targets.ndim > 1)
    first = targets[0] if isinstance(targets, list | tuple) and targets else 0
    return isinstance(first, Iterable) and getattr(first, "ndim", 1) > 0


def _batch_indices(values: NDArray[Any]) -> list[str]:
    return ["".join(f"{axis}, " for axis in index) for index in np.ndindex(values.shape[:-2])]


def perm_mask(
    order: Iterable[int], predict: SupportsIndex | None = None, recipe: str = "paper"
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
    layers: SupportsIndex | None = None,
    empty_row: str = "zero",
    content: Any = None,
    order: Any = None,
    replaced: Iterable[int] | None = None,
    kept: Iterable[int] | None = None,
    forbidden: Iterable[int] | None = None,
    prefix: SupportsIndex | None = None,
    documents: Iterable[int] | None = None,
    length: SupportsIndex | None = None,
    spans: Iterable[Iterable[int]] | None = None,
    block: SupportsIndex | None = None,
    reuse_len: SupportsIndex | None = None,
    perm_size: SupportsIndex | None = None,
    slots: Iterable[int | None] | None = None,
    predicts: Mapping[int, int] | Iterable[tuple[int, int]] | None = None,
) -> Any:
    """Follows every token through the layers. Returns a Report, or with a batch axis a list.

    `mask` is an array, a tensor or nested lists, whose last two axes are rows and columns. It holds
    0 and 1, booleans, or 0 and -inf. `family` says who predicts what and what 1 means, unless
    `ones` is "hidden" or "visible". `targets` lists positions, or has a boolean for each; in a
    batch there may be one such list, and one `order`, for each sequence. The manual has the
    families' options.
    """
    has_own_targets, has_own_orders = _is_list_of_lists(targets), _is_list_of_lists(order)
    options = _values.option_texts(
        family=None if family is _XLNET else _values.text(family, "family"),
        targets=None if has_own_targets else targets,
        ones=ones,
        layers=layers,
        empty_row=empty_row,
        order=None if has_own_orders else order,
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
    file = _values.mask_file(values, "mask")
    lists = [_values.positions(each, "targets") for each in targets] if has_own_targets else []
    if lists and values.ndim > 2 and len(lists) != len(values):
        raise ValueError(f"The batch has {len(values)} sequences, but targets has {len(lists)}.")
    orders = [_values.integers(each, "order") for each in order] if has_own_orders else []
    if has_own_orders and len(orders) != (len(values) if values.ndim > 2 else 1):
        raise ValueError(f"mask has shape {values.shape}, but order has {len(orders)} lists.")
    second, content_indices = None, []
    if content is not None:
        content = _values.array(content, "content")
        second, content_indices = _values.mask_file(content, "content"), _batch_indices(content)
    with _values.python_errors():
        natives, notes = _core.check(
            file, second, options, lists, orders, _batch_indices(values), content_indices
        )
    is_float_tensor = hasattr(mask, "detach") and values.dtype.kind == "f"
    if is_float_tensor and family == "parseq" and ones is None and values.max() > 0 <= values.min():
        notes.append(ADDED)
    size = natives[0].length
    _values.check_flag_counts(size, replaced=replaced, kept=kept, forbidden=forbidden)
    for each in targets if has_own_targets else [targets]:
        _values.check_flag_counts(size, targets=each)
    _values.warn(notes)
    reports = _Reports(_report(native) for native in natives)
    return reports if values.ndim > 2 or len(reports) > 1 else reports[0]


def _doubts(reports: list[Report], mask: NDArray[Any], options: dict[str, Any]) -> list[str]:
    """What could be wrong with masks that passed."""
    natives = [report._native for report in reports if report._native]
    doubts = []
    if "empty_row" not in options:
        rows = [str(each.empty_rows) for each in natives if each.empty_rows]
        contents = (each.empty_content_rows for each in natives)
        rows += [f"{each} of content" for each in contents if each]
        doubts += [EMPTY_ROWS.format(rows=each) for each in rows[:1]]
    if options.get("order") is not None and any(each.differs for each in natives):
        doubts.append("It has no leak, but is not the mask of that order. check(...) says more.")
    has_content = options.get("content") is not None
    if reports[0].family == "parseq" and has_content and options.get("layers") is None:
        deep = check(mask, "parseq", **{**options, "layers": mask.shape[-1] + 1})
        leaks = [leak for each in (deep if mask.ndim > 2 else [deep]) for leak in each.leaks]
        if leaks:
            doubts.append(DEEPER.format(depth=min(leak.layers for leak in leaks)))
    return doubts


def assert_no_leak(mask: Any, family: str = _XLNET, targets: Any = None, **options: Any) -> None:
    """Raises AssertionError, with the path and the fix, unless every mask is free of faults.

    It takes what `check` takes. A forbidden token is a fault too, and so is a leak in the family
    that the mask resembles, if no family is given.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    values = _values.array(mask, "mask")
    result = check(mask, family, targets, **options)
    reports: list[Report] = result if isinstance(result, list) else [result]
    doubts = [report._native and report._native.look_alike_verdict for report in reports]
    faulty = [i for i, each in enumerate(reports) if each.verdict in FAULTS or doubts[i] in FAULTS]
    if not faulty:
        _values.warn(_doubts(reports, values, options))
        return

    report = reports[faulty[0]]
    lines = list(report.findings)
    if isinstance(result, list):
        shape = values.shape[:-2] if values.ndim > 2 else (len(reports),)
        place = ", ".join(map(str, np.unravel_index(faulty[0], shape)))
        lines.insert(0, f"{len(faulty)} of {len(reports)} masks fail. The first is mask[{place}].")
    if doubts[faulty[0]] is None:
        for leak in (report.leaks or report.forbidden)[:8]:
            path = " → ".join(map(str, leak.path))
            lines.append(f"target {leak.target}, from layer {leak.layers}: {path}")
    if len(report.fix) + len(report.content_fix) > 64:
        lines.append("check(...).fix lists every cell to flip.")
    raise AssertionError("\n".join(lines))
