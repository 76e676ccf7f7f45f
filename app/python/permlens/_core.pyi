from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ._masks import Rows

_Watcher = Callable[[float], object] | None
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
def perm_mask(length: int, options: dict[str, str], /) -> NDArray[np.float32]: ...
def load_model(name: bytes, /) -> Model: ...
def figure_options() -> dict[str, str]: ...
def figure(model: Model, options: dict[str, str], checked: Report | None) -> Figure: ...
