"""Meshes whose modes are known, as vertices and triangles."""

import math
from collections.abc import Callable

Mesh = tuple[list[tuple[float, ...]], list[tuple[int, ...]]]


def prism(outline: list[tuple[float, float]], depth: float) -> Mesh:
    """An anticlockwise outline in X and Y, drawn out along Z."""
    n = len(outline)
    sides = [(i, (i + 1) % n, n + (i + 1) % n, n + i) for i in range(n)]
    return ([(x, y, z) for z in (0, depth) for x, y in outline],
            [tuple(range(n - 1, -1, -1)), tuple(range(n, 2 * n)), *sides])


def box(x: float, y: float, z: float) -> Mesh:
    return prism([(0, 0), (x, 0), (x, y), (0, y)], z)


def lathe(profile: list[tuple[float, float]], steps: int = 192, closed: bool = True) -> Mesh:
    """Radii and heights, turned about Z."""
    n = len(profile)
    angles = [2 * math.pi * step / steps for step in range(steps)]
    return ([(r * math.cos(a), r * math.sin(a), z) for a in angles for r, z in profile],
            [(s * n + i, (s + 1) % steps * n + i, (s + 1) % steps * n + (i + 1) % n, s * n + (i + 1) % n)
             for s in range(steps) for i in range(n if closed else n - 1)])


def tube(radius: float, wall: float, length: float) -> Mesh:
    inner, outer = radius - wall / 2, radius + wall / 2
    return lathe([(inner, 0), (outer, 0), (outer, length), (inner, length)])


def sphere(radius: float, steps: int = 64) -> Mesh:
    angles = [math.pi * i / steps for i in range(steps + 1)]
    return lathe([(radius * round(math.sin(a), 12), -radius * math.cos(a)) for a in angles], 2 * steps, False)


def fork() -> Mesh:
    half = [(-40, -2), (0, -2), (0, -8), (88, -8), (88, -4), (8, -4)]
    return prism([(x / 1000, y / 1000) for x, y in half + [(x, -y) for x, y in reversed(half)]], 0.004)


def turned(mesh: Mesh, *degrees: float) -> Mesh:
    """About Z, then X, then Y."""
    points = mesh[0]
    for angle in map(math.radians, (*degrees, 0, 0)[:3]):
        c, s = math.cos(angle), math.sin(angle)
        points = [(s * x + c * y, z, c * x - s * y) for x, y, z in points]
    return points, mesh[1]


def moved(mesh: Mesh, *by: float) -> Mesh:
    return [tuple(a + b for a, b in zip(point, by, strict=True)) for point in mesh[0]], mesh[1]


def obj(*meshes: Mesh) -> str:
    lines: list[str] = []
    first = 1
    for points, faces in meshes:
        lines += ["v " + " ".join(f"{value:.7f}" for value in point) for point in points]
        lines += ["f " + " ".join(str(first + index) for index in face) for face in faces]
        first += len(points)
    return "\n".join(lines) + "\n"


STEEL = "200e9,0.3,7850"
WALL = ["--fix", ":0,:,:"]
BEAM = box(1, 0.02, 0.02)
FREE_BEAM = [103.6, 103.6, 284.9, 284.9, 556.5, 556.5]
# A mesh, its options, its lowest frequencies in that steel, and the share that they must be within.
# The beams' are those of a solid, which shear makes a little lower than a thin beam's.
KNOWN: dict[str, tuple[Callable[[], Mesh], list[str], list[float], float]] = {
    "free beam": (lambda: BEAM, [], FREE_BEAM, 0.002),
    "turned beam": (lambda: turned(BEAM, 30, 20, 10), [], FREE_BEAM, 0.002),
    "clamped beam": (lambda: BEAM, WALL, [16.31, 16.31, 102.2, 102.2], 0.002),
    "block": (lambda: box(0.2, 0.08, 0.08), WALL, [1485.32, 1485.32], 0.002),
    "sphere": (lambda: sphere(0.05), [], [24922] * 5 + [26368] * 5 + [35174] * 3, 0.002),
    "ring": (lambda: tube(0.05, 0.002, 0.01), [], [498.1, 498.1, 1141.9, 1141.9, 1408.0, 1408.0], 0.01),
    "tube": (lambda: turned(tube(0.05, 0.002, 0.1), 30, 20), [], [517.9, 517.9, 691.0, 691.0, 1462.7, 1462.7], 0.01),
    "fork": (lambda: turned(fork(), 30, 20, 10), [], [477], 0.005),
}
