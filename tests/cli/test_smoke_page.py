"""The page to choose from, in headless Chromium."""

import os
import re
import shlex
import shutil
import tempfile

from browser import SHIFT, Browser
from harness import rows
from worlds import HOSTILE, LEFT, RIGHT, ROOM, BrowseTest

LAPTOP, PHONE = (1366, 768, False), (375, 667, True)


class Page(BrowseTest):
    @classmethod
    def setUpClass(cls):
        profile = tempfile.mkdtemp(prefix="airbend-")
        cls.addClassCleanup(shutil.rmtree, profile, ignore_errors=True)
        cls.browser = Browser(profile)
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.heard("Runtime.exceptionThrown"), [])
        for event in self.browser.heard("Network.requestWillBeSent"):
            self.assertRegex(event["request"]["url"], r"^data:|^file:.*\.html$")

    def shown_command(self, name):
        words = shlex.split(self.browser.texts(f"#{name}")[0])
        self.assertEqual(words[0], "smoke")
        return words[1:]

    def assert_shows(self, runs):
        self.assertEqual(self.browser.texts(".run h3"), runs)
        self.assertEqual([row["run"] for row in rows(self.tool("smoke", *self.shown_command("browse")).stdout)], runs)

    def assert_boxes(self, *boxes):
        shown = [word for word in self.shown_command("browse") if re.match("--(reach|avoid)=", word)]
        self.assertEqual(shown, list(boxes))

    def open_page(self, *search, size=LAPTOP):
        if not (self.folder / "worlds").exists():
            self.make_worlds("--write", "none")
        self.tool("smoke", "browse", "worlds", *search, "-o", "page.html")
        self.browser.become(*size)
        self.browser.open(self.folder / "page.html")
        return self.browser

    def test_dragging_filters_and_sorting_ranks_as_the_command_line_does(self):
        page = self.open_page()
        self.assertEqual(page.evaluate("Promise.all([...document.images].map(each => "
                                       "each.decode().then(() => each.naturalWidth)))"), [32] * 4)
        page.drag("#front", (0.75, 0.02), (0.99, 0.98))
        self.assert_shows(["right-0001", "slow-0001"])
        page.click("#reverse")
        self.assert_shows(["slow-0001", "right-0001"])
        page.click("#boxes button")
        page.click("[value=avoid]")
        page.drag("#front", (0.75, 0.02), (0.99, 0.98))
        page.tab_to("#sort")
        page.press("h")
        self.assert_shows(self.found("--avoid", RIGHT, "--rank", "height", "--reverse"))

        page.click(".run:last-child")
        chosen = page.texts(".run h3")[-1]
        render = self.shown_command("render")
        self.assertEqual(render[-4:], ["--size", "1920x1080", "-o", f"{chosen}.mp4"])
        self.tool("smoke", *render[:-4], "--size", "8x8", "--frames", 1, "-o", "final.png")

    def test_names_stay_text_in_the_page_and_its_commands(self):
        for name in HOSTILE:
            self.write(f"takes/{name}x.csv".replace("/..", "/x.."), "time,gesture\n0,up\n")
        folder = "</script><b>'$(x)"
        self.tool("smoke", "batch", "takes", "-o", folder, *ROOM, "--frames", 1)
        self.tool("smoke", "browse", folder, "-o", "page.html")
        self.browser.become(*LAPTOP)
        self.browser.open(self.folder / "page.html")
        self.assertLessEqual(set(os.listdir(self.folder / "takes")), set(self.browser.texts("dd")))
        self.assertEqual(self.browser.texts("b, img[onerror]"), [])
        self.assert_shows(self.found(folder=folder))

    def test_the_mouse_moves_resizes_and_narrows_a_box(self):
        page = self.open_page()
        page.drag("#front", (0.75, 0.1), (0.95, 0.9))
        self.assert_boxes("--reach=1.5:1.9,0.2:1.8,:")
        page.drag("#front", (0.85, 0.5), (0.05, 0.5))
        self.assert_boxes("--reach=0:0.4,0.2:1.8,:")
        self.assert_shows(["left-0001"])
        page.drag("#front", (0.2, 0.1), (0.3, 0.25))
        self.assert_boxes("--reach=0:0.6,0.2:1.5,:")
        page.drag("#side", (0.2, 0.3), (0.8, 0.7), modifiers=SHIFT)
        self.assert_boxes("--reach=0:0.6,0.6:1.4,0.2:0.8")

    def test_the_keyboard_alone_does_every_job(self):
        for size in LAPTOP, PHONE:
            page = self.open_page(size=size)
            page.tab_to("#add")
            page.press("Enter", *["ArrowRight"] * 20)
            self.assert_boxes("--reach=1:2,0.5:1.5,0.25:0.75")
            page.press("ArrowUp", "ArrowUp", modifiers=SHIFT)
            page.tab_to("[name=x-low]")
            page.press(*"1.5")
            page.tab_to("[name=t-low]")
            page.press(*"0.1", "Tab", *"0.45")
            self.assert_boxes("--reach=1.5:2,0.5:1.6,0.25:0.75@0.1:0.45")
            self.assert_shows(["right-0001", "slow-0001"])
            page.tab_to(".run")
            page.press("End")
            self.assertIn("worlds/slow-0001", self.shown_command("refine"))
            page.press("Tab")
            self.assertFalse(page.evaluate("document.activeElement.matches('.run')"))
            page.tab_to("#render")
            self.assertEqual(page.evaluate("String(getSelection())"), page.texts("#render")[0])
            page.tab_to("#front .box")
            page.press("Delete")
            self.assert_shows(self.found())

    def test_a_run_s_commands_are_one_press_away_and_so_is_the_way_back(self):
        def is_in_view(selector):
            return page.evaluate(f"(it => it.bottom > 0 && it.top < innerHeight)"
                                 f"(document.querySelector({selector!r}).getBoundingClientRect())")

        for size in LAPTOP, PHONE:
            page = self.open_page("--reach", RIGHT, "--avoid", LEFT, size=size)
            page.click(".run")
            self.assertFalse(is_in_view("#refine"))
            page.click("#to-commands")
            self.assertTrue(is_in_view("#render") and is_in_view("#refine"))
            page.click("#to-run")
            self.assertTrue(is_in_view(".run[aria-selected=true]:focus"))

    def test_the_command_to_refine_suits_a_short_run(self):
        page = self.open_page()
        self.tool("smoke", *self.shown_command("refine"), "--vary", "smoke.buoyancy=0:1", "--dry-run")
        self.assertEqual(page.texts("#too-late"), [""])
        page.tab_to("#moment")
        page.press("9")
        self.assertIn("ends at", page.texts("#too-late")[0])

    def test_a_backward_range_is_named_and_left_out(self):
        page = self.open_page("--reach", RIGHT)
        page.tab_to("[name=t-low]")
        page.press("2", "Tab", "1")
        self.assertIn("t must run from low to high", page.texts(".fault")[0])
        self.assert_boxes()

    def test_a_reload_keeps_the_search_and_back_undoes_a_step(self):
        page = self.open_page()
        page.drag("#front", (0.75, 0.02), (0.99, 0.98))
        page.click("#reverse")
        page.click(".run:last-child")
        commands = page.texts("pre")
        page.reload()
        self.assertEqual(page.texts("pre"), commands)
        self.assert_shows(["slow-0001", "right-0001"])
        page.back()
        page.back()
        self.assert_shows(["right-0001", "slow-0001"])
        self.assertFalse(page.evaluate("document.getElementById('reverse').checked"))
        page.back()
        self.assert_shows(self.found())
        self.assertEqual(page.texts(".box, #boxes li"), [])

    def test_a_search_s_page_starts_with_that_search(self):
        for search in [["--reach", RIGHT, "--avoid", LEFT + "@0.1:", "--reach-percent", 5, "--reverse"],
                       ["--avoid", LEFT, "--rank", "mass", "--in", ":,1:,:@:0.3", "--reverse"]]:
            page = self.open_page(*search)
            self.assert_shows(self.found(*search))
            self.assertEqual(len(page.texts("#front .box")), search.count("--reach") + 1)
            self.assertIn("searches the other", page.texts("#partial")[0])
            page.click("#reverse")
            self.assert_shows(self.found(*search[:-1]))

    def test_a_phone_scrolls_past_the_views_and_drags_a_chosen_box(self):
        long_key = "source.a_source_with_a_name_that_goes_on_and_on.rate"
        self.make_worlds("--write", "none", "--set", "domain.size=8,2,4", "--grid", "16x4x8", "--set", long_key + "=1",
                         "--vary", long_key + "=1000:2000")
        page = self.open_page(size=PHONE)
        self.assertEqual(page.evaluate("document.documentElement.scrollWidth"), PHONE[0])
        self.assertLess(max(page.evaluate("[...document.querySelectorAll('dd')].map(it => it.offsetHeight)")), 25)
        page.click("#add")
        page.swipe("#front", (0.5, 0.5), (0.75, 0.5))
        self.assert_boxes("--reach=4:8,0.5:1.5,1:3")
        page.swipe("#front", (0.1, 0.95), (0.15, 0.05))
        page.wait_for("scrollY > 0")
        self.assert_boxes("--reach=4:8,0.5:1.5,1:3")

    def test_failures_units_and_scales_are_shown(self):
        self.write("takes/broken.csv", f"time,gesture\n0,{'a long name ' * 9}\n")
        self.write("takes/up.csv", "time,gesture\n0,up\n")
        self.tool("smoke", "batch", "takes", "-o", "worlds", *ROOM, "--vary", "smoke.buoyancy=1:2", status=1)
        page = self.open_page()
        self.assertRegex(page.texts("#failures li")[0], r"broken-0001: .*broken.csv:2")
        self.assertEqual(page.evaluate("[...document.querySelectorAll('dd')].map(it => it.dataset.unit)"),
                         [None, "m/s²", "m³", "m", "1/s"])
        self.assertEqual(page.texts("#side .across"), ["0", "0.5", "1"])

    def test_previews_past_the_page_s_room_come_from_their_folders(self):
        self.make_worlds("--write", "none")
        with open(self.folder / "worlds/left-0001/preview.gif", "ab") as preview:
            preview.truncate(64 << 20)
        self.tool("smoke", "browse", "worlds", "-o", "page.html")
        links = re.findall('data-link="([^"]*)"', (self.folder / "page.html").read_text())
        self.assertEqual(links, [f"{self.folder.resolve()}/worlds/{run}/preview.gif" for run in self.found()[1:]])
