"""What the built libraries export, import and keep."""

import platform
import re
import unittest

from installed import BUILD, CORE_LIBRARIES, LIBRARIES, ROOT, run

# They print, end the process, share hidden state, or follow the locale.
FORBIDDEN = re.compile(r"_*(v?f?printf|f?puts|putchar|perror|stdout|stderr|exit|abort|assert_fail|"
                       r"s?rand|strtok|setlocale|signal|sigaction|atof|(isoc\d+_)?sscanf|strn?casecmp|"
                       r"ctype_\w+)(_chk)?$")
TRAPPING = re.compile(r"\tv?((add|sub|mul|div|sqrt|min|max|u?comi|cmp\w*)[sp][sd]|cvt\w+) ")


def symbols(*arguments):
    return {line.split()[0] for line in run(["nm", "--portability", *arguments]).splitlines()
            if not line.endswith(":") and line.split()[1] != "A"}


def declared(library):
    text = "".join(path.read_text() for path in (ROOT / "include" / library).glob("*.h"))
    return set(re.findall(r"^AIRBEND_API[^(;]*?(\w+)\(", text, re.M))


class Symbols(unittest.TestCase):
    def test_exports_are_the_headers_functions_with_versions(self):
        for library in LIBRARIES:
            self.assertTrue(all(name.startswith(library + "_") for name in declared(library)))
            self.assertEqual(symbols("-g", "--defined-only", BUILD / f"lib/lib{library}.a"),
                             declared(library))
            shared = symbols("-D", "--defined-only", BUILD / f"lib/lib{library}.so")
            self.assertEqual({name.split(f"@@{library.upper()}_")[0] for name in shared},
                             declared(library), f"see lib{library}/exports.map")
            self.assertFalse(shared & declared(library))

    def test_no_library_needs_another(self):
        for library in LIBRARIES:
            dynamic = run(["readelf", "-d", BUILD / f"lib/lib{library}.so"])
            self.assertIn(f"soname: [lib{library}.so.1]", dynamic)
            if library in CORE_LIBRARIES:
                self.assertNotRegex(dynamic, r"NEEDED.*lib(mocap|gesture|smoke|modal|airbend)")

    def test_a_program_holds_only_the_libraries_that_it_needs(self):
        for name, expected in [("mocap", "mocap"), ("smoke", "smoke"), ("modal", "modal"), ("gesture", "mocap gesture"),
                               ("airbend", "mocap gesture smoke modal")]:
            held = symbols("--defined-only", BUILD / "bin" / name)
            self.assertEqual([each for each in CORE_LIBRARIES if f"{each}_version" in held],
                             expected.split())

    def test_no_call_computes_before_it_has_set_the_hosts_traps_aside(self):
        if platform.machine() != "x86_64":
            self.skipTest("it reads x86-64 code")
        for library in LIBRARIES:
            code = run(["objdump", "-d", "--no-show-raw-insn", BUILD / f"lib/lib{library}.so"])
            bodies = dict(re.findall(r"^(\w+) <.*>:\n((?:.+\n)+)", code, re.M))
            names = {name: address for address, name in re.findall(r"^(\w+) <(.*)>:", code, re.M)}

            def computes(address, seen):
                body = bodies.get(address, "")
                if address in seen or re.search(r"<(host_floats_set_aside|pool_run)>", body):
                    return False
                seen.add(address)
                return bool(TRAPPING.search(body)) or any(
                    computes(callee.zfill(16), seen)
                    for callee in re.findall(r"(?:call|jmp) +(\w+) <[^+>]*>", body))

            self.assertTrue(any(TRAPPING.search(body) for body in bodies.values()))
            self.assertEqual(sorted(name for name in declared(library) if computes(names[name], set())), [])

    def test_nothing_prints_exits_or_follows_the_locale(self):
        for library in LIBRARIES:
            imports = symbols("-u", BUILD / f"lib/lib{library}.a")
            self.assertIn("free", imports)
            self.assertEqual(list(filter(FORBIDDEN.match, imports)), [])

    def test_the_only_global_state_is_that_libsvm_was_silenced(self):
        variables = re.findall(r" O \.t?(?:data|bss)\s+\w+ (?:\.hidden )?(\w+)", run(
            ["objdump", "-t", *(BUILD / f"lib/lib{library}.a" for library in LIBRARIES)]))
        self.assertEqual(len(variables), 1, variables)
        self.assertIn("silenced", variables[0])
