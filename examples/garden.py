"""Writes what docs/props.md starts from: a plant and a bowl as OBJ files, and a synthetic performer
who punches the air at the one and knocks on the other. It needs only Python."""

from collections.abc import Callable
from functools import partial
from math import cos, dist, pi, sin, sqrt, tau
from pathlib import Path

Point = tuple[float, float, float]


def part(shape: Callable[[float, float], Point], rings: int, sides: int) -> str:
    """A stack of rings, whose first and last are single points. The shape takes a share of the
    way along, and an angle. Negative numbers count back from the last vertex."""
    lines = ["v {:.5f} {:.5f} {:.5f}".format(*shape(ring / rings, tau * side / sides))
             for ring in range(rings + 1) for side in range(sides if ring % rings else 1)]
    first, last = -(rings - 1) * sides - 1, -sides - 1
    for a in range(sides):
        b = (a + 1) % sides
        lines += [f"f {first - 1} {first + a} {first + b}", f"f {last + a} -1 {last + b}"]
        lines += [f"f {row + a} {row + sides + a} {row + sides + b} {row + b}"
                  for row in range(first, last, sides)]
    return "\n".join(lines) + "\n"


def stem(along: float, angle: float) -> Point:
    radius = (0.016 - 0.007 * along) * (0 < along < 1)
    return radius * cos(angle), 1.1 * max(along - 0.04, 0), radius * sin(angle)


def leaf(number: int, along: float, angle: float) -> Point:
    """It leaves the stem steeply, and arches outwards."""
    stalk = 0.007 * (0 < along < 1)
    across, thick = (stalk + 0.055 * sin(along * along * pi)) * sin(angle), stalk * cos(angle)
    out = 0.24 * along * (0.4 + 0.6 * along) + 0.8 * thick
    up = 0.42 + 0.1 * number + 0.34 * along - 0.08 * along * along - 0.6 * thick
    heading = 2.4 * number
    return out * cos(heading) - across * sin(heading), up, out * sin(heading) + across * cos(heading)


def bowl(along: float, angle: float) -> Point:
    """Up the outside, and down the inside."""
    wall = 0.007 * (along > 0.5)
    slope = pi / 2 * min(2.1 * min(along, 1 - along), 1)
    radius = (0.14 - wall) * sin(slope)
    return radius * cos(angle), 0.13 - (0.13 - wall) * cos(slope), radius * sin(angle)


# The performer faces +Z. These are times, and places of a hand.
PUNCHES = [(0.0, (0.25, 1.15, 0.25)), (0.5, (0.2, 1.3, 0.2)), (0.68, (0.85, 1.25, 0.1)),
           (1.1, (0.25, 1.25, 0.2)), (3.4, (0.2, 1.3, 0.2)), (3.56, (0.85, 1.25, 0.1)),
           (4.0, (0.25, 1.2, 0.2)), (5.0, (0.28, 0.85, 0.15))]
KNOCKS = [(0.0, (-0.27, 0.85, 0.15)), (1.2, (-0.27, 0.85, 0.15)), (1.6, (-0.25, 1.15, 0.3)),
          (1.85, (-0.5, 1.02, 0.3)), (2.2, (-0.2, 1.2, 0.3)), (2.6, (-0.2, 1.2, 0.3)),
          (2.78, (-0.51, 1.02, 0.3)), (3.1, (-0.25, 1.1, 0.25)), (5.0, (-0.27, 0.85, 0.15))]
JOINTS = "shoulder", "elbow", "wrist", "hand", "hip", "knee", "ankle", "foot"


def blend(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), a[2] + share * (b[2] - a[2])


def half_body(side: int, keys: list[tuple[float, Point]], time: float) -> list[Point]:
    later = next(i for i in range(1, len(keys)) if keys[i][0] >= time)
    (start, a), (end, b) = keys[later - 1], keys[later]
    share = (time - start) / (end - start)
    shoulder, hand = (0.19 * side, 1.42, 0.0), blend(a, b, share * share * (3 - 2 * share))
    slack = sqrt(max(0.12 - dist(shoulder, hand) ** 2 / 4, 0))
    x, y, z = blend(shoulder, hand, 0.45)
    elbow = x + 0.3 * side * slack, y - 0.6 * slack, z - 0.6 * slack
    return [shoulder, elbow, blend(elbow, hand, 0.78), hand, (0.1 * side, 0.92, 0),
            (0.14 * side, 0.5, 0.03), (0.17 * side, 0.08, 0), (0.19 * side, 0.03, 0.14)]


def take() -> str:
    names = ["head"] + [f"{side}_{joint}" for side in ("left", "right") for joint in JOINTS]
    lines = ["time," + ",".join(f"{name}_{axis}" for name in names for axis in "xyz")]
    for time in (frame / 60 for frame in range(301)):
        points = [(0, 1.63, 0.02), *half_body(1, PUNCHES, time), *half_body(-1, KNOCKS, time)]
        lines.append(f"{time:.4f}," + ",".join(f"{value:.4f}" for point in points for value in point))
    return "\n".join(lines) + "\n"


Path("plant.obj").write_text(part(stem, 25, 10) + "".join(part(partial(leaf, i), 14, 10) for i in range(7)))
Path("bowl.obj").write_text(part(bowl, 25, 40))
Path("gardener.csv").write_text(take())
