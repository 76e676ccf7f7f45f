"""Building masks, and finding their leaks."""

import base64
import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core, _masks, _values

NOT_SOUND = ("leak", "forbidden", "unclear")
EMPTY_ROWS = (
    "The rows {rows} hide everything. In transformers such a row reads every token, which leaks. "
    'Give empty_row="uniform" if your code does that too, or empty_row="zero" if not.'
)
# Each of these may have a list for each sequence of a batch, and is then this many lists deep.
PER_SEQUENCE = {"targets": 2, "order": 2, "documents": 2, "parents": 2, "blocks": 3}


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

    `verdict` is "leak", "forbidden", "unclear", "mutual", "chain" or "partial". The last three are
    sound. If it is unclear, each of `readings` has the "options" that settle it, and its "verdict".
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
    readings: list[dict[str, Any]] = field(default_factory=list)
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
    """Of a batch. A notebook shows every verdict, and the first mask that is not sound."""

    indices: list[str]  # how each sequence is subscripted

    def _repr_html_(self) -> str | None:
        shown = next((i for i, report in enumerate(self) if report.verdict in NOT_SOUND), 0)
        whole = self[shown]._repr_html_() if self else None
        verdicts = ", ".join(f"{index}: {report.verdict}" for index, report in enumerate(self))
        return whole and f"<p>{verdicts}</p><p>Mask {shown}:</p>{whole}"


def _keywords(options: dict[str, str]) -> dict[str, Any]:
    return {key.replace("-", "_"): _values.option_value(key, text) for key, text in options.items()}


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
        [
            {"options": _keywords(options), "verdict": verdict}
            for options, verdict in native.readings
        ],
    )
    object.__setattr__(report, "_native", native)
    return report


def _depth(value: Any) -> int:
    """How many lists deep it is."""
    if hasattr(value, "ndim"):
        return int(value.ndim)
    if isinstance(value, list | tuple):
        return 1 + max(map(_depth, value[:1024]), default=0)
    return int(isinstance(value, Iterable) and not isinstance(value, str))


def _sequences(
    mask: _masks.Mask, content: _masks.Mask | None, lists: dict[str, Any]
) -> list[tuple[dict[str, str], str, str]]:
    """Each sequence's own options, and its subscripts in the two masks."""
    indices = mask.indices()
    # The rows of a padding mask are its sequences.
    count = len(indices) if mask.sequences else max(map(len, lists.values()), default=1)
    for name, each in lists.items():
        if len(each) != count:
            raise ValueError(f"The batch has {count} sequences, but {name} has {len(each)}.")
    beside = content.indices() if content else [""]
    return [
        (
            {name: _values.option_text(name, each[i]) or "none" for name, each in lists.items()},
            indices[i % len(indices)],
            beside[i % len(beside)],
        )
        for i in range(count)
    ]


def companions_of(
    documents: Any, cu_seqlens: Any, position_ids: Any
) -> list[tuple[str, list[int], list[float]]]:
    """The name, shape and values of each array that gives the documents."""
    bounds = {"cu_seqlens": cu_seqlens, "position_ids": position_ids}
    arrays = {name: _values.array(each, name) for name, each in bounds.items() if each is not None}
    if arrays and documents is not None:
        raise ValueError(f"documents and {next(iter(arrays))} say the same. Give only one.")
    return [(name, list(each.shape), each.ravel().tolist()) for name, each in arrays.items()]


def perm_mask(
    order: Iterable[int | Iterable[int]],
    predict: SupportsIndex | None = None,
    recipe: str = "paper",
) -> NDArray[np.float32]:
    """XLNet's mask [row, column] with 1 for hidden, as transformers takes it.

    `order` lists the positions in the sequence in which they are predicted. Those in an inner list
    share a step. Only the last `predict` are targets. With `recipe="released"` the others all see
    each other.
    """
    steps = _values.groups(order, "order")
    return _core.perm_mask(
        sum(map(len, steps)), _values.option_texts(order=steps, predict=predict, recipe=recipe)
    )


