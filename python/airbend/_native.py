"""The C functions, their handles and their structs."""

from __future__ import annotations

import ctypes
import operator
import os
import reprlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import _declarations as c
from ._calls import on_progress, on_warning, pass_on_warnings
from ._errors import exception_for

shared_object = ctypes.CDLL(str(Path(__file__).with_name("_libraries") / "airbend.so"))
free = ctypes.CDLL(None).free
free.argtypes = [ctypes.c_void_p]


class Pointer(ctypes.c_void_p):
    """A parameter that takes an array, a struct or a handle."""

    @classmethod
    def from_param(cls, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return ctypes.c_void_p(value.ctypes.data)
        return ctypes.byref(value) if isinstance(value, ctypes.Structure) else ctypes.c_void_p.from_param(value)


class Library:
    """Has each C function. One that can fail takes no error, and raises instead. All release the GIL."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in c.FUNCTIONS:
            raise AttributeError(name)
        result, parameters, can_fail = c.FUNCTIONS[name]
        function: Any = shared_object[name]
        function.restype = result
        function.argtypes = [Pointer if each is ctypes.c_void_p else each for each in parameters]

        def checked(*arguments: Any) -> None:
            assert len(arguments) + 1 == len(parameters), name  # ctypes would pass any extra ones on
            error = c.airbend_error()
            status = function(*arguments, error)
            pass_on_warnings()
            if status != c.AIRBEND_OK:
                raise exception_for(error)

        made: Callable[..., Any] = checked if can_fail else function
        setattr(self, name, made)
        return made


lib = Library()


class Allocation:
    """What a C call made. It is freed once, and never by a forked child, whose copy may lack its threads."""

    def __init__(self, release: Callable[..., Any]) -> None:
        self.pointer, self.release, self.process = ctypes.c_void_p(), release, os.getpid()

    def free(self, process: Callable[[], int] = os.getpid) -> None:
        if self.process == process():
            address, self.pointer.value = self.pointer.value, None
            self.release(address)

    __del__ = free


class Handle:
    """Owns what a C call made, until nothing refers to it. Hold it, in a `with`, round calls that may change it."""

    borrowed: object = None
    """What must outlive it."""
    has_threads = False
    is_closed = False

    def __init__(self, release: Callable[..., Any], make: Callable[..., Any], *arguments: Any) -> None:
        made = Allocation(release)
        # The collector finalises a cycle's objects in any order, and a user's `__del__` or `finally` may still want
        # this one. It can't see into an array, so what is kept there is freed only after all of those have run.
        self._allocation = np.array(made, object)
        self._as_parameter_, self._process, self.lock = made.pointer, made.process, threading.RLock()
        make(*arguments, ctypes.byref(made.pointer))

    @property
    def address(self) -> int | None:
        return self._as_parameter_.value

    def close(self) -> None:
        """Frees it now. Only for a handle that is always used in a `with`."""
        with self.lock:
            self._allocation.item().free()
            self.is_closed = True

    def part(self, address: int) -> Handle:
        """For something that this one owns. Holding either holds both."""
        part = Handle(lambda _: None, lambda _: None)
        part._as_parameter_.value, part._process, part.lock = address, self._process, self.lock
        part.borrowed, part.has_threads = self, self.has_threads
        return part

    def __enter__(self) -> Handle:
        if self.has_threads and self._process != os.getpid():
            raise RuntimeError("this object's threads did not survive a fork; pickle it, or make it in this process")
        self.lock.acquire()
        if self.is_closed:
            self.lock.release()
            raise ValueError("it has been closed")
        return self

    def __exit__(self, *_: object) -> None:
        self.lock.release()

    def __reduce__(self) -> Any:
        raise TypeError("this Airbend object cannot be pickled or copied")


def text(value: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"expected a str, not {type(value).__name__}")
    return path(value)


def path(value: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError("embedded null byte")
    return encoded


def decoded(value: bytes | None) -> str:
    return os.fsdecode(value or b"")


def handle_of(owner: Any, kind: type) -> Any:
    """C cannot tell one kind of handle from another, and two kinds are called Model."""
    if not isinstance(owner, kind):
        library = kind.__module__.split(".")[1]
        raise TypeError(f"expected an airbend.{library}.{kind.__name__}, not {reprlib.repr(owner)}")
    return vars(owner)["_handle"]


def thread_count(asked: int) -> int:
    """As in joblib, -1 is every core and -2 all but one. To C, 0 is every core."""
    return max(asked, 0) if asked >= -1 else max(len(os.sched_getaffinity(0)) + 1 + asked, 1)


def threads_in(count: int | None) -> Any:
    return fill(c.airbend_threads(), count=thread_count(0 if count is None else operator.index(count)))


def fill(struct: Any, **members: Any) -> Any:
    """Sets the members that are not None, and keeps alive whatever they point to."""
    types = dict(struct._fields_)
    for name, value in members.items():
        kind = types[name]
        if value is None:
            continue
        if kind is ctypes.c_void_p:
            vars(struct)["_kept_" + name] = value
            setattr(struct, name, ctypes.cast(Pointer.from_param(value), kind))
        elif kind is ctypes.c_char_p:
            setattr(struct, name, value if isinstance(value, bytes) else text(value))
        elif kind is c.airbend_vec3:
            setattr(struct, name, vec3(value, name))
        elif kind is c.airbend_threads:
            setattr(struct, name, threads_in(value))
        elif issubclass(kind, ctypes.Structure):
            vars(struct)["_kept_" + name] = value
            setattr(struct, name, value)
        elif kind in (ctypes.c_float, ctypes.c_double):
            setattr(struct, name, float(value))
        else:
            number = int(value) if isinstance(value, np.bool_) else operator.index(value)
            setattr(struct, name, number)
            if getattr(struct, name) != number:
                raise ValueError(f"{name} cannot be {number}")
    return struct


def options(kind: Any, **members: Any) -> Any:
    """A struct with its defaults, these members, and callbacks for warnings and Ctrl-C."""
    struct = kind(ctypes.sizeof(kind))
    if (initialiser := kind.__name__ + "_init") in c.FUNCTIONS:
        getattr(lib, initialiser)(struct, ctypes.sizeof(kind))
    hooks = {name: hook for name, hook in [("warn", on_warning), ("progress", on_progress)] if hasattr(kind, name)}
    return fill(struct, **{**hooks, **members})


def filled(kind: Any, getter: Callable[..., Any], *arguments: Any) -> Any:
    struct = kind()
    getter(*arguments, struct, ctypes.sizeof(struct))
    return struct


def saved(writer: Callable[..., Any], *arguments: Any) -> bytes:
    """What a call writes to memory."""
    data, size = ctypes.c_void_p(), ctypes.c_size_t()
    try:
        writer(*arguments, ctypes.byref(data), ctypes.byref(size))
        return bytes((ctypes.c_char * size.value).from_address(data.value or 0))
    finally:
        free(data)


def choice(name: str, word: str, words: dict[str, int]) -> int:
    if not isinstance(word, str) or word not in words:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, words))}, not {word!r}")
    return words[word]


def whole(value: int, name: str, low: int, high: int = 2**31 - 1) -> int:
    """ctypes would wrap an argument that doesn't fit."""
    if not low <= operator.index(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return operator.index(value)


def vec3(value: Any, name: str) -> Any:
    if np.shape(value) != (3,):
        raise ValueError(f"{name} must be three numbers")
    return c.airbend_vec3(*map(float, value))


def triple(vector: Any) -> tuple[float, float, float]:
    return vector.x, vector.y, vector.z
