"""Warnings and Ctrl-C during calls into C."""

from __future__ import annotations

import ctypes
import functools
import os
import sys
import threading
import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

from . import _declarations as c
from ._errors import AirbendWarning
from ._messages import message_out

Function = TypeVar("Function", bound=Callable[..., Any])
PACKAGE = os.path.dirname(__file__) + os.sep
# For an interrupted call to remove its unfinished files.
SECONDS_TO_STOP = 0.5


class Caller(threading.local):
    """The libraries call back on the thread that called them."""

    def __init__(self) -> None:
        self.heard: list[str] = []
        self.stop: threading.Event | None = None  # only in a long call's own thread


caller = Caller()


def is_interrupted() -> bool:
    return caller.stop is not None and caller.stop.is_set()


Stop = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p)
should_stop = Stop(lambda _: is_interrupted())
on_warning = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)(
    lambda _, message: caller.heard.append(message_out(message)))
on_fault = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(
    lambda _, error: caller.heard.append(message_out(c.airbend_error.from_address(error).message)))
on_progress = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint64)(
    lambda *_: is_interrupted())


def pass_on_warnings() -> None:
    """Each is put down to the first line outside this package."""
    if not caller.heard or caller.stop:
        return
    heard, caller.heard = caller.heard, []
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE):
        frame, level = frame.f_back, level + 1
    for message in heard:
        warnings.warn(message, AirbendWarning, stacklevel=level)


def run_interruptibly(function: Callable[[], Any]) -> Any:
    """Python handles Ctrl-C only on the main thread and outside C, so that thread waits while another works.

    Work that reports progress is then cancelled. Any other runs on to its end unseen, and keeps its arguments alive.
    """
    if threading.current_thread() is not threading.main_thread() or sys.is_finalizing():
        return function()
    stop, done = threading.Event(), threading.Event()
    outcome: dict[str, Any] = {}

    def work() -> None:
        caller.stop = stop
        try:
            outcome["result"] = function()
        except BaseException as error:
            outcome["error"] = error
        outcome["heard"] = caller.heard
        done.set()

    try:
        threading.Thread(target=work, name="airbend", daemon=True).start()
        done.wait()
    except BaseException:
        stop.set()
        done.wait(SECONDS_TO_STOP)
        raise
    caller.heard += outcome["heard"]
    pass_on_warnings()
    if "error" in outcome:
        raise outcome.pop("error")
    return outcome["result"]


def interruptible(function: Function) -> Function:
    @functools.wraps(function)
    def run(*arguments: Any, **keywords: Any) -> Any:
        return run_interruptibly(lambda: function(*arguments, **keywords))

    return cast(Function, run)
