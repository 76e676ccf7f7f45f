from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._masks import Rows

_Watcher = Callable[[float], object] | None
_Forward = Callable[[list[int]], list[NDArray[Any]]]
_LeakFields = tuple[int, int, list[int], int]

class Report:
    verdict: str
    readings: list[tuple[dict[str, str], str]]
    family: str
    targets: list[int]
    leaks: list[_LeakFields]
    forbidden: list[_LeakFields]
    order: list[int] | None
    groups: list[list[int]] | None
    empty_rows: list[int]
    empty_content_rows: list[int]
    differs: bool
    findings: list[str]
    length: int
    def fix(self, is_in_content: bool, /) -> list[tuple[int, int]]: ...

class Audit:
    move: tuple[str, float, int, int, bool]
    pairs: tuple[int, int]
    token: int | None
    calls: int
    tests: int
    rounding: float
    lacks_first_layer: bool
    def png(self) -> bytes: ...

class PassOptions:
    def __init__(
        self, plan: dict[str, str], segments: list[int], memory: str, special_tokens: bool | None
    ) -> None: ...

class Pass:
    ids: list[int]
    tokens: list[str]
    segments: list[int]
    targets: list[int]
    log_prob: float | None
    def attention(self, is_query: bool, /) -> NDArray[np.float32] | None: ...
    def logits(self) -> NDArray[np.float32]: ...

class Model:
    sizes: tuple[int, int, int]
    def encode(self, text: str, options: PassOptions, /) -> list[int]: ...
    def run(
        self,
        given: str | list[int],
        order: str | None,
        options: PassOptions,
        mask: Rows | None,
        watcher: _Watcher,
    ) -> tuple[Pass, list[str]]: ...
    def score(
        self,
        inputs: list[str | list[int]],
        orders: list[str | None],
        options: PassOptions,
        watcher: _Watcher,
    ) -> tuple[list[float], str]: ...

class Attention:
    sizes: tuple[int, int]
    def __init__(self, weights: Rows | bytes, tokens: list[str] | bytes, /) -> None: ...

class Figure:
    size: int
    notes: str
    def refuse_obstacle(self) -> None: ...
    def png(self) -> bytes: ...
    def page(self) -> str: ...
    def save(self, name: bytes, force: bool, watcher: _Watcher) -> None: ...

def use_assets(folder: bytes, /) -> None: ...
def run_command(words: list[bytes], /) -> tuple[int, bytes]: ...
def check(
    mask: Rows,
    content: Rows | None,
    expected: Rows | None,
    companions: list[tuple[str, list[int], list[float]]],
    options: dict[str, str],
    sequences: list[tuple[dict[str, str], str, str]],
) -> tuple[list[Report], list[str]]: ...
def audit(
    forward: _Forward,
    precise: _Forward | None,
    ids: list[int],
    vocab_size: int,
    allowed: NDArray[np.bool_] | None,
    options: dict[str, str],
    companions: list[tuple[str, list[int], list[float]]],
    expected: Rows | None,
    tests: int | None,
    count_early: Callable[[], int],
) -> Audit: ...
def probe(
    forward: _Forward, ids: list[int], vocab_size: int, watcher: _Watcher
) -> tuple[bytes, int, bool]: ...
def perm_mask(length: int, options: dict[str, str], /) -> NDArray[np.float32]: ...
def load_model(name: bytes, /) -> Model: ...
def figure_options() -> dict[str, str]: ...
def figure(
    model: Model, options: dict[str, str], checked: Report | None, given: Attention | None = None
) -> Figure: ...
