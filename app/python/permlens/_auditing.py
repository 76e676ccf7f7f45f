"""Testing a running model for leaks."""

import base64
import html
import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core, _masks, _progress, _values
from ._black_box import BlackBox, Forward, token_ids
from ._checking import check, companions_of

_RULES = set(inspect.signature(check).parameters) - {"mask", "family", "content", "empty_row"}
_PRECISIONS = {2**-7: "bfloat16", 2**-10: "float16", 2**-23: "float32", 2**-52: "float64"}
_DOUBTS = {
    "needs precise": "Rounding in {precision} can do that, and so can a leak. To settle it, give "
    "precise: the same model in a higher precision.",
    "not finer": "Rounding in {precision} can do that, and precise computes no more finely. To "
    "settle it, give a precise that computes and returns more bits.",
    "other path": "That is too far for rounding, but precise does not move so. The two may take "
    "different code paths, and then forward's leaks. To settle it, give a precise that takes "
    "the same path.",
}


@dataclass(frozen=True, repr=False)
class AuditReport:
    """What `audit` found. It is true only if the `verdict` is "clean", so a test can assert it.

    After a "leak", `row` depends on `token`, first in `layer`. If it is "unclear", `row` moved in
    `layer`. `covered` is the share of the forbidden pairs of row and token that was tested.
    """

    verdict: str
    row: int | None
    token: int | None
    layer: Any
    calls: int
    covered: float
    _lines: list[str]
    _native: _core.Audit | None = field(compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "clean"

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": None}

    def _repr_html_(self) -> str | None:
        if self._native is None:
            return None
        first, *rest = map(html.escape, self._lines)
        picture = base64.b64encode(self._native.png()).decode()
        return (
            f"<div><p><b>{first}</b></p>{''.join(f'<p>{line}</p>' for line in rest)}"
            '<img alt="Which row may depend on which token, and what was tested" width="500" '
            f'style="max-width:100%" src="data:image/png;base64,{picture}"></div>'
        )


def _coverage_lines(native: _core.Audit) -> list[str]:
    pairs, untested = native.pairs
    # Rounded down, so that 100% means all.
    share = f"{(pairs - untested) * 1000 // pairs / 10:g}%"
    lines = [
        f"{native.tests} test{'s' * (native.tests != 1)} in {native.calls} calls covered {share} "
        f"of the {pairs:,} forbidden pairs of row and token."
        + " tests=None covers them all."
        * (untested > 0),
        "That is one input on one code path. Audit training mode, padding and each attention "
        "back end too.",
    ]
    if native.lacks_first_layer:
        lines.append(
            "What only the first layer must not read, as beyond a window, was not tested. For "
            "that, return a dict with each layer's output."
        )
    return lines


def _report(native: _core.Audit, layers: list[Any]) -> AuditReport:
    cause, share, output, row, is_precise = native.move
    pairs, untested = native.pairs
    layer = layers[output]
    where = "" if layer is None else f" in layer {layer!r}"
    size = f"{share:.2g} of its largest value"
    precision = _PRECISIONS[native.rounding]
    if cause == "leak":
        verdict = "leak"
        lines = [
            f"Leak: row {row} depends on token {native.token}{where and ', first'}{where}.",
            f"The row moved by {size}{' in precise' * is_precise}, when only tokens changed that "
            f"are forbidden to it. That took {native.calls} calls. Positions count from 0.",
        ]
        if share < 2**-4 and not is_precise:
            lines.append(
                f"The outputs are in {precision}. If the model computes in fewer bits than it "
                "returns, give precise to confirm the leak."
            )
    elif cause in _DOUBTS:
        verdict = "unclear"
        lines = [
            f"Unclear: row {row} moved{where} by {size}, when only forbidden tokens changed.",
            _DOUBTS[cause].format(precision=precision),
        ]
    else:
        verdict, layer = "clean", None
        beyond = " by more than rounding" * (cause == "rounding")
        lines = [f"Clean: no forbidden token moved a row{beyond}.", *_coverage_lines(native)]
    moved = None if verdict == "clean" else row
    covered = (pairs - untested) / pairs
    return AuditReport(verdict, moved, native.token, layer, native.calls, covered, lines, native)


def _booleans(allowed: Any) -> NDArray[np.bool_]:
    table = _values.array(allowed, "allowed")
    if table.ndim != 2 or not (table.dtype == bool or np.isin(table, (0, 1)).all()):
        raise ValueError("allowed should be booleans [output row, token], with True for allowed.")
    return np.ascontiguousarray(table, bool)


def audit(
    forward: Forward,
    ids: Iterable[int],
    vocab_size: int,
    family: str = "causal",
    allowed: Any = None,
    tests: SupportsIndex | None = 32,
    precise: Forward | None = None,
    **rules: Any,
) -> AuditReport:
    """Tests whether an output of a running model depends on a token that it must not know.

    `forward` takes a list of ids. It returns an array with a row for each output, or a dict of such
    arrays by layer. `family` and the `rules` of `check` say what is allowed. Or `allowed` says it,
    as booleans [output row, token]. `precise` is the same model in a higher precision, which tells
    a small leak from rounding. `tests=None` covers every pair.
    """
    tokens, size = token_ids(ids, vocab_size)
    rules = {name: value for name, value in rules.items() if value is not None}
    for name in rules.keys() - _RULES:
        raise TypeError(f"audit has no option {name}. There are: {', '.join(sorted(_RULES))}.")
    if allowed is not None and rules:
        raise ValueError(f"allowed stands in for {next(iter(rules))}. Give only one of them.")
    most = None if tests is None else _values.integer(tests, "tests")
    if most is not None and most < 1:
        raise ValueError("tests should be at least 1, or None for as many as cover every pair.")
    companions = companions_of(
        rules.get("documents"), rules.pop("cu_seqlens", None), rules.pop("position_ids", None)
    )
    expected = rules.pop("expected", None)
    model = BlackBox(forward, "forward", takes_layers=True)
    native = _core.audit(
        model,
        None if precise is None else BlackBox(precise, "precise", takes_layers=True),
        tokens,
        size,
        None if allowed is None else _booleans(allowed),
        _values.option_texts(family=family, **rules),
        companions,
        None
        if expected is None
        else _masks.mask_from(expected, "expected", (len(tokens), len(tokens))).rows(),
        most,
        model.count_early,
    )
    return _report(native, model.layers)


def probe(
    forward: Forward,
    ids: Iterable[int],
    vocab_size: int,
    *,
    progress: bool | _progress.Watcher = True,
) -> NDArray[np.bool_]:
    """Which outputs depend on which tokens: [output row, token].

    `forward` takes a list of ids, and returns an array or tensor with a row for each output. Each
    token is changed in turn, to two other ids. A row must move by more than rounding to count.
    """
    tokens, size = token_ids(ids, vocab_size)
    cells, doubtful, counts_doubtful = _core.probe(
        BlackBox(forward, "forward", takes_layers=False),
        tokens,
        size,
        _progress.watcher(progress, "Probing"),
    )
    if doubtful:
        outcome = "True, since in 16 bits a leak can be as small" if counts_doubtful else "False"
        _values.warn(
            [
                f"{doubtful} pairs moved by no more than rounding could. They count as {outcome}. "
                "Run the model in a higher precision to settle them."
            ]
        )
    return np.frombuffer(cells, bool).reshape(-1, len(tokens)).copy()