def check(
    mask: Any,
    family: str = _XLNET,
    targets: Any = None,
    *,
    ones: str | None = None,
    layers: SupportsIndex | None = None,
    empty_row: str | None = None,
    content: Any = None,
    order: Any = None,
    replaced: Iterable[int] | None = None,
    kept: Iterable[int] | None = None,
    forbidden: Iterable[int] | None = None,
    prefix: SupportsIndex | None = None,
    window: SupportsIndex | None = None,
    documents: Any = None,
    cu_seqlens: Any = None,
    position_ids: Any = None,
    blocks: Any = None,
    parents: Any = None,
    cache: SupportsIndex | None = None,
    expected: Any = None,
    length: SupportsIndex | None = None,
    spans: Iterable[Iterable[int]] | None = None,
    block: SupportsIndex | None = None,
    reuse_len: SupportsIndex | None = None,
    perm_size: SupportsIndex | None = None,
    slots: Iterable[int | None] | None = None,
    predicts: Mapping[int, int] | Iterable[tuple[int, int]] | None = None,
) -> Any:
    """Follows every token through the layers. Returns a Report, or with a batch axis a list.

    `mask` is an array, a tensor or nested lists, whose last two axes are rows and columns. With
    four axes, the second is heads. It may also be FlexAttention's `BlockMask`, or a `mask_mod` with
    `length`. `family` says who predicts what, and `ones` whether 1 is "hidden" or "visible". What
    you leave unsaid is tried in each usual way, and the verdict is "unclear" if those disagree.
    The manual has the families and their rules.
    """
    given = {
        "targets": targets,
        "order": order,
        "documents": documents,
        "parents": parents,
        "blocks": blocks,
    }
    lists = {name: each for name, each in given.items() if _depth(each) >= PER_SEQUENCE[name]}
    if isinstance(order, list | tuple) and 0 in map(_depth, order):
        lists.pop("order", None)  # It is one order, whose inner lists are ties.
    companions = companions_of(documents, cu_seqlens, position_ids)
    size = None
    if length is not None and callable(mask):
        rows, length = _values.integer(length, "length"), None
        size = rows, rows + _values.integer(cache or 0, "cache")
    counts = [len(each) for each in lists.values() if _depth(each) > 1]
    counts += [shape[0] for _, shape, _ in companions if len(shape) > 1]
    values = _masks.mask_from(mask, "mask", size, max(counts, default=1))
    size = values.shape[-2], values.shape[-1]
    second = None if content is None else _masks.mask_from(content, "content", (size[1], size[1]))
    meant = None if expected is None else _masks.mask_from(expected, "expected", size)
    options = _values.option_texts(
        family=None if family is _XLNET else _values.text(family, "family"),
        ones="visible" if values.is_function and ones is None else ones,
        layers=layers,
        empty_row="zero" if values.is_function and empty_row is None else empty_row,
        replaced=replaced,
        kept=kept,
        forbidden=forbidden,
        prefix=prefix,
        window=window,
        cache=cache,
        length=length,
        spans=spans,
        block=block,
        reuse_len=reuse_len,
        perm_size=perm_size,
        slots=slots,
        predicts=predicts,
        **{name: each for name, each in given.items() if name not in lists},
    )
    with _values.python_errors():
        natives, notes = _core.check(
            values.rows(),
            second.rows() if second else None,
            meant.rows() if meant else None,
            companions,
            options,
            _sequences(values, second, lists),
        )
    count = natives[0].length
    _values.check_flag_counts(count, replaced=replaced, kept=kept, forbidden=forbidden)
    for each in lists.get("targets", [targets]):
        _values.check_flag_counts(count, targets=each)
    _values.warn(notes)
    reports = _Reports(_report(native) for native in natives)
    reports.indices = values.indices()
    return reports if values.sequences or len(reports) > 1 else reports[0]


def _doubts(reports: list[Report], options: dict[str, Any]) -> list[str]:
    """What is worth knowing about masks that are sound."""
    natives = [report._native for report in reports if report._native]
    doubts = []
    if options.get("empty_row") is None:
        rows = [str(each.empty_rows[:20]) for each in natives if each.empty_rows]
        contents = (each.empty_content_rows[:20] for each in natives)
        rows += [f"{each} of content" for each in contents if each]
        doubts += [EMPTY_ROWS.format(rows=each) for each in rows[:1]]
    if options.get("order") is not None and any(each.differs for each in natives):
        doubts.append("It has no leak, but is not the mask of that order. check(...) says more.")
    return doubts


def assert_no_leak(mask: Any, family: str = _XLNET, targets: Any = None, **options: Any) -> None:
    """Raises AssertionError, with the path and the fix, unless every mask is sound.

    It takes what `check` takes. A mask whose verdict is unclear fails too, and the message names
    the options that settle it.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    result = check(mask, family, targets, **options)
    reports: list[Report] = result if isinstance(result, list) else [result]
    failed = [i for i, each in enumerate(reports) if each.verdict in NOT_SOUND]
    if not failed:
        _values.warn(_doubts(reports, options))
        return

    report = reports[failed[0]]
    lines = list(report.findings)
    if isinstance(result, _Reports):
        place = result.indices[failed[0]][:-2] if len(result.indices) == len(reports) else ""
        lines.insert(
            0,
            f"{len(failed)} of {len(reports)} masks fail. The first is mask[{place or failed[0]}].",
        )
    if report.verdict != "unclear":
        for leak in (report.leaks or report.forbidden)[:8]:
            path = " → ".join(map(str, leak.path))
            lines.append(f"target {leak.target}, from layer {leak.layers}: {path}")
    if len(report.fix) + len(report.content_fix) > 64:
        lines.append("check(...).fix lists every cell to flip.")
    raise AssertionError("\n".join(lines))
