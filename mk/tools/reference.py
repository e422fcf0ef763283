"""Writes the API reference from the headers, and the man pages from the programs' --help.

Usage: reference.py BUILD_FOLDER [--check]. With --check it only says which pages are out of date.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ["mocap", "gesture", "smoke", "modal", "airbend"]  # and a library of each name
BOILERPLATE = re.compile(r"#(include|ifndef|endif|define \w+_H$)|AIRBEND_(BEGIN|END)_DECLS")


def prose(comment: str) -> str:
    text = re.sub(r"^/\*\*? ?| ?\*/$", "", comment.strip())
    text = "\n".join(re.sub(r"^ \* {0,2}(?= *\S)|^ \*$", "", line) for line in text.splitlines())
    return re.sub(r"([*<])", r"\\\1", text)


def header_section(path: Path) -> Iterator[str]:
    """Comments that start a line become prose, and what lies between them becomes code."""
    yield f"## `<{path.parent.name}/{path.name}>`"
    text = re.sub(r"#ifdef __cplusplus.*?#endif|#if defined.*?#endif", "", path.read_text(), flags=re.S)
    for part in re.split(r"^(/\*.*?\*/)\n", text, flags=re.S | re.M):
        if part.startswith("/*"):
            yield prose(part)
            continue
        code = "\n".join(line for line in part.splitlines() if not BOILERPLATE.match(line))
        # Lines that continue a declaration move left with it.
        code = re.sub(r"AIRBEND_API ([^;]*;)",
                      lambda found: re.sub(r"\n {12}(?= )", "\n", found[1]), code)
        if code.strip():
            yield "```c\n" + re.sub(r"\n{3,}", "\n\n", code.strip()) + "\n```"


def api_page(folder: str) -> str:
    headers = sorted(path for path in (ROOT / "include" / folder).glob("*.h") if path.stem != folder)
    opening = [f"# lib{folder}", f"Generated from the headers by `make docs`. `<{folder}/{folder}.h>` "
               "includes them all; [the shared types](airbend.md#airbendbaseh) state the conventions."]
    return "\n\n".join(opening + [part for path in headers for part in header_section(path)]) + "\n"


def roff(text: str) -> str:
    return re.sub(r"^([.'])", r"\\&\1", text.replace("\\", r"\e").replace("-", r"\-"), flags=re.M)


def command_section(program: Path, command: str) -> Iterator[str]:
    text = subprocess.check_output([program, command, "--help"], text=True)
    usage, rest = text.split("\n\n", 1)
    description, rest = rest.split("\nOptions:\n")
    options, examples = rest.split("\nExamples:\n")
    yield f'.SS "{roff(usage.removeprefix("Usage: "))}"'
    for paragraph in description.strip().split("\n\n"):
        is_table = re.search(r"^ |\S   ", paragraph, re.M)
        yield f".PP\n.nf\n{roff(paragraph)}\n.fi" if is_table else f".PP\n{roff(paragraph)}"
    for name, meaning in re.findall(r"^  (-.*?)(?:  +|\n +)(.*(?:\n   .*)*)", options, re.M):
        if not name.startswith(("--threads", "-h,", "--version")):
            yield f".TP\n\\fB{roff(name)}\\fR\n{roff(' '.join(meaning.split()))}"
    yield f".PP\n.EX\n{roff(examples.rstrip())}\n.EE"


def man_page(program: Path) -> str:
    text = subprocess.check_output([program, "--help"], text=True)
    summary = text.split("\n\n")[1].rstrip(".")
    commands = re.findall(r"^  (\w+)", text.split("Commands:\n")[1].split("\n\n")[0], re.M)
    return "\n".join([
        '.\\" Generated from --help by `make docs`.',
        f'.TH {program.name.upper()} 1 "" Airbend',
        f".SH NAME\n{program.name} \\- {roff(summary[0].lower() + summary[1:])}",
        f".SH SYNOPSIS\n.B {program.name}\n.I COMMAND\n[arguments] [options]",
        ".SH DESCRIPTION",
        roff("Results go to standard output, and messages to standard error. The path - is standard\n"
             "input or output. Every command takes --threads N, --help and --version."),
        ".SH COMMANDS",
        *(line for command in commands for line in command_section(program, command)),
        ".SH ENVIRONMENT\n.TP\n.B AIRBEND_CPU\ngeneric, avx2 or avx512: the widest kernels to use.",
        ".SH EXIT STATUS\n0 on success, 1 on bad data or a failed write, 2 on bad usage.",
        ".SH SEE ALSO",
        ",\n".join(f"\\fB{other}\\fR(1)" for other in PROGRAMS if other != program.name)]) + "\n"


def main(build: Path, check: bool) -> int:
    pages = {ROOT / "docs" / "api" / f"{name}.md": api_page(name) for name in PROGRAMS}
    pages |= {ROOT / "docs" / "man" / f"{name}.1": man_page(build / "bin" / name) for name in PROGRAMS}
    stale = [path for path, text in pages.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        if check:
            print(f"{path.relative_to(ROOT)} is out of date: run `make docs`", file=sys.stderr)
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(pages[path])
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), "--check" in sys.argv))
