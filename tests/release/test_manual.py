"""Runs the manual. Each page gets an empty folder, in which its blocks are taken in order: one
tagged `file=NAME` is saved under that name, and one tagged `sh` is run."""

import re

from installed import ROOT, InstalledTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", page.read_text(), re.M | re.S)


def anchors(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", prose, re.M)}


class Manual(InstalledTest):
    def follow(self, page):
        (self.folder / "examples").symlink_to(self.prefix / "share/doc/airbend/examples")
        script = ""
        for language, name, text in blocks(page):
            if name:
                script += f"cat > '{name}' <<'END_OF_BLOCK'\n{text}END_OF_BLOCK\n"
            elif language == "sh":
                script += text
        self.shell(script)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())


for each in PAGES:
    if any(language == "sh" for language, _, _ in blocks(each)):
        setattr(Manual, f"test_{each.stem.replace('-', '_')}", lambda self, page=each: self.follow(page))
