"""A batch's finished runs, and searching them by where their smoke goes."""

from __future__ import annotations

import ctypes
import itertools
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Optional, overload

from .. import _declarations as c
from .._arrays import FilePath
from .._calls import interruptible, on_warning
from .._native import Handle, choice, decoded, filled, lib, options, path, saved, threads_in, whole
from ._scene import Scene
from ._simulation import Simulation
from ._timeline import Cue, read_timeline

METRICS = {"mass": c.SMOKE_METRIC_MASS, "height": c.SMOKE_METRIC_HEIGHT, "swirl": c.SMOKE_METRIC_SWIRL,
           "arrival": c.SMOKE_METRIC_ARRIVAL}
Bounds = tuple[Optional[float], Optional[float]]


class Region(NamedTuple):
    """A box in metres, over a span of seconds. Each is (low, high), and None is no bound: Region(y=(1.5, None))."""

    x: Bounds = (None, None)
    y: Bounds = (None, None)
    z: Bounds = (None, None)
    time: Bounds = (None, None)
    share: float = 0.02
    """Smoke is in it when it holds more than this share of the most that the run ever has."""


def region_in(region: Region | None) -> Any:
    if region is None:
        return None
    if not isinstance(region, Region):
        raise TypeError(f"expected an airbend.smoke.Region, not {type(region).__name__}")
    lows, highs = zip(*((-math.inf if low is None else low, math.inf if high is None else high)
                        for low, high in region[:4]))
    return options(c.smoke_region, low=lows[:3], high=highs[:3], share=region.share,
                   **{"from": lows[3], "to": highs[3]})


def regions(given: Region | Iterable[Region]) -> list[Region]:
    listed = [given] if isinstance(given, Region) else list(given)
    if not all(isinstance(each, Region) for each in listed):
        raise TypeError("expected an airbend.smoke.Region, or a list of them")
    return listed


def value_of(note: str) -> Any:
    try:
        numbers = tuple(map(float, note.replace(",", " ").split()))
    except ValueError:
        return note
    return int(note) if note.isdecimal() else numbers[0] if len(numbers) == 1 else numbers or note


class Run:
    """A finished run of a batch. Its files are in its `folder`."""

    def __init__(self, folder: Path, summary: Any, owner: object) -> None:
        self.folder, self._summary, self._owner = folder, summary, owner

    def __getstate__(self) -> tuple[Path, bytes]:
        return self.folder.absolute(), saved(lib.smoke_summary_save_memory, self._summary)

    def __setstate__(self, state: tuple[Path, bytes]) -> None:
        self.folder, data = state
        self._summary = Handle(lib.smoke_summary_free, lib.smoke_summary_load_memory, data, len(data))

    def __repr__(self) -> str:
        return f"<Run {self.name}>"

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def parameters(self) -> dict[str, Any]:
        """The name of its "timeline", and what was drawn for each key that varied; for gestures, the mean."""
        names = itertools.takewhile(bool, (lib.smoke_summary_note_name(self._summary, i) for i in itertools.count()))
        notes = {decoded(name): decoded(lib.smoke_summary_note(self._summary, name)) for name in names}
        return {name: note if name in ("timeline", "parent") else value_of(note)
                for name, note in notes.items() if name != "inputs"}

    def _row(self) -> dict[str, Any]:
        info = filled(c.smoke_summary_info, lib.smoke_summary_get_info, self._summary)
        return {"run": self.name, **self.parameters, "seconds": info.end_time, "mass": info.peak_mass,
                "height": self.measure("height"), "swirl": self.measure("swirl")}

    @property
    def scene(self) -> Scene:
        return Scene(self.folder / "scene.ini")

    @property
    def timeline(self) -> list[Cue]:
        """Its gestures, as they were varied."""
        return read_timeline(self.folder / "timeline.csv")

    def simulation(self, *, pictures: bool = True, threads: int | None = None) -> Simulation:
        """The run from its start. Its `frames` give the same fields again."""
        return Simulation(self.scene, self.folder / "timeline.csv", pictures=pictures, threads=threads)

    def measure(self, metric: str, region: Region | None = None) -> float:
        """From its summary: "mass", the most smoke in the region at once; "arrival", when smoke is first there, or
        infinity; "height", the highest that the smoke's centre gets; or "swirl", its mean vorticity. The last two use
        only the region's time."""
        value = ctypes.c_double()
        lib.smoke_summary_measure(self._summary, choice("metric", metric, METRICS), region_in(region),
                                  ctypes.byref(value))
        return value.value


