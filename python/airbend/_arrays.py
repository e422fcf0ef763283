"""Arrays and lists of names, into C and out of it."""

from __future__ import annotations

import ctypes
import math
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _declarations as c
from ._native import decoded, free, path, text

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
FilePath = Union[str, "os.PathLike[str]"]
# A choice of joints or groups: a list, or text such as "arms" or "arms,head".
Joints = Union[str, Sequence[str], None]
Picture = NDArray[np.uint8]
Vector = tuple[float, float, float]


def numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    """Masked values become NaN."""
    if hasattr(values, "tocsr"):
        raise TypeError(f"{name} is sparse, and must be dense")
    array = np.asarray(values)
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported in {name}")
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must be numbers, not {array.dtype}")
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.nan, array)  # type: ignore[no-untyped-call]
    return array.astype(np.float64) if array.dtype.kind == "O" else array


def packed(values: ArrayLike, name: str, shape: tuple[int | str, ...], dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """As C wants it, which is a copy only if need be. A word in the shape stands for any length."""
    array = numbers(values, name)
    if array.ndim != len(shape) or any(size != array.shape[i] for i, size in enumerate(shape) if isinstance(size, int)):
        raise ValueError(f"{name} must have the shape [{', '.join(map(str, shape))}], not {list(array.shape)}")
    result: NDArray[Any] = np.require(array, dtype, ["C", "A"])
    if result.dtype.kind in "iu" and not np.array_equal(result, array):
        raise ValueError(f"{name} must be whole numbers that fit {result.dtype}")
    return result


def finite(values: ArrayLike, name: str, shape: tuple[int | str, ...], dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """`packed`, for calls that can't fail, and so can't refuse a NaN themselves."""
    array = packed(values, name, shape, dtype)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite")
    return array


def unit_quaternion(values: ArrayLike, name: str) -> Any:
    turn = finite(values, name, (4,)).astype(np.float64)
    if not turn.any():
        raise ValueError(f"{name} must be a quaternion x, y, z, w that is not all 0")
    return c.airbend_quat(*turn / np.linalg.norm(turn))


def view(address: int | None, shape: tuple[int, ...], dtype: DTypeLike, owner: object) -> NDArray[Any]:
    """A read-only array over memory that never changes. It keeps that memory's owner alive."""
    memory: Any = (ctypes.c_char * (math.prod(shape) * np.dtype(dtype).itemsize)).from_address(address or 0)
    memory.owner = owner
    return np.frombuffer(memoryview(memory).toreadonly() if len(memory) else b"", dtype).reshape(shape)


def copied(address: int | None, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    return np.array(view(address, shape, dtype, None))


def blank_picture(width: int, height: int) -> Picture:
    return np.empty((height, width, 4), np.uint8)


def picture_out(picture: Any) -> Picture:
    """It frees C's pixels."""
    try:
        return copied(picture.rgba, (picture.height, picture.width, 4), np.uint8)
    finally:
        free(picture.rgba)


def drawn(draw: Callable[..., Any], *arguments: Any) -> Picture:
    picture = c.airbend_picture()
    draw(*arguments, picture)
    return picture_out(picture)


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def names_in(names: Iterable[str | None] | None, count: int | None = None, what: str = "names") -> Any:
    if names is None:
        return None
    if isinstance(names, str):
        raise TypeError(f"{what} must be a list of names, not one str")
    encoded = [None if name is None and what == "roles" else text(name) for name in names]  # type: ignore[arg-type]
    if count is not None and len(encoded) != count:
        raise ValueError(f"expected {count} {what}, not {len(encoded)}")
    return (ctypes.c_char_p * len(encoded))(*encoded)


def joints_in(joints: Joints) -> Any:
    return names_in(joints.split(",") if isinstance(joints, str) else joints, what="joints")


def joined(joints: Joints) -> bytes | None:
    return None if joints is None else b",".join(joints_in(joints))


def paths_in(paths: FilePath | Iterable[FilePath]) -> Any:
    encoded = [path(each) for each in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)]
    return (ctypes.c_char_p * len(encoded))(*encoded)


def roles_out(address: int | None, count: int) -> tuple[str | None, ...]:
    names: Any = (ctypes.c_char_p * count).from_address(address or 0)
    return tuple(decoded(name) if name else None for name in names)


def names_out(address: int | None, count: int) -> tuple[str, ...]:
    return tuple(name or "" for name in roles_out(address, count))
