#!/usr/bin/env bash
# Cross-builds the Windows zip on Debian or Ubuntu.
source "$(dirname "$0")/common.sh"

target=x86_64-pc-windows-gnu
need gcc libc6-dev gcc-mingw-w64-x86-64-win32 imagemagick python3 zip
# A toolchain that builds its own standard library needs no prebuilt one.
[ -n "${CARGO_UNSTABLE_BUILD_STD:-}" ] || rustup target add $target
start_staging

convert assets/icons/starwright.png -define icon:auto-resize=256,48,32,16 "$stage/starwright.ico"
echo '1 ICON "starwright.ico"' | x86_64-w64-mingw32-windres --include-dir "$stage" -O coff -o "$packages/icon.o"
cargo rustc --release --locked --target $target --bin starwright -- -C "link-arg=$packages/icon.o"
rm "$packages/icon.o"

name=starwright-$version-windows-x86_64
add_documents "$stage/$name" $target
program=$target_folder/$target/release/starwright.exe
x86_64-w64-mingw32-strip "$program" -o "$stage/$name/starwright.exe"
# A shell does not wait for a windowed program. It prefers .com to .exe, so typing `starwright`
# runs this console copy, while a double-click runs the other.
x86_64-w64-mingw32-objcopy --strip-all --subsystem console "$program" "$stage/$name/starwright.com"

rm -f "$packages/$name.zip"
(cd "$stage" && zip -qr9 "$packages/$name.zip" "$name")
echo "$packages/$name.zip"
