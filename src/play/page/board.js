// Draws a grid, and keeps track of the selected cell.

import { act, element } from "./api.js";

export const symbol = (number) => (number ? number.toString(36).toUpperCase() : "");

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** With `onSelect`, cells can be chosen by mouse, touch and keyboard. */
  constructor(root, puzzle, onSelect) {
    const [boxRows, boxColumns] = puzzle.box;
    Object.assign(this, { root, puzzle, onSelect, size: boxRows * boxColumns });
    this.selected = onSelect ? Math.max(0, puzzle.clues.indexOf(0)) : null;
    this.cells = puzzle.units.map(([row, column], index) => {
      const cell = element("div", "cell");
      cell.role = "gridcell";
      cell.classList.toggle("box-top", row % boxRows === 0);
      cell.classList.toggle("box-left", column % boxColumns === 0);
      if (onSelect) cell.addEventListener("click", () => act(() => this.select(index)));
      return cell;
    });
    const rows = Array.from({ length: this.size }, (_, row) => {
      const line = element("div", "", ...this.cells.slice(row * this.size, (row + 1) * this.size));
      line.role = "row";
      return line;
    });
    const lengths = { size: this.size, "box-rows": boxRows, "box-columns": boxColumns, "box-side": Math.max(...puzzle.box) };
    for (const [name, value] of Object.entries(lengths)) root.style.setProperty(`--${name}`, value);
    root.role = "grid";
    root.classList.add("board");
    root.replaceChildren(...rows);
  }

  select(index) {
    this.selected = index;
    this.onSelect();
    this.focus();
  }

  focus() {
    this.cells[this.selected].focus({ preventScroll: true });
  }

  /** What an arrow key does, or nothing for another key. */
  moveFor(key) {
    if (!(key in ARROWS)) return undefined;
    return () => {
      const [row, column] = ARROWS[key].map((step, axis) => (this.puzzle.units[this.selected][axis] + step + this.size) % this.size);
      this.select(row * this.size + column);
    };
  }

  /** `marks` has each cell's pencil marks as bits. A `step` lights its cells and candidates. */
  draw({ numbers, clues = this.puzzle.clues, marks = [], clashes = [], step }) {
    const units = this.puzzle.units;
    this.cells.forEach((cell, index) => {
      const isSelected = index === this.selected;
      const states = {
        clue: clues[index] > 0,
        peer: units[index].some((unit, kind) => unit === units[this.selected]?.[kind]),
        twin: numbers[index] > 0 && numbers[index] === numbers[this.selected],
        selected: isSelected,
        lit: step?.cells.includes(index),
        clash: clashes.includes(index),
      };
      for (const [name, isOn] of Object.entries(states)) cell.classList.toggle(name, Boolean(isOn));
      const pencilled = !numbers[index] && marks[index] ? this.marks(index, marks[index], step) : null;
      cell.replaceChildren(pencilled ?? symbol(numbers[index]));
      const contents = pencilled ? `marks ${[...pencilled.textContent].join(" ")}` : symbol(numbers[index]) || "empty";
      cell.ariaLabel = `Row ${units[index][0] + 1}, column ${units[index][1] + 1}: ${contents}${states.clash ? ", in error" : ""}`;
      if (this.onSelect) Object.assign(cell, { tabIndex: isSelected ? 0 : -1, ariaSelected: String(isSelected) });
    });
  }

  marks(index, bits, step) {
    const marks = Array.from({ length: this.size }, (_, place) => {
      const names = (pairs) => pairs?.some(([cell, digit]) => cell === index && digit === place + 1);
      const fate = names(step?.place) ? "coming" : names(step?.remove) ? "going" : "";
      return element("span", fate, bits & (1 << place) ? symbol(place + 1) : "");
    });
    return element("div", "marks", ...marks);
  }
}
