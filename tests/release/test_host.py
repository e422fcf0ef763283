"""The libraries survive fork, dlclose and a decimal-comma locale."""

from installed import ROOT, InstalledTest


class Host(InstalledTest):
    def test_files_are_the_same_in_any_locale_and_after_a_fork(self):
        printed = self.shell(f"""
            cc -D_DEFAULT_SOURCE -I{self.prefix}/include {ROOT}/tests/release/host.c -ldl -o host
            ln -s {ROOT}/examples .
            mocap synth up -o take.csv
            localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
            for locale in C de_DE.UTF-8; do
                mkdir in-$locale
                env -C in-$locale LOCPATH=$PWD LC_ALL=$locale ../host
            done
            diff -r in-C in-de_DE.UTF-8
            for kind in rgba model checkpoint npz; do cmp in-C/child.$kind in-C/parent.$kind; done""")
        self.assertEqual(printed, "0.5\n0,5\n")
