#!/bin/sh
# Makes the Debian packages from an existing build. Usage: deb.sh FOLDER VERSION
set -eu
umask 022
folder=$1 version=$2 major=${2%%.*}
architecture=$(dpkg --print-architecture)
libdir=usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)
stage=$folder/stage
search= # where the libraries that are already packaged lie
maintainer=${MAINTAINER:-The Airbend authors}

rm -rf "$stage"
mkdir -p "$stage/debian"
: >"$stage/debian/control" # dpkg-shlibdeps insists on one

install_into() { # PACKAGE TARGET [SETTING]
    ${MAKE:-make} -s "$2" ${3:-} DESTDIR="$stage/$1" PREFIX=/usr LIBDIR="/$libdir"
}

# Strips binaries, and prints the packages that they need.
finish_binaries() {
    strip --strip-unneeded "$@"
    (cd "$stage" && dpkg-shlibdeps $search -O "$@" 2>/dev/null) | sed 's/^shlibs:Depends=//' | grep .
}

package() { # NAME SECTION DESCRIPTION DEPENDS RECOMMENDS
    root=$stage/$1
    mkdir -p "$root/DEBIAN" "$root/usr/share/doc/$1"
    cp LICENSE "$root/usr/share/doc/$1/copyright"
    sed '/: $/d' >"$root/DEBIAN/control" <<END
Package: $1
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: $4
Recommends: $5
Section: $2
Priority: optional
Description: $3
 Part of Airbend, in which a person moves and simulated smoke answers.
END
    dpkg-deb --root-owner-group -Zgzip --build "$root" "$folder"
}

library() { # NAME DESCRIPTION DEVELOPMENT_DEPENDS RECOMMENDS
    runtime=lib$1$major
    install_into "lib$1-dev" "install-lib$1" INSTALL_CORE=
    rm "$stage/lib$1-dev/usr/include/airbend/base.h"
    find "$stage/lib$1-dev" -type d -empty -delete
    strip --strip-debug "$stage/lib$1-dev/$libdir/lib$1.a"
    mkdir -p "$stage/$runtime/$libdir" "$stage/$runtime/DEBIAN"
    mv "$stage/lib$1-dev/$libdir/lib$1.so".* "$stage/$runtime/$libdir"
    echo "activate-noawait ldconfig" >"$stage/$runtime/DEBIAN/triggers"
    echo "lib$1 $major $runtime (>= $version)" >"$stage/$runtime/DEBIAN/shlibs"
    cat "$stage/$runtime/DEBIAN/shlibs" >>"$stage/debian/shlibs.local"
    search="$search -l$stage/$runtime/$libdir"
    needs=$(finish_binaries "$stage/$runtime/$libdir/lib$1.so.$version")
    package "$runtime" libs "$2" "$needs" "$4"
    package "lib$1-dev" libdevel "$2 (development files)" \
        "$runtime (= $version), libairbend-base-dev (= $version), zlib1g-dev, libunistring-dev${3:+, $3}" ""
}

install_into libairbend-base-dev install-base
package libairbend-base-dev libdevel "the header that Airbend's libraries share" "" ""

library mocap "motion files, skeletons and blending" libjansson-dev "libexpat1, libxnnpack0"
library gesture "gesture recognition and motion search" "libsvm-dev, g++ | libstdc++-dev" libvulkan1
library smoke "smoke simulation and rendering" libjansson-dev libopenexr-3-1-30
library modal "vibration, bending, touch and sound of solid objects" "" ""
library airbend "what joins motion, gestures and smoke" \
    "libmocap-dev, libgesture-dev, libsmoke-dev, libmodal-dev" ""

install_into airbend install-programs
gzip -9n "$stage"/airbend/usr/share/man/man1/*.1
needs=$(finish_binaries "$stage"/airbend/usr/bin/*)
package airbend graphics "the mocap, gesture, smoke, modal and airbend commands" "$needs" \
    "ffmpeg, libexpat1, libopenexr-3-1-30, libvulkan1, libsdl2-2.0-0, libxnnpack0"
rm -r "$stage"
