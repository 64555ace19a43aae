#!/usr/bin/env bash
# Installs what the tests need, then runs the lints and every test.
source "$(dirname "$0")/common.sh"

need gcc libc6-dev "${runtime_libraries[@]}" imagemagick xdotool xvfb
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

cargo fmt --check
cargo check --locked
cargo clippy --locked --all-targets -- -D warnings
# Makes a missing tool a failure, where plain `cargo test` skips the test.
if command -v apt-get >/dev/null; then
    export STARWRIGHT_FULL_TESTS=1
fi
cargo test --locked
