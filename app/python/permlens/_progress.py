"""How far a long call has come."""

import sys
import time
from collections.abc import Callable

Watcher = Callable[[float], object]
QUIET_SECONDS = 2


def watcher(progress: bool | Watcher, title: str) -> Watcher | None:
    """True prints each tenth to standard error, once the call has turned out to be long."""
    if callable(progress):
        return progress
    if not isinstance(progress, bool):
        raise TypeError("progress should be True, False or a function of the fraction done.")
    start, shown = time.monotonic(), -1

    def report(fraction: float) -> None:
        nonlocal shown
        if time.monotonic() - start > QUIET_SECONDS and int(10 * fraction) > shown:
            shown = int(10 * fraction)
            print(f"{title}: {int(100 * fraction)}%", file=sys.stderr, flush=True)

    return report if progress else None
