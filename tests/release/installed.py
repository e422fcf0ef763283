"""A copy of Airbend installed in a temporary folder, as its users have it."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from harness import BUILD, ROOT  # noqa: E402

CORE_LIBRARIES = ["mocap", "gesture", "smoke", "modal"]
LIBRARIES = [*CORE_LIBRARIES, "airbend"]


def run(command, folder=ROOT, env=None):
    """Runs a list, or a text in bash, and returns its output. A failure shows all that it said."""
    if isinstance(command, str):
        command = ["bash", "-e", "-o", "pipefail", "-c", command]
    done = subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def make(*arguments):
    # The calling make's variables carry over, but its job server is closed to us.
    flags = " ".join(word for word in os.environ.get("MAKEFLAGS", "").split(" ")
                     if not word.startswith(("-j", "--jobserver")))
    return run(["make", "-s", *arguments], env={**os.environ, "MAKEFLAGS": flags})


class InstalledTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.prefix = cls.temporary(cls.addClassCleanup)
        make("install", f"PREFIX={cls.prefix}", "LDCONFIG=:")

    @staticmethod
    def temporary(add_cleanup):
        folder = tempfile.TemporaryDirectory(prefix="airbend-")
        add_cleanup(folder.cleanup)
        return Path(folder.name)

    def setUp(self):
        self.folder = self.temporary(self.addCleanup)

    def shell(self, script, prefix=None, folder=None):
        prefix = prefix or self.prefix
        return run(script, folder or self.folder, {
            **os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib",
            "CMAKE_PREFIX_PATH": str(prefix), "MAKEFLAGS": ""})
