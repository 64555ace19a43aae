#!/usr/bin/env bash
# Installs what the tests need, then runs the lints and every test that this machine can run.
source "$(dirname "$0")/common.sh"

need gcc libc6-dev "${runtime_libraries[@]}" imagemagick xdotool xvfb
# Desktops for the tests of the window's frame, dialogs and theme, and of what screen readers get.
need dbus-bin dbus-daemon openbox weston wmctrl x11-utils xdg-desktop-portal xdg-desktop-portal-gtk \
    at-spi2-core dconf-service gsettings-desktop-schemas libglib2.0-bin python3-pyatspi
# A reader for the booklets, and a font with Hebrew.
need poppler-utils fonts-dejavu-core
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

cargo fmt --check
cargo check --locked
cargo clippy --locked --all-targets -- -D warnings

# A test that needs more than Rust is marked `#[ignore = "needs ..."]`. These are the needs that
# cannot be met here. With apt, the programs were installed above, so their tests must pass.
lacking=()
[ -d ../shared/cases ] || lacking+=(../shared)
command -v apt-get >/dev/null || lacking+=(OpenGL Xvfb pdftotext)

log=$(mktemp)
trap 'rm -f "$log"' EXIT
cargo test --locked | tee "$log"

runnable=()
left_out=()
while read -r name needs; do
    for lack in ${lacking[@]+"${lacking[@]}"}; do
        if [[ $needs == *"$lack"* ]]; then
            left_out+=("$name $needs")
            continue 2
        fi
    done
    runnable+=("$name")
done < <(sed -n 's/^test \([^ ]*\) \.\.\. ignored, /\1 /p' "$log")

if [ ${#runnable[@]} -gt 0 ]; then
    cargo test --locked --tests -- --ignored --exact "${runnable[@]}"
fi
if [ ${#left_out[@]} -gt 0 ]; then
    printf 'Not run: %s\n' "${left_out[@]}"
fi
