"""Motion: reading, editing and writing it, making more from examples, and taking it live."""

from ._author import Author, Step
from ._avatar import Avatar
from ._blend import Blend, BlendSpace, Registration, blend, join
from ._clip import Clip
from ._frame import Frame
from ._graph import MotionGraph, Route
from ._pose import PoseTracker, Sighting
from ._read import read, read_clips
from ._sensors import attitude
from ._source import Source
from ._synthetic import Span, synthesize, synthesize_exercise

__all__ = ["Author", "Avatar", "Blend", "BlendSpace", "Clip", "Frame", "MotionGraph", "PoseTracker", "Registration",
           "Route", "Sighting", "Source", "Span", "Step", "attitude", "blend", "join", "read", "read_clips",
           "synthesize", "synthesize_exercise"]
