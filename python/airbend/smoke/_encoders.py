"""libsmoke encodes no pictures, and asks its host to. Here Pillow does PNG and GIF, and Python itself WAV."""

from __future__ import annotations

import contextlib
import ctypes
import importlib
import itertools
import os
import uuid
import wave
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np

from .. import _declarations as c
from .._arrays import copied
from .._errors import UnsupportedError
from .._native import decoded, options

Pointer = ctypes.c_void_p
# The usual shortest delay that viewers obey, in the hundredths of a second that GIF counts in.
SHORTEST_DELAY = 2


def pillow() -> Any:
    try:
        return importlib.import_module("PIL.Image")
    except ImportError:
        raise UnsupportedError("PNG and GIF need Pillow: pip install pillow") from None


@contextlib.contextmanager
def whole_file(name: str) -> Iterator[BinaryIO]:
    """It appears whole or not at all."""
    target = os.path.realpath(name)
    if os.path.exists(target) and not os.path.isfile(target):
        with open(target, "wb") as file:
            yield file
        return
    temporary = os.path.join(os.path.dirname(target), f".{uuid.uuid4().hex}.tmp")
    try:
        with open(temporary, "xb") as file:
            yield file
        os.replace(temporary, target)
    except OSError as error:
        raise OSError(f"{name}: cannot write: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(temporary)


def image_at(address: int) -> Any:
    picture = c.airbend_picture.from_address(address)
    rgba = copied(picture.rgba, (picture.height, picture.width, 4), np.uint8)
    return pillow().fromarray(rgba if rgba[..., 3].min() < 255 else rgba[..., :3])


class Movie:
    """A GIF's pictures or a WAV's sound. They are kept in memory until the end."""

    def __init__(self, name: str, fps: float) -> None:
        self.name, self.fps, self.count = name, fps, 0
        self.images: list[Any] = []
        self.starts: list[int] = []
        self.sound = bytearray()

    def add_picture(self, address: int) -> None:
        start = round(100 * self.count / self.fps)
        self.count += 1
        if not self.starts or start - self.starts[-1] >= SHORTEST_DELAY:
            image = image_at(address).convert("RGBA")
            on_black = pillow().alpha_composite(pillow().new("RGBA", image.size, "black"), image)
            self.images.append(on_black.convert("RGB").quantize())
            self.starts.append(start)

    def write(self) -> None:
        if self.images:
            ends = [*self.starts[1:], round(100 * self.count / self.fps)]
            delays = [10 * max(end - start, SHORTEST_DELAY) for start, end in zip(self.starts, ends)]
            with whole_file(self.name) as file:
                self.images[0].save(file, "GIF", save_all=True, append_images=self.images[1:], loop=0,
                                    duration=delays if len(delays) > 1 else delays[0])
        elif self.sound:
            with whole_file(self.name) as file, wave.open(file, "wb") as sound:
                sound.setparams((1, 2, c.SMOKE_SOUND_RATE, len(self.sound) // 2, "NONE", ""))
                sound.writeframes(self.sound)


def callback(function: Callable[..., None], *parameters: Any) -> Any:
    """An exception can't pass through C, so it becomes the call's error."""
    def guarded(*arguments: Any) -> int:
        try:
            function(*arguments[:-1])
        except Exception as failure:
            error = c.airbend_error.from_address(arguments[-1])
            error.status = c.AIRBEND_ENOMEM if isinstance(failure, MemoryError) else c.AIRBEND_EIO
            error.line, error.file, error.message = 0, b"", os.fsencode(str(failure))[:1000]
            return int(error.status)
        return int(c.AIRBEND_OK)

    return ctypes.CFUNCTYPE(ctypes.c_int32, *parameters, Pointer)(guarded)


def host_for(outputs: Iterable[str]) -> Any:
    """The callbacks that outputs of these names need. A batch makes previews if they can write movies."""
    endings = {os.path.splitext(name)[1].lower() for name in outputs}
    if ".mp4" in endings:
        raise UnsupportedError("only the programs write MP4; write a GIF or PNG files, or use `smoke run`")
    if endings & {".png", ".gif"}:
        pillow()
    movies: dict[int, Movie] = {}
    numbers = itertools.count(1)

    def write_picture(_: int, name: bytes, picture: int) -> None:
        with whole_file(decoded(name)) as file:
            image_at(picture).save(file, "PNG", compress_level=1)

    def open_movie(_: int, name: bytes, width: int, height: int, fps: float, out: int) -> None:
        if not os.access(os.path.dirname(os.path.realpath(name)), os.W_OK) and not os.path.exists(name):
            raise OSError(f"{decoded(name)}: cannot write in its folder")
        number = next(numbers)
        movies[number], Pointer.from_address(out).value = Movie(decoded(name), fps), number

    def add_sound(movie: int, samples: int, count: int) -> None:
        movies[movie].sound += np.rint(copied(samples, (count,), np.float32) * 32767).astype(np.int16).tobytes()

    def close_movie(movie: int, keep: bool) -> None:
        closed = movies.pop(movie)
        if keep:
            closed.write()

    of_movies = {
        "open_movie": callback(open_movie, Pointer, ctypes.c_char_p, ctypes.c_int32, ctypes.c_int32, ctypes.c_double,
                               Pointer),
        "add_to_movie": callback(lambda movie, picture: movies[movie].add_picture(picture), Pointer, Pointer),
        "add_sound": callback(add_sound, Pointer, Pointer, ctypes.c_size_t),
        "close_movie": callback(close_movie, Pointer, ctypes.c_bool)}
    return options(c.smoke_callbacks, write_picture=callback(write_picture, Pointer, ctypes.c_char_p, Pointer),
                   **(of_movies if endings & {".gif", ".wav"} else {}))
