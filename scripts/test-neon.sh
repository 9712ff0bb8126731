#!/usr/bin/env bash
# Runs the lane kernels' unit tests on the NEON back end, by building them for 64-bit Arm and running
# them under qemu. It is for x86-64 Debian or Ubuntu, and installs what it needs.
set -euo pipefail
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu
work=$(realpath -m "${CARGO_TARGET_DIR:-target}/neon")
mkdir -p "$work"

if ! command -v qemu-aarch64 > /dev/null || ! command -v aarch64-linux-gnu-gcc > /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi

# A standard library works only with the compiler that built it. So where rustup can't add the target,
# both come from conda-forge, in the oldest version that the crate supports.
if [[ -d $work/rust/lib/rustlib/$target ]] || ! rustup target add "$target"; then
    if [[ ! -d $work/rust/lib/rustlib/$target ]]; then
        version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
        micromamba create --yes --quiet --prefix "$work/rust" --channel conda-forge \
            "rust=$version" "rust-std-$target=$version"
    fi
    export PATH=$work/rust/bin:$PATH
fi

export CARGO_TARGET_DIR=$work
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --locked --target "$target" --no-default-features --lib -- solver::lanes:: generate::dig:: |
    tee "$work/tests.log"

# The tests run on whichever back ends the processor has, so they would pass without NEON too.
if ! grep -q '::neon_is_among_the_back_ends_tested \.\.\. ok$' "$work/tests.log"; then
    echo "error: NEON was not among the back ends tested" >&2
    exit 1
fi
