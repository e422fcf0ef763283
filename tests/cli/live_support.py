"""What the tests of airbend play and teach share."""

import atexit
import functools
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from harness import ToolTest, program, rows

SMALL = ["--grid", "8x16x8", "--size", "96x96", "--threads", "1"]
PATIENCE = 120  # seconds; only a failing test waits this long


@functools.cache
def synthetic_model():
    folder = Path(tempfile.mkdtemp(prefix="airbend-"))
    atexit.register(shutil.rmtree, folder)
    for command in (["mocap", "synth", "--people", "4", "-o", "."],
                    ["gesture", "train", "manifest.csv", "--method", "norm", "-o", "moves.model"]):
        subprocess.run([program(command[0]), *command[1:]], cwd=folder, check=True,
                       capture_output=True)
    return folder / "moves.model"


def gestures(timeline):
    """The names of what was spotted, without the rows of a tracked hand."""
    return [row["gesture"] for row in rows(timeline) if row["confidence"]]


def own_socket():
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", 0))
    return udp


class LiveToolTest(ToolTest):
    def start(self, *command, **options):
        process = subprocess.Popen(list(map(str, command)), cwd=self.folder, text=True, **{
            "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def listen(self, *arguments, **options):
        """Starts airbend on a free port of loopback, which becomes the process's `port`."""
        process = self.start(program("airbend"), *arguments, "--listen", 0, **options)
        line = process.stderr.readline()
        self.assertIn("listening on 127.0.0.1:", line)
        process.port = int(line.split(":")[2].split(";")[0])
        return process

    def interrupt(self, process, status=0):
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)
        output, messages = process.stdout.read(), process.stderr.read()
        self.assertEqual(process.returncode, status, messages)
        return output, messages

    def wait_for(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, f"waited in vain for {what}")
            time.sleep(0.03)
        return result
