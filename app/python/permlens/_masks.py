"""Arrays, tensors and FlexAttention's masks, as rows that the core asks for a few at a time.

A mask of 32,768 tokens has a billion cells, so it is never copied or built as a whole.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _values

Place = tuple[int, ...]
Rows = tuple[list[int], bool, Callable[[int, int], NDArray[Any]]]


@dataclass(frozen=True)
class Mask:
    """The axes are the batch's, then rows and columns. Of four or more, the third last is heads."""

    shape: tuple[int, ...]
    block: Callable[[Place, int, int], NDArray[Any]]  # the rows from first to end of one matrix
    repeats_heads: bool = False
    is_function: bool = False  # so True is visible

    @property
    def sequences(self) -> tuple[int, ...]:
        return self.shape[: -3 if len(self.shape) > 3 else -2]

    def indices(self) -> list[str]:
        """How each sequence is subscripted, such as "1, :, "."""
        if math.prod(self.sequences) > 1024:
            raise ValueError(f"The mask has shape {self.shape}. Give up to 1,024 masks at once.")
        heads = "" if len(self.shape) < 4 else ("0, " if self.shape[-3] == 1 else ":, ")
        return ["".join(f"{i}, " for i in index) + heads for index in np.ndindex(self.sequences)]

    def rows(self) -> Rows:
        """Its shape as the core takes it, whether it holds floats, and a reader of its rows."""
        *batch, height, width = self.shape
        if self.repeats_heads:
            batch[-1] = 1

        def read(first: int, count: int) -> NDArray[Any]:
            parts = []
            for matrix in range(first // height, (first + count - 1) // height + 1):
                place = tuple(map(int, np.unravel_index(matrix, batch))) if batch else ()
                start = first - matrix * height
                parts.append(self.block(place, max(start, 0), min(start + count, height)))
            values = np.concatenate(parts) if len(parts) > 1 else parts[0]
            is_double = values.dtype.kind == "f" and values.itemsize > 4
            kind = bool if values.dtype == bool else (np.float64 if is_double else np.float32)
            return np.ascontiguousarray(values, kind)

        count = math.prod(self.sequences)
        shape = [count, math.prod(batch) // count, height, width] if batch else [height, width]
        is_float = not self.is_function and self.block((0,) * len(batch), 0, 1).dtype.kind == "f"
        return shape, is_float, read


def _from_array(value: Any, name: str) -> Mask:
    if type(value).__name__ == "CausalBias" or "sparse" in str(getattr(value, "layout", "")):
        raise TypeError(f"{name} should be a dense tensor that holds the mask's own values.")
    is_tensor = hasattr(value, "detach") and hasattr(value, "stride")
    values: Any = value if is_tensor else _values.array(value, name)
    if values.ndim == 0 or 0 in values.shape:
        raise ValueError(f"{name} needs rows and columns, but has shape {tuple(values.shape)}.")
    if values.ndim == 1:
        values = values[None]
    strides = values.stride() if is_tensor else values.strides
    return Mask(
        tuple(values.shape),
        lambda place, first, end: _values.array(values[place][first:end], name),
        repeats_heads=values.ndim > 3 and strides[-3] == 0,
    )


def _evaluate(function: Any, place: Place, rows: range, columns: int, device: Any) -> NDArray[Any]:
    """A `mask_mod` is written for one cell. With PyTorch it is mapped as FlexAttention maps it."""
    if (torch := sys.modules.get("torch")) is None:
        values = function(*map(np.int64, place), np.array(rows)[:, None], np.arange(columns)[None])
    else:
        across = torch.vmap(function, in_dims=(None, None, None, 0))
        down = torch.vmap(across, in_dims=(None, None, 0, None))
        values = down(
            *(torch.tensor(index, device=device) for index in place),
            torch.arange(rows.start, rows.stop, device=device),
            torch.arange(columns, device=device),
        )
    result = _values.array(values, "What mask_mod returns")
    if result.dtype != bool:
        raise TypeError(f"mask_mod should return booleans, but returns {result.dtype}.")
    return np.broadcast_to(result, (len(rows), columns))


class _Unknown:
    """Stands in for b or h, and raises at any use of its value."""

    def __init__(self, like: Any) -> None:
        self.new_ones = getattr(like, "new_ones", None)  # and_masks and or_masks start from these
        self.new_zeros = getattr(like, "new_zeros", None)

    def _refuse(self, *_: Any) -> NoReturn:
        raise TypeError("It has no value.")

    __eq__ = __bool__ = __index__ = __array__ = __hash__ = _refuse


def _refuse_unchecked(function: Any, counts: Place, device: Any) -> None:
    """Raises if it has a mask of its own for sequences or heads beyond the first."""
    torch = sys.modules.get("torch")

    def works(*place: int | None) -> bool:
        zero = torch.tensor(0, device=device) if torch else np.int64(0)
        try:
            function(
                *(_Unknown(zero) if each is None else zero + each for each in place), zero, zero
            )
        except (AttributeError, IndexError, RuntimeError, TypeError):
            return False
        return True

    if (counts[0] == 1 and not works(None, 0) and works(1, 0)) or (
        counts[1] == 1 and not works(0, None) and works(0, 1)
    ):
        raise ValueError(
            "This mask_mod depends on b or h. Give a BlockMask that has their numbers as B and H."
        )


def _from_function(function: Any, height: int, width: int, sequences: int) -> Mask:
    _refuse_unchecked(function, (sequences, 1), None)

    def block(place: Place, first: int, end: int) -> NDArray[Any]:
        return _evaluate(function, (*place, 0, 0)[:2], range(first, end), width, None)

    batch = (sequences,) if sequences > 1 else ()
    return Mask((*batch, height, width), block, is_function=True)


def _from_block_mask(mask: Any) -> Mask:
    """A full tile is visible, a partial one follows `mask_mod`, and all others are hidden."""
    *batch, height, width = mask.shape
    tall, wide = mask.BLOCK_SIZE
    device = getattr(mask.kv_indices, "device", None)
    _refuse_unchecked(mask.mask_mod, (1, 1, *batch)[-2:], device)

    def tiles(counts: Any, indices: Any, place: Place, first: int, end: int) -> NDArray[np.bool_]:
        listed = np.zeros(((end - 1) // tall - first // tall + 1, -(-width // wide)), bool)
        for row, tile in enumerate(range(first // tall, (end - 1) // tall + 1)):
            if counts is not None:
                columns = indices[place][tile][: int(counts[place][tile])]
                listed[row, _values.array(columns, "mask")] = True
        return listed.repeat(wide, 1)[np.arange(first, end) // tall - first // tall, :width]

    def block(place: Place, first: int, end: int) -> NDArray[Any]:
        cells = _evaluate(mask.mask_mod, (0, 0, *place)[-2:], range(first, end), width, device)
        partial = tiles(mask.kv_num_blocks, mask.kv_indices, place, first, end)
        full = tiles(mask.full_kv_num_blocks, mask.full_kv_indices, place, first, end)
        visible: NDArray[Any] = full | (partial & cells)
        return visible

    return Mask((*batch, height, width), block, is_function=True)


def mask_from(
    value: Any, name: str, size: tuple[int, int] | None = None, sequences: int = 1
) -> Mask:
    """`size` is the rows and columns, which only a `mask_mod` needs."""
    if hasattr(value, "kv_indices"):
        return _from_block_mask(value)
    if not callable(value):
        return _from_array(value, name)
    if size is None or size[0] < 1:
        raise ValueError("A mask_mod has no size of its own. Give the number of tokens as length.")
    return _from_function(value, *size, sequences)
