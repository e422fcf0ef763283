#!/bin/sh
# Copies the named libraries that a shared object links, and their licences, to its folder.
set -eu
object=$1 folder=$(dirname "$1")
shift
for name; do
    path=$(ldd "$object" | awk -v name="$name.so" 'index($1, name) == 1 { print $3 }')
    cp "$path" "$folder"
    # Debian's package of libsvm.so.3 is libsvm3.
    licence=/usr/share/doc/$name${path##*.so.}/copyright
    [ ! -f "$licence" ] || cp "$licence" "$folder/$name.copyright"
done
