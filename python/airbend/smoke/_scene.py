"""The domain, its air, sources, obstacles and props, the camera, and what each gesture does."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping
from typing import Any, Union

import numpy as np

from .. import _declarations as c
from .. import modal
from .._arrays import FilePath, view
from .._calls import on_warning
from .._native import Handle, decoded, fill, lib, options, path, saved, text


def value_text(value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, (str, os.PathLike)):
        return str(os.fspath(value))
    return " ".join(map(str, np.ravel(value)))


class Scene:
    """The keys of a scene, from an INI file, a mapping or both: Scene({"smoke.buoyancy": 2}).

    A value is text, as in the file, or a number, a switch or a sequence of numbers. A prop's model may
    be a `modal.Model`: Scene({"prop.bowl.model": bowl}).
    """

    def __init__(self, source: SceneLike = None, keys: Mapping[str, Any] | None = None) -> None:
        if isinstance(source, Scene):
            with source._handle:
                self._handle: Handle = Handle(lib.smoke_scene_free, lib.smoke_scene_copy, source._handle)
        else:
            self._handle = Handle(lib.smoke_scene_free, lib.smoke_scene_create)
            self._link_libraries()
        if isinstance(source, Mapping):
            self.update(source)
        elif source is not None and not isinstance(source, Scene):
            self._handle = Handle(lib.smoke_scene_free, lib.smoke_scene_read_over, self._handle, path(source),
                                  on_warning, None)
        self.update(keys or {})

    def _link_libraries(self) -> None:
        """Its copies keep them."""
        lib.airbend_scene_accept_motion(self._handle, READING)
        lib.airbend_scene_accept_props(self._handle)

    def __getstate__(self) -> tuple[bytes, dict[bytes, bytes]]:
        """Its text, and the meshes and takes that the text names."""
        files = {}

        def keep(_: int, address: int, __: int) -> int:
            file = c.smoke_file.from_address(address)
            files[file.name] = view(file.data, (file.size,), np.uint8, None).tobytes()
            return int(c.AIRBEND_OK)

        callback = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3)(keep)
        with self._handle:
            return saved(lib.smoke_scene_write_memory, self._handle, callback, None), files

    def __setstate__(self, state: tuple[bytes, dict[bytes, bytes]]) -> None:
        ini, files = state
        listed = (c.smoke_file * len(files))()
        for file, (name, data) in zip(listed, files.items()):
            fill(file, name=name, data=np.frombuffer(data, np.uint8), size=len(data))
        self._handle = Handle(lib.smoke_scene_free, lib.smoke_scene_read_memory, ini, len(ini), listed, len(files),
                              None, None)
        self._link_libraries()

    def __setitem__(self, key: str, value: Any) -> None:
        with self._handle:
            if isinstance(value, modal.Model):
                data = np.frombuffer(value.__getstate__(), np.uint8)
                lib.smoke_scene_set_memory(self._handle, text(key),
                                           fill(c.smoke_file(), name=f"{key}.modal", data=data, size=len(data)))
            else:
                lib.smoke_scene_set(self._handle, text(key), text(value_text(value)))

    def __getitem__(self, key: str) -> str:
        value = ctypes.create_string_buffer(8192)
        with self._handle:
            lib.smoke_scene_get(self._handle, text(key), value, len(value))
        return decoded(value.value)

    def __contains__(self, key: str) -> bool:
        """Whether it has been set."""
        with self._handle:
            return bool(lib.smoke_scene_is_set(self._handle, text(key)))

    def update(self, keys: Mapping[str, Any]) -> None:
        for key, value in keys.items():
            self[key] = value

    def write(self, file: FilePath) -> None:
        """As an INI file for `smoke run`, with its meshes and takes beside it."""
        with self._handle:
            lib.smoke_scene_write(self._handle, path(file))


SceneLike = Union[Scene, Mapping[str, Any], FilePath, None]
READING = options(c.mocap_read_options)
