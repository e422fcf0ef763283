"""Thirty modes of a clamped steel block, beside CalculiX with 20-node elements, on one thread each."""

import itertools
import json
import os
import re
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

import measure
from modal_shapes import STEEL, WALL, box, obj

CELLS, CELL = (20, 8, 8), 0.01
# A C3D20's nodes, as their steps in half cells along X, Y and Z.
NODES = "000 200 220 020 002 202 222 022 100 210 120 010 102 212 122 012 001 201 221 021".split()


def ccx_input() -> str:
    numbers: dict[tuple[int, ...], int] = {}
    elements = []
    for cell in itertools.product(*map(range, CELLS)):
        places = [tuple(2 * at + int(step) for at, step in zip(cell, node, strict=True)) for node in NODES]
        row = [len(elements) + 1, *(numbers.setdefault(place, len(numbers) + 1) for place in places)]
        elements.append(",".join(map(str, row[:16])) + ",\n" + ",".join(map(str, row[16:])))
    young, poisson, density = map(float, STEEL.split(","))
    return "\n".join([
        "*NODE", *(f"{n}," + ",".join(f"{at * CELL / 2:.6f}" for at in place) for place, n in numbers.items()),
        "*ELEMENT,TYPE=C3D20,ELSET=ALL", *elements,
        "*BOUNDARY", *(f"{n},1,3" for place, n in numbers.items() if place[0] == 0),
        "*MATERIAL,NAME=STEEL", "*ELASTIC", f"{young},{poisson}", "*DENSITY", str(density),
        "*SOLID SECTION,ELSET=ALL,MATERIAL=STEEL", "*STEP", "*FREQUENCY", "30", "*END STEP", ""])


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL,
                   env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare() -> None:
    modal = str(measure.BUILD / "bin" / "modal")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "block.obj").write_text(obj(box(*(count * CELL for count in CELLS))))
        seconds = cpu_seconds([modal, "build", "block.obj", "--material", STEEL, *WALL, "--no-sound",
                               "--threads", "1", "-o", "block.modal"], folder)
        ours = json.loads(subprocess.check_output([modal, "info", folder / "block.modal", "--json"]))["frequencies"]
        measure.report("modes_block", seconds, "s")
        if not shutil.which("ccx"):
            measure.missing("CalculiX", "sudo apt install calculix-ccx")
            return
        (folder / "block.inp").write_text(ccx_input())
        their_seconds = cpu_seconds(["ccx", "block"], folder)
        rows = re.findall(r"^ +\d+ +\S+ +\S+ +(\S+) +\S+$", (folder / "block.dat").read_text(), re.M)
    # Both are upper bounds, so a negative difference means that ours is nearer the truth.
    differences = [100 * (mine / float(theirs) - 1) for mine, theirs in zip(ours, rows[:30], strict=True)]
    measure.report("calculix_block", their_seconds, "s")
    measure.report("modes_block_against_calculix", their_seconds / seconds, "x")
    measure.report("modes_block_least_difference", min(differences), "%")
    measure.report("modes_block_greatest_difference", max(differences), "%")
