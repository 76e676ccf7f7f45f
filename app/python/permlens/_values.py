"""From what people pass to what the core takes."""

import operator
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray


def array(value: Any, name: str) -> NDArray[Any]:
    """Of numbers or booleans. A torch tensor may be on any device, and of any type."""
    if hasattr(value, "detach") and hasattr(value, "cpu"):
        if getattr(value, "is_meta", False):
            raise ValueError(f"{name} is a meta tensor, which has no values.")
        value = value.detach().cpu()
        if "float" in str(value.dtype) and str(value.dtype) != "torch.float64":
            value = value.float()  # NumPy has no bfloat16
    elif isinstance(value, list | tuple) and value and hasattr(value[0], "detach"):
        value = [array(part, name) for part in value]
    try:
        result = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} has rows of different lengths.") from error
    if result.dtype.name == "bfloat16":
        return result.astype(np.float32)
    if result.dtype.kind not in "biuf":
        raise TypeError(f"{name} should hold numbers or booleans, but is {described(value)}.")
    return result


def described(value: object) -> str:
    return f"{type(value).__name__} {repr(value)[:40]}"


def integer(value: Any, name: str) -> int:
    if isinstance(value, bool | np.bool_) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} should be a whole number, but is {described(value)}.")
    number = operator.index(value)
    if abs(number) >= 2**31 - 1:
        raise ValueError(f"{name} is too large.")
    return number


def integers(value: Any, name: str) -> list[int]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"{name} should be a list of whole numbers, but is {described(value)}.")
    numbers: list[int] = []
    for each in value:
        if len(numbers) > 100_000:
            raise ValueError(f"{name} is too long.")
        numbers.append(integer(each, f"Each of {name}"))
    return numbers


def ids(value: Any) -> list[int]:
    """A batch of one, as tokenizers give it, will do."""
    is_batch = getattr(value, "ndim", 1) == 2 and len(value) == 1
    return integers(value[0] if is_batch else value, "ids")


def flags(value: Any) -> list[bool] | None:
    """If it has a boolean for each position. As positions, 0 and 1 could occur only once each."""
    if not isinstance(value, list | tuple) and not hasattr(value, "ndim"):
        return None
    values = array(value, "A list of positions")
    if values.ndim != 1 or values.size == 0 or not np.isin(values, (0, 1)).all():
        return None
    is_flags = values.dtype.kind in "bf" or values.size > len(set(values.tolist()))
    return [bool(each) for each in values] if is_flags else None


def positions(value: Any, name: str) -> list[int]:
    """A list of them, or a boolean for each position."""
    marks = flags(value)
    return [i for i, is_set in enumerate(marks) if is_set] if marks else integers(value, name)


def check_flag_counts(length: int, **lists: Any) -> None:
    for name, value in lists.items():
        if (marks := flags(value)) and len(marks) != length:
            raise ValueError(f"{name} has {len(marks)} booleans, but there are {length} positions.")


def text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} should be a str, but is {described(value)}.")
    value.encode()  # raises on half a surrogate pair
    return value


def path(value: Any) -> bytes:
    name = os.fsencode(value)
    if b"\0" in name:
        raise ValueError("A path cannot hold a NUL character.")
    return name


def joined(numbers: Iterable[int], origin: int = 0) -> str:
    return ",".join(str(number + origin) for number in numbers)


def pairs(value: Any, name: str, origin: int) -> str:
    items = value.items() if isinstance(value, Mapping) else value
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise TypeError(f"{name} should be a list of pairs, but is {described(value)}.")
    halves = [integers(item, name) for item in items]
    if any(len(pair) != 2 for pair in halves):
        raise ValueError(f"{name} should be a list of pairs.")
    return ",".join(f"{first + origin}:{second + origin}" for first, second in halves)


def spans(value: Any, origin: int, name: str = "spans") -> str:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise TypeError(f"{name} should be like [[3], [1, 2]], but is {described(value)}.")
    parts = []
    for item in value:
        span = integers(item, name)
        if not span or span[0] < 0 or span != list(range(span[0], span[0] + len(span))):
            raise ValueError(f"A span lists consecutive positions, such as [1, 2], not {span}.")
        parts.append(f"{span[0] + origin}-{span[-1] + origin}")
    return ",".join(parts) or "none"


def groups(value: Any, name: str) -> list[list[int]]:
    """An order's steps. Each is given as a position, or as a list of positions that are tied."""
    if not isinstance(value, list | tuple):
        return [[position] for position in integers(value, name)]
    steps = [
        integers(step if np.ndim(step) > 0 or isinstance(step, set) else [step], name)
        for step in value
    ]
    if not all(steps):
        raise ValueError(f"A step of {name} needs at least one position.")
    return steps


def order_text(steps: list[list[int]], origin: int) -> str:
    return ",".join("+".join(str(position + origin) for position in step) for step in steps)


def option_text(name: str, value: Any, origin: int = 0) -> str:
    """One of a mask's options, as the command line would have it but for `origin`."""
    if name in ("family", "ones", "empty_row", "recipe"):
        return text(value, name)
    if name in ("targets", "replaced", "kept", "forbidden"):
        return joined(positions(value, name), origin)
    if name == "order":
        return order_text(groups(value, name), origin)
    if name == "documents":
        return joined(integers(value, name), 0)
    if name == "parents":
        rows = (
            [-1 if each is None else each for each in value]
            if isinstance(value, list | tuple)
            else value
        )
        return joined(integers(rows, name), origin)
    if name == "slots":
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise TypeError(f"slots should be like [0, None, 1], but is {described(value)}.")
        tokens = (None if each is None else integer(each, "Each of slots") for each in value)
        return ",".join("-" if token is None else str(token + origin) for token in tokens)
    if name == "predicts":
        return pairs(value, name, origin)
    return spans(value, origin, name) if name in ("spans", "blocks") else str(integer(value, name))


def option_texts(**options: Any) -> dict[str, str]:
    return {
        name.replace("_", "-"): option_text(name, value)
        for name, value in options.items()
        if value is not None
    }


def option_value(name: str, words: str) -> Any:
    """The reverse of `option_text`, for the options that settle a reading."""
    if name not in ("blocks", "targets"):
        return int(words) if words.isdigit() else words
    runs = [] if words == "none" else [item.split("-") for item in words.split(",")]
    ranges = [list(range(int(ends[0]), int(ends[-1]) + 1)) for ends in runs]
    return ranges if name == "blocks" else [position for run in ranges for position in run]


def in_python(words: str) -> str:
    """The core names cells and options as a file's reader would."""
    cell = r"at row (\d+), column (\d+)"
    words = re.sub(cell, lambda at: f"at [{int(at[1]) - 1}, {int(at[2]) - 1}]", words)
    return re.sub(r"(?<![\w/\"-])--([a-z0-9-]+)", lambda name: name[1].replace("-", "_"), words)


@contextmanager
def python_errors() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if in_python(str(error)) == str(error):
            raise
        raise ValueError(in_python(str(error))) from None


def warn(notes: Iterable[str], depth: int = 1) -> None:
    """As from the caller of the function that is `depth` calls above this one."""
    for note in notes:
        if note:
            warnings.warn(in_python(note), stacklevel=depth + 2)
