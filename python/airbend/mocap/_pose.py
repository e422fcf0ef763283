"""A body from pictures."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _declarations as c
from .._arrays import FilePath, Floats, Vector, copied, finite, view
from .._native import Handle, fill, filled, lib, options, path, triple
from ._frame import Frame, frame_out


class Sighting(NamedTuple):
    """A picture, and where the body is in it."""

    time: float
    picture: NDArray[np.uint8]
    """[height, width, 3], in RGB."""
    landmarks: Floats | None
    """[joints, 3]: x and y in pixels from the top left, and the visibility from 0 to 1. None if nobody is there."""
    eye: Vector
    """Where the camera is among the frames' positions. It looks along -Z."""
    focal_length: float
    """In pixels."""


def rgb_in(picture: ArrayLike) -> Any:
    """It points to a copy, which C may keep looking at."""
    pixels = np.asarray(picture)
    if pixels.dtype != np.uint8:
        raise TypeError(f"a picture must be of uint8, from 0 to 255, not of {pixels.dtype}")
    if pixels.ndim == 2:
        pixels = np.stack([pixels] * 3, axis=-1)
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4) or not pixels.size:
        raise ValueError(f"a picture must be [height, width], or that by 3 or 4, not {list(pixels.shape)}")
    return fill(c.mocap_rgb(), pixels=np.array(pixels[..., :3], order="C"), width=pixels.shape[1], height=len(pixels))


def sighting_in(sighting: Sighting) -> Any:
    landmarks = sighting.landmarks
    return options(c.mocap_sighting, time=finite(sighting.time, "time", (), np.float64),
                   picture=rgb_in(sighting.picture), eye=finite(sighting.eye, "eye", (3,)),
                   focal_length=finite(sighting.focal_length, "focal_length", ()),
                   landmarks=None if landmarks is None else finite(landmarks, "landmarks", (c.MOCAP_POSE_JOINTS, 3)))


def sighting_out(seen: Any) -> Sighting | None:
    rgb = seen.picture
    if not rgb.pixels:
        return None
    rows = np.lib.stride_tricks.as_strided(view(rgb.pixels, (1,), np.uint8, None), (rgb.height, rgb.width, 3),
                                           (rgb.stride or 3 * rgb.width, 3, 1))
    landmarks = copied(seen.landmarks, (c.MOCAP_POSE_JOINTS, 3), np.float32) if seen.landmarks else None
    return Sighting(seen.time, np.array(rows, order="C"), landmarks, triple(seen.eye), seen.focal_length)


class PoseTracker:
    """Follows one person from picture to picture. It needs the pose models, which `models` is the folder of.

    `field_of_view` is the camera's, in degrees across the picture's longer side.
    """

    def __init__(self, *, field_of_view: float | None = None, min_visibility: float | None = None,
                 models: FilePath | None = None) -> None:
        asked = options(c.mocap_pose_tracker_options, field_of_view=field_of_view, min_visibility=min_visibility,
                        models=models and path(models))
        self._handle = Handle(lib.mocap_pose_tracker_free, lib.mocap_pose_tracker_create, asked)
        self._time: float | None = None

    def push(self, picture: ArrayLike, time: float | None = None) -> Frame:
        """MediaPipe's 33 joints in the next picture, in metres. With nobody there, they are all NaN.

        The picture is uint8 in RGB, RGBA or grey; for OpenCV's BGR, give `picture[..., ::-1]`. Times must rise, and
        are by default a thirtieth of a second apart.
        """
        rgb = rgb_in(picture)
        with self._handle:
            if time is None:
                time = 0 if self._time is None else self._time + 1 / 30
            self._handle.borrowed = self._handle.borrowed, rgb  # After a failure it may point to either.
            lib.mocap_pose_tracker_push(self._handle, rgb, float(time))
            self._handle.borrowed, self._time = rgb, float(time)
            return frame_out(filled(c.mocap_frame, lib.mocap_pose_tracker_get_frame, self._handle))

    @property
    def sighting(self) -> Sighting | None:
        """The latest picture, with the body in it."""
        with self._handle:
            return sighting_out(filled(c.mocap_sighting, lib.mocap_pose_tracker_get_sighting, self._handle))
