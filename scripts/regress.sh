#!/usr/bin/env bash
# Fails if this checkout is slower than results/baseline.csv. The report goes to target/regress.
# With --update, it makes that baseline and the sample report anew.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
sudokumill=target/release/sudokumill
corpora=target/regress
mkdir -p $corpora
for difficulty in easy expert extreme; do
    $sudokumill augment datasets/sample/$difficulty.csv --copies 32 --seed 1 --quiet -o $corpora/$difficulty.csv
done

bench=("$sudokumill" bench "$corpora"/{easy,expert,extreme}.csv --job "solve,grade,generate" --threads 1)
if [[ ${1:-} == --update ]]; then
    "${bench[@]}" -o results/baseline.csv
    $sudokumill generate --count 50000 --difficulty any --seed 1 --quiet -o $corpora/minimal.csv
    (cd $corpora && ../release/sudokumill grade minimal.csv --report ../../results/sample -o /dev/null)
else
    "${bench[@]}" --baseline results/baseline.csv --report $corpora
fi
