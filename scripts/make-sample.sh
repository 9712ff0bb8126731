#!/usr/bin/env bash
# Makes datasets/sample again. With --check, it only fails if the bytes would change.
# SUDOKUMILL names a binary to use in place of a release build.
set -euo pipefail
cd "$(dirname "$0")/.."

made=$(mktemp -d)
trap 'rm -rf "$made"' EXIT
[[ -n ${SUDOKUMILL:-} ]] || cargo build --release --locked
"${SUDOKUMILL:-target/release/sudokumill}" generate --count 250 --seed 1 \
    --difficulty easy,medium,hard,expert,extreme --out-dir "$made/sample"

if [[ ${1:-} == --check ]]; then
    diff --recursive --brief "$made/sample" datasets/sample
else
    rm -rf datasets/sample
    mv "$made/sample" datasets/sample
fi
