"""The wheel, installed away from the checkout, and its page of the manual."""

import importlib.util
import os
import re
import sys
import unittest

from installed import BUILD, ROOT, InstalledTest, make, run


class Wheel(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = InstalledTest.temporary(cls.addClassCleanup)
        (BUILD / "python/airbend").mkdir(parents=True, exist_ok=True)
        (BUILD / "python/airbend/renamed.py").touch()
        make("wheel")
        (wheel,) = (BUILD / "wheel").glob("*.whl")
        run([sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", "site", wheel], cls.folder)

    def test_it_holds_nothing_from_an_earlier_build(self):
        self.assertTrue((self.folder / "site/airbend/py.typed").exists())
        self.assertFalse((self.folder / "site/airbend/renamed.py").exists())

    def test_it_needs_only_the_libraries_that_every_linux_has(self):
        listed = run(["ldd", self.folder / "site/airbend/_libraries/airbend.so"])
        outside = {name for name, path in re.findall(r"(\S+)\.so\S* => (\S+)", listed) if str(self.folder) not in path}
        self.assertLessEqual(outside, {"libc", "libm", "libdl", "libpthread", "libz", "libstdc++", "libgcc_s"})
        self.assertIn("libc", outside)

    @unittest.skipUnless(importlib.util.find_spec("sklearn"), "scikit-learn is not installed")
    def test_the_tutorial_runs(self):
        script = "".join(re.findall(r"^```python\n(.*?)^```$", (ROOT / "docs/python.md").read_text(), re.M | re.S))
        output = run([sys.executable, "-W", "error::UserWarning", "-c", script], self.folder,
                     {**os.environ, "PYTHONPATH": "site"})
        self.assertEqual(re.findall(r"(\w+) peaks at", output), ["up", "left", "ball", "shoot"])
        self.assertTrue((self.folder / "smoke.vdb").exists())
