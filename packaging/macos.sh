#!/usr/bin/env bash
# Builds a zipped Starwright.app, on a Mac. It is signed only ad hoc.
source "$(dirname "$0")/common.sh"

start_staging
cargo build --release --locked
contents=$stage/Starwright.app/Contents
mkdir -p "$contents/MacOS" "$stage/starwright.iconset"
cp "$target_folder/release/starwright" "$contents/MacOS"
sed "s/@VERSION@/$version/" packaging/macos/Info.plist >"$contents/Info.plist"
add_documents "$contents/Resources" "$(host_target)"
for side in 16 32 128 256; do
    sips -z $side $side assets/icons/starwright.png --out "$stage/starwright.iconset/icon_${side}x$side.png"
done
iconutil -c icns "$stage/starwright.iconset" -o "$contents/Resources/starwright.icns"
codesign --force --sign - "$stage/Starwright.app"
ditto -c -k --keepParent "$stage/Starwright.app" "$packages/starwright-$version-macos-$(uname -m).zip"
