"""The libraries' messages name the programs' options. Here they get Python's names."""

from __future__ import annotations

import re

# Advice that Python gives in another way than by a keyword of the same name.
PHRASES = {
    "another folder with -o": "another folder",
    "with --unit m --up y": "with to_metres()",
    "with --start and --end": "with trim()",
    "--start-frame": "the scene's shot.start_frame",
    "--frames": "shot.frames",
    "--set": "the scene's key",
    "--vary smoke.buoyancy=0:2": 'vary={"smoke.buoyancy": (0, 2)}',
    "--input-unit mm": "metres_per_unit=0.001",
    "--input-unit m": "metres_per_unit=1",
    "--input-unit": "`metres_per_unit`",
    "--input-fps": "`fps`",
    "--input-up": "`up_axis`",
    "--input-handed left or right": 'handedness="left" or "right"',
    "--input-handed right": 'handedness="right"',
    "--input-format gltf": 'format="gltf"',
    "--offsets replace": 'offsets="replace"',
    "--skeleton FILE.asf": 'skeleton="FILE.asf"',
    "--find both": 'find="both"',
    "--find gestures": 'find="gestures"',
}
SWITCHES = ["drop_loose", "force", "mirror", "resume"]
KEYWORDS = ["bone_map", "checkpoint", "joints", "layout", "person", "samples", "sensitivity", "sensor_units",
            "stats", "take", "thickness", "time_unit"]
IN_PYTHON = {**PHRASES, **{"--" + name.replace("_", "-"): f"{name}=True" for name in SWITCHES},
             **{"--" + name.replace("_", "-"): f"`{name}`" for name in KEYWORDS}}
# Only whole words, so that a file's name is left as it is.
OPTION = re.compile(rf"(?<![^ (])(?:{'|'.join(map(re.escape, IN_PYTHON))})(?![^ ,;:)])")


def message_out(message: bytes) -> str:
    return OPTION.sub(lambda found: IN_PYTHON[found[0]], message.decode(errors="replace"))
