#!/bin/sh
# Installs the packages that the given make goals need and that are missing.
set -eu

[ $# -gt 0 ] || set -- test
groups=compiler
for goal; do
    case $goal in
    libairbend | install-libairbend) groups="$groups libmocap libgesture libsmoke libmodal" ;;
    test-shared | coverage) groups="$groups libmocap libgesture libsmoke libmodal programs optional test $goal" ;;
    lib* | install-lib*) groups="$groups ${goal#install-}" ;;
    camera) groups="$groups libmocap libgesture libsmoke libmodal programs optional pose" ;;
    wheel | python) groups="$groups libmocap libgesture libsmoke libmodal wheel" ;;
    demo) groups="$groups libmocap libgesture libsmoke libmodal programs" ;;
    *) groups="$groups libmocap libgesture libsmoke libmodal programs optional $goal" ;;
    esac
done
wanted=$(awk -v groups=" $groups " 'index(groups, " " $1 " ") && !seen[$2]++ { print $2 }' \
    mk/packages.txt)

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If the build fails, install its equivalents of these Debian" >&2
    echo "packages:" $wanted >&2
    exit 0
fi

missing=
for package in $wanted; do
    # Node.js often comes from elsewhere, and Debian's would conflict with it.
    [ "$package" != npm ] || ! command -v npm >/dev/null || continue
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    if ! command -v sudo >/dev/null; then
        echo "sudo is missing. As root, run: apt-get install$missing" >&2
        exit 1
    fi
fi
echo "Installing:$missing" >&2
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
