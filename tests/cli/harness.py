"""What the command-line tests share. Each test runs in an empty folder of its own."""

import csv
import io
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("AIRBEND_BUILD", ROOT / "build"))
PROGRAMS = Path(os.environ.get("AIRBEND_PROGRAMS", BUILD / "bin"))
SANITIZED = bool(os.environ.get("AIRBEND_SANITIZE"))

# By default a sanitizer exits with 1, which would pass for a clean refusal.
os.environ["ASAN_OPTIONS"] = "exitcode=99:allocator_may_return_null=1"
os.environ["LSAN_OPTIONS"] = f"suppressions='{ROOT}/tests/cli/foreign_leaks.txt':print_suppressions=0"
os.environ["UBSAN_OPTIONS"] = "exitcode=99:print_stacktrace=1"


def program(name):
    return str(PROGRAMS / name)


def shared_data(relative_path):
    """A path under ../shared/data. The test is skipped where that is absent."""
    path = ROOT.parent / "shared" / "data" / relative_path
    if not path.exists():
        raise unittest.SkipTest(f"../shared/data/{relative_path} is not there")
    return path


def needs_program(name):
    path = shutil.which(name)
    if not path:
        raise unittest.SkipTest(f"{name} is not installed")
    return path


def has_openexr():
    return (BUILD / "generated/optional/OpenEXR.h").read_text().split()[2] == "1"


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


class ToolTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="airbend-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def tool(self, name, *arguments, status=0, input=None, env=None, disk_bytes=None):
        """Runs a program and checks its exit status. disk_bytes caps each file, as a full disk."""

        def cap_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (disk_bytes, disk_bytes))

        done = subprocess.run(
            [program(name), *map(str, arguments)], cwd=self.folder, capture_output=True,
            input=input.encode() if isinstance(input, str) else input or b"", timeout=300,
            env={**os.environ, **(env or {})}, preexec_fn=None if disk_bytes is None else cap_files)
        done.raw = done.stdout
        done.stdout = done.stdout.decode(errors="replace")
        done.stderr = done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refuses(self, name, *arguments, saying, status=1, **options):
        """Checks for one line that holds `saying`, and for no file left behind."""
        before = self.files()
        done = self.tool(name, *arguments, status=status, **options)
        self.assertIn(saying, done.stderr)
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        self.assertEqual(self.files(), before)
        return done