class Search(NamedTuple):
    reach: list[Region]
    avoid: list[Region]
    rank: str | None
    within: Region | None
    reverse: bool


class Runs(Sequence[Run]):
    """The finished runs in a batch's folder, in order of name, or those that `select` chose."""

    @interruptible
    def __init__(self, folder: FilePath) -> None:
        self.folder = Path(folder)
        self._handle = Handle(lib.smoke_catalog_free, lib.smoke_catalog_open, path(folder), None, on_warning, None)
        self._choose(Search([], [], None, None, False))

    def _choose(self, search: Search) -> None:
        """Selections share one catalog, which holds only the latest."""
        query = Handle(lib.smoke_query_free, lib.smoke_query_create, threads_in(None))
        for add, listed in (lib.smoke_query_avoid, search.avoid), (lib.smoke_query_reach, search.reach):
            for region in listed:
                add(query, region_in(region))
        ranked = search.within or (search.reach[-1] if search.reach else None)
        if search.reverse and not (search.rank or ranked):
            raise ValueError("reverse needs a rank or a region to order the runs by")
        if search.rank or ranked:
            lib.smoke_query_rank(query, choice("rank", search.rank or "mass", METRICS), region_in(ranked),
                                 search.reverse)
        with self._handle:
            self._search = search
            self._runs = [Run(self.folder / decoded(lib.smoke_catalog_name(self._handle, index)),
                              lib.smoke_catalog_summary(self._handle, index), self._handle)
                          for index in range(lib.smoke_catalog_select(self._handle, query))]

    def select(self, *, reach: Region | Iterable[Region] = (), avoid: Region | Iterable[Region] = (),
               rank: str | None = None, within: Region | None = None, reverse: bool = False) -> Runs:
        """Those whose smoke gets into each region of `reach` and none of `avoid`, best first, as in `smoke browse`.

        They are ranked by one of `Run.measure`'s metrics, largest or earliest first. The default is the mass `within`
        a region, which is by default the last to reach.
        """
        chosen = Runs.__new__(Runs)
        chosen.folder, chosen._handle = self.folder, self._handle
        chosen._choose(Search(self._search.reach + regions(reach), self._search.avoid + regions(avoid), rank, within,
                              bool(reverse)))
        return chosen

    def __getstate__(self) -> tuple[Path, Search]:
        return self.folder.absolute(), self._search

    def __setstate__(self, state: tuple[Path, Search]) -> None:
        Runs.__init__(self, state[0])
        self._choose(state[1])

    def __len__(self) -> int:
        return len(self._runs)

    @overload
    def __getitem__(self, index: int) -> Run: ...
    @overload
    def __getitem__(self, index: slice) -> list[Run]: ...
    def __getitem__(self, index: int | slice) -> Run | list[Run]:
        return self._runs[index]

    def __repr__(self) -> str:
        return f"<Runs: {len(self)} in {self.folder}>"

    def table(self) -> list[dict[str, Any]]:
        """A row for each, with its name, parameters and metrics, as `pandas.DataFrame` takes them."""
        return [run._row() for run in self]

    def write(self, file: FilePath, *, top: int = 0, force: bool = False) -> None:
        """As a page to choose from if the name ends in .html, and otherwise as CSV. `top` keeps only the first."""
        with self._handle:
            self._choose(self._search)
            lib.smoke_catalog_write(self._handle, path(file), whole(top, "top", 0), bool(force))
