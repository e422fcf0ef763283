"""Programs outside the checkout build against the installed libraries, and run."""

import re
import shutil

from installed import BUILD, CORE_LIBRARIES, LIBRARIES, ROOT, InstalledTest, make, run

# Release 1.0's examples are these too, unchanged, unless they have a copy beside this file.
EXAMPLES = sorted([*(ROOT / "examples").glob("*.c"), *(ROOT / "tests/release/examples-1.0").glob("*.c")])
COMPILERS = {"c": "cc -std=c11", "c++": "c++ -std=c++20"}


def libraries_of(source):
    return " ".join(sorted(set(re.findall(r"#include <(mocap|gesture|smoke|modal|airbend(?!/base))/", source.read_text()))))


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*")
                  if path.is_symlink() or not path.is_dir())


class Install(InstalledTest):
    def build(self, source, language, static, prefix=None):
        flags = f"pkg-config --cflags --libs {'--static' * static} {libraries_of(source)}"
        self.shell(f"{COMPILERS[language]} -Wall -Werror -x {language} {source} -x none "
                   f"{'-static' * static} $({flags}) -o program", prefix)
        self.assertEqual("NEEDED" in self.shell("readelf -d program"), not static)

    def test_every_example_builds_every_way(self):
        self.assertIn("gesture mocap smoke", map(libraries_of, EXAMPLES))
        for source in EXAMPLES:
            for language in COMPILERS:
                for static in False, True:
                    with self.subTest(source=source.name, language=language, static=static):
                        self.build(source, language, static)

    def test_each_library_works_alone(self):
        self.shell("mocap synth up -o take.csv")
        for library, example, arguments, answer in [
                ("mocap", "hand_height.c", "take.csv", "The right hand is highest"),
                ("gesture", "spot_from_arrays.c", "", "person 2: shake"),
                ("modal", "bend.c", "ruler.glb", "The tip drops 10"),
                ("smoke", "stir.c", "stir.ppm stir.checkpoint", "The leaf rose")]:
            prefix = self.folder / library
            make(f"install-lib{library}", f"PREFIX={prefix}", "LDCONFIG=:")
            others = "|".join(other for other in CORE_LIBRARIES if other != library)
            self.assertEqual(files_in(prefix / "include/airbend"), ["base.h"])
            self.assertFalse([name for name in files_in(prefix) if re.search(f"{others}|libairbend", name)])
            for static in False, True:
                with self.subTest(library=library, static=static):
                    self.build(ROOT / "examples" / example, "c", static, prefix)
                    self.assertIn(answer, self.shell(f"./program {arguments}", prefix))

    def test_cmake_finds_the_libraries(self):
        self.shell(f"cmake -S {self.prefix}/share/doc/airbend/examples -B . && cmake --build .")
        self.assertIn("The leaf rose", self.shell("./stir stir.ppm stir.checkpoint"))
        self.assertIn("person 2: shake", self.shell("./spot_from_arrays"))
        self.assertIn("The tip drops 10", self.shell("./bend"))

    def test_python_calls_through_ctypes(self):
        self.assertIn("distance 1.414", self.shell(f"python3 {ROOT}/examples/dtw.py"))

    def test_each_library_gives_its_headers_version(self):
        for library in LIBRARIES:
            (self.folder / "version.c").write_text(
                f"#include <{library}/{library}.h>\n#include <stdio.h>\n"
                f'int main(void) {{ printf("%d", {library}_version() == AIRBEND_VERSION); }}\n')
            self.assertEqual(self.shell(f"cc version.c $(pkg-config --cflags --libs {library}) && ./a.out"), "1")

    def test_headers_stand_alone_and_are_not_padded(self):
        headers = sorted(str(path) for path in (self.prefix / "include").rglob("*.h"))
        for language, compiler in ("c", "cc -std=c99 -Wpadded"), ("c++", "c++ -std=c++11"):
            self.shell(f"{compiler} -Wall -Wextra -Wpedantic -Werror -fsyntax-only "
                       f"-I{self.prefix}/include -x {language} {' '.join(headers)}")

    def test_headers_are_not_padded_on_a_32_bit_target(self):
        if not shutil.which("clang"):
            self.skipTest("clang is not installed")
        self.shell("clang --target=armv7-linux-gnueabihf -ffreestanding -Wpadded -Werror -fsyntax-only "
                   "-Xclang -fdump-record-layouts-complete "  # or it lays out no unused struct
                   f"-I{self.prefix}/include -x c {self.prefix}/include/airbend/airbend.h")

    def test_uninstall_leaves_nothing(self):
        where = [f"DESTDIR={self.folder}/a stage", "PREFIX=/opt/airbend"]
        make("install", *where)
        self.assertIn("a stage/opt/airbend/share/man/man1/smoke.1", files_in(self.folder))
        make("uninstall", *where)
        self.assertEqual(files_in(self.folder), [])

    def test_the_packages_hold_what_install_does(self):
        make("deb")
        for package in (BUILD / "deb").glob("*.deb"):
            run(["dpkg-deb", "--extract", package, self.folder])
        names = {name.rsplit("/", 1)[-1].removesuffix(".gz") for name in files_in(self.folder)}
        self.assertLessEqual({name.rsplit("/", 1)[-1] for name in files_in(self.prefix)
                              if "share/airbend/pose/" not in name}, names)  # no package ships the models
        self.shell("smoke run - --frames 2 --grid 8x8x8 -o a.gif <<< $'time,gesture\\n0,up'",
                   self.folder / "usr")

    def test_the_tarball_holds_all_that_is_committed(self):
        if not (ROOT / ".git").exists():
            self.skipTest("this is not a git checkout")
        make("dist")
        listing = run(f"tar -tzf {BUILD}/airbend-*.tar.gz | cut -d/ -f2-")
        self.assertLessEqual(set(run("git ls-files").splitlines()), set(listing.splitlines()))
