#!/usr/bin/env bash
# Installs the last commit outside the checkout in the three ways that users do, and runs the main job
# with each: from the packaged crate, with `cargo install --git`, and from a wheel built from the sdist.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CARGO_TARGET_DIR=$work/target
git clone --quiet "$checkout" clone
sample=$work/clone/datasets/sample/hard.csv

cargo package --quiet --locked --no-verify --manifest-path clone/Cargo.toml
tar -xzf target/package/sudokumill-*.crate
cargo install --quiet --locked --path sudokumill-*/ --root from-crate
cargo install --quiet --locked --git "file://$work/clone" --root from-git sudokumill
for route in from-crate from-git; do
    $route/bin/sudokumill generate --quiet --count 250 --seed 1 --difficulty hard | cmp - "$sample"
    $route/bin/sudokumill grade --quiet "$sample" --strict --report "$route/report" -o "$route/graded.parquet"
    echo "$route: ok"
done

python3 -m venv builder
builder/bin/pip install --quiet build
builder/bin/python -m build --outdir dist clone/python > build.log 2>&1 || { cat build.log; exit 1; }
python3 -m venv from-wheel
from-wheel/bin/pip install --quiet dist/*.whl
from-wheel/bin/python - "$sample" <<'PYTHON'
import csv, sys, sudokumill
rows = list(csv.DictReader(open(sys.argv[1])))
made = sudokumill.generate(250, seed=1, difficulty="hard")
assert made["puzzle"] == [row["puzzle"] for row in rows]
assert sudokumill.grade(made["puzzle"])["hardest"] == [row["hardest"] for row in rows]
PYTHON
echo "from-wheel: ok"
