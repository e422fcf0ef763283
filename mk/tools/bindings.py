"""Turns the preprocessed public headers, on standard input, into the Python package's ctypes declarations."""

import re
import sys

NUMBERS = {"int": "c_int", "bool": "c_bool", "_Bool": "c_bool", "char": "c_char", "float": "c_float",
           "double": "c_double", "size_t": "c_size_t",
           **{f"{kind}{bits}_t": f"c_{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)}}


def our_statements(preprocessed: str) -> list[str]:
    """Those outside braces, from the files under include/."""
    parts = re.split(r'^# \d+ "(.*?)".*$', preprocessed, flags=re.M)
    text = " ".join(part for path, part in zip(parts[1::2], parts[2::2]) if path.startswith("include/"))  # noqa: B905
    text = re.sub(r"__attribute__\(\(.*?\)\)\)", "", " ".join(text.split()))
    return [statement.strip() for statement in re.findall(r"(?:[^;{]|\{[^}]*\})+", text) if statement.strip()]


class Declarations:
    def __init__(self) -> None:
        self.types = dict(NUMBERS)
        self.lines = ['"""Generated from the public headers."""', "from ctypes import *", "Pointer = c_void_p"]
        self.functions: list[str] = []

    def type_of(self, base: str, declarator: str) -> str:
        """In a struct, or as a result."""
        if "*" not in declarator:
            return " * ".join([self.types[base], *reversed(re.findall(r"\[(.*?)\]", declarator))])
        is_text = base == "char" and declarator.count("*") == 1
        return " * ".join(["c_char_p" if is_text else "Pointer", *re.findall(r"\[(.*?)\]", declarator)])

    def members(self, body: str) -> list[str]:
        found = []
        for index, member in enumerate(filter(str.strip, body.split(";"))):
            if callback := re.search(r"\(\*(\w+)\)", member):
                found.append(f'("{callback[1]}", Pointer)')
                continue
            base, declarators = split_base(member)
            for each in declarators.split(","):
                name = re.search(r"[A-Za-z_]\w*", each)
                found.append(f'("{name[0] if name else f"gap_{index}"}", {self.type_of(base, each)})')
        return found

    def add_constants(self, body: str) -> None:
        following = "0"
        for constant in filter(str.strip, body.split(",")):
            name, _, value = map(str.strip, constant.partition("="))
            self.lines.append(f"{name} = {value or following}")
            following = f"{name} + 1"

    def add_function(self, result: str, name: str, parameters: str) -> None:
        parameters = re.sub(r"\w+ \(\*\w+\)\(.*?\)", "void *callback", parameters)
        listed = [split_base(each) for each in parameters.split(",") if each.strip() != "void"]
        types = ["Pointer" if "[" in rest else self.type_of(base, rest) for base, rest in listed]
        can_fail = result == "airbend_status" and listed[-1][0] == "airbend_error"
        returned = "None" if result == "void" else self.type_of(*split_base(result))
        self.functions.append(f'    "{name}": ({returned}, [{", ".join(types)}], {can_fail}),')

    def add(self, statement: str) -> None:
        if found := re.fullmatch(r"enum \{(.*)\}", statement):
            self.add_constants(found[1])
        elif found := re.fullmatch(r"typedef struct \w+ \{(.*)\} (\w+)", statement):
            self.lines += [f"class {found[2]}(Structure):", f"    _fields_ = [{', '.join(self.members(found[1]))}]"]
            self.types[found[2]] = found[2]
        elif found := re.fullmatch(r"typedef (\w+) (\w+)", statement):
            self.types[found[2]] = self.types[found[1]]
        elif not statement.startswith("typedef"):
            found = re.fullmatch(r"(.*?)(\w+) ?\((.*)\)", statement)
            assert found, statement
            self.add_function(found[1].strip(), found[2], found[3])


def split_base(declaration: str) -> tuple[str, str]:
    found = re.fullmatch(r"\s*(\w+)(.*)", re.sub(r"\bconst\b", "", declaration))
    assert found, declaration
    return found[1], found[2]


if __name__ == "__main__":
    declarations = Declarations()
    for next_statement in our_statements(sys.stdin.read()):
        declarations.add(next_statement)
    print(*declarations.lines, "FUNCTIONS = {", *declarations.functions, "}", sep="\n")
