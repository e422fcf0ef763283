"""Packs the staged Python package as a wheel. It is also pip's build backend, and so uses only the standard library."""

from __future__ import annotations

import base64
import hashlib
import os
import platform
import re
import subprocess
import sys
import zipfile
from pathlib import Path

METADATA = """Metadata-Version: 2.1
Name: airbend
Version: {version}
Summary: Motion capture, gesture recognition, smoke and modal sound, at the speed of C
License: MIT
Requires-Python: >=3.9
Requires-Dist: numpy>=1.21
Provides-Extra: sklearn
Requires-Dist: scikit-learn>=1.2; extra == "sklearn"
Provides-Extra: pictures
Requires-Dist: pillow; extra == "pictures"
"""


def platform_tag(libraries: list[Path]) -> str:
    """It names the newest glibc whose symbols the libraries use."""
    minors = [int(minor) for path in libraries for minor in re.findall(rb"GLIBC_2\.(\d+)", path.read_bytes())]
    return f"manylinux_2_{max(minors)}_{platform.machine()}" if minors else f"linux_{platform.machine()}"


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(staged: Path, version: str, folder: Path) -> str:
    tag = f"py3-none-{platform_tag(list(staged.glob('airbend/_libraries/*.so*')))}"
    about = f"airbend-{version}.dist-info"
    files = {str(path.relative_to(staged)): path.read_bytes() for path in sorted(staged.glob("airbend/**/*"))
             if path.is_file() and path.suffix != ".pyc"}
    files[f"{about}/LICENSE"] = Path("LICENSE").read_bytes()
    files[f"{about}/METADATA"] = METADATA.format(version=version).encode()
    files[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: airbend\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{about}/RECORD"] = ("".join(map(record_line, files, files.values())) + f"{about}/RECORD,,\n").encode()
    name = f"airbend-{version}-{tag}.whl"
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / name, "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    try:
        subprocess.run(["make", f"-j{os.cpu_count()}", "wheel", f"PYTHON={sys.executable}", "BUILD=build"], check=True)
    except (OSError, subprocess.CalledProcessError):
        listed = Path("mk/packages.txt").read_text()
        needed = dict.fromkeys(re.findall(r"^(?:compiler|lib\w+) (\S+)", listed, re.M))
        sys.exit(f"Airbend's C libraries did not build. On Debian they need: apt-get install make {' '.join(needed)}")
    (wheel,) = Path("build/wheel").glob("*.whl")
    Path(wheel_directory, wheel.name).write_bytes(wheel.read_bytes())
    return wheel.name


if __name__ == "__main__":
    print(Path(sys.argv[3], pack(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))))
