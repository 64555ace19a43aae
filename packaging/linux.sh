#!/usr/bin/env bash
# Builds the portable Linux archive, which runs from wherever it is unpacked.
source "$(dirname "$0")/common.sh"

start_staging
name=starwright-$version-linux-$(uname -m)
install_under "$stage/$name"
tar -C "$stage" --owner=0 --group=0 -czf "$packages/$name.tar.gz" "$name"
echo "$packages/$name.tar.gz"
