#!/usr/bin/env bash
# Installs what Starwright needs, builds it and runs it with these arguments.
caller=$PWD
source "$(dirname "$0")/common.sh"

need gcc libc6-dev "${runtime_libraries[@]}"
manifest=$PWD/Cargo.toml
cd "$caller"
exec cargo run --release --locked --manifest-path "$manifest" -- "$@"
