// Writing digits and moving about, by button or by key.

import { byId, element } from "./dom.js";
import { sizeOf, symbol, unitsOf, upTo } from "./sudoku.js";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {string} id
 * @param {Box} box
 * @param {(number: number) => void} write
 */
export function drawKeypad(id, box, write) {
  const [keypad, size] = [byId(id), sizeOf(box)];
  if (keypad.children.length === size) return;
  const buttons = upTo(size).map((index) => {
    const button = element("button", "", symbol(index + 1));
    button.addEventListener("click", () => write(index + 1));
    return button;
  });
  keypad.style.setProperty("--keys", String(size > 12 ? Math.ceil(size / 2) : size));
  keypad.replaceChildren(...buttons);
}

/**
 * What a key does on a board: write a digit, or move from the chosen cell.
 * @param {string} key
 * @param {Box} box
 * @param {number} cell
 * @param {{ write: (number: number) => void, select: (cell: number) => void }} actions
 */
export function actionOnBoard(key, box, cell, { write, select }) {
  const [size, number, arrow] = [sizeOf(box), key.length === 1 ? parseInt(key, 36) : NaN, ARROWS[key]];
  if (number >= 1 && number <= size) return () => write(number);
  if (!arrow) return undefined;
  const [row, column] = arrow.map((step, axis) => (unitsOf(box, cell)[axis] + step + size) % size);
  return () => select(row * size + column);
}
