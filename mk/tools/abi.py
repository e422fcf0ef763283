"""Compares a build's ABI with the released one, or records it as released.

Usage: abi.py check|record BUILD_FOLDER. The libraries must have been built with -g.
"""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
BASELINE = ROOT / "mk" / "abi"
LIBRARIES = ["mocap", "gesture", "smoke", "modal", "airbend"]
ABIDW = ["abidw", "--headers-dir", str(ROOT / "include"), "--drop-private-types",
         "--drop-undefined-syms", "--exported-interfaces-only", "--no-show-locs", "--short-locs",
         "--no-corpus-path", "--no-comp-dir-path", "--no-elf-needed", "--type-id-style", "hash"]


def describe(build: Path, library: str) -> str:
    text = subprocess.check_output([*ABIDW, build / "lib" / f"lib{library}.so"], text=True)
    if "struct_size" not in text:
        sys.exit(f"lib{library}.so has no type information: build it with -g")
    return without_private_members(text)


def without_private_members(description: str) -> str:
    """abidw goes by file names, so it keeps the insides of handles from headers named like ours."""
    headers = "".join(path.read_text() for path in (ROOT / "include").rglob("*.h"))
    public = set(re.findall(r"\bstruct (\w+) \{", headers))
    tree = ElementTree.fromstring(description)
    for struct in list(tree.iter("class-decl")):
        if struct.attrib["name"] not in public:
            struct[:] = []
            struct.attrib.pop("size-in-bits", None)
            struct.set("is-declaration-only", "yes")
    return ElementTree.tostring(tree, encoding="unicode")


def constants(build: Path) -> str:
    """The headers' enumerators, which abidiff does not see, with their values."""
    headers = "".join(path.read_text() for path in sorted((ROOT / "include").rglob("*.h")))
    bodies = re.findall(r"\benum \{(.*?)\}", re.sub(r"/\*.*?\*/", "", headers, flags=re.S), re.S)
    names = sorted(item.split()[0] for body in bodies for item in body.split(",") if item.strip())
    source = "".join(f"#include <{name}/{name}.h>\n" for name in LIBRARIES)
    source += "#include <stdio.h>\nint main(void) {"
    source += "".join(f'printf("{name} %d\\n", {name});' for name in names) + "}"
    program = build / "abi" / "constants"
    subprocess.run(["cc", "-I", ROOT / "include", "-x", "c", "-", "-o", program], input=source,
                   text=True, check=True)
    return subprocess.check_output([program], text=True)


def growable_structs(tree: ElementTree.Element) -> list[ElementTree.Element]:
    return [struct for struct in tree.iter("class-decl")
            if struct.find("data-member/var-decl[@name='struct_size']") is not None]


def without_appended_fields(built: str, released: str) -> str:
    """abidiff's own rule for appended fields would also excuse other changes to their structs."""
    sizes = {struct.attrib["name"]: int(struct.attrib["size-in-bits"])
             for struct in growable_structs(ElementTree.fromstring(released))}
    tree = ElementTree.fromstring(built)
    for struct in growable_structs(tree):
        size = sizes.get(struct.attrib["name"], sys.maxsize)
        for field in struct.findall("data-member"):
            if int(field.attrib["layout-offset-in-bits"]) >= size:
                struct.remove(field)
                struct.set("size-in-bits", str(size))
    return ElementTree.tostring(tree, encoding="unicode")


def check(build: Path) -> int:
    changed = (set((BASELINE / "constants.txt").read_text().splitlines())
               - set(constants(build).splitlines()))
    for line in sorted(changed):
        print(f"A released constant has changed or gone: {line}")
    broken = bool(changed)
    for library in LIBRARIES:
        released, built = BASELINE / f"lib{library}.xml", build / "abi" / f"lib{library}.xml"
        if not released.exists():  # the library is new since the last release
            continue
        built.write_text(without_appended_fields(describe(build, library), released.read_text()))
        broken |= subprocess.call(["abidiff", "--no-added-syms", released, built]) != 0
    print("The released ABI is " + ("broken." if broken else "kept."))
    return int(broken)


def record(build: Path) -> int:
    (BASELINE / "constants.txt").write_text(constants(build))
    for library in LIBRARIES:
        (BASELINE / f"lib{library}.xml").write_text(describe(build, library))
    return 0


if __name__ == "__main__":
    build_folder = Path(sys.argv[2]).resolve()
    (build_folder / "abi").mkdir(exist_ok=True)
    sys.exit({"check": check, "record": record}[sys.argv[1]](build_folder))
