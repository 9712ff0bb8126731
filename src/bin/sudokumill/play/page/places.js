// Finds the places that a message names, so that the board can light them.

import { sizeOf, unitsOf, upTo } from "./sudoku.js";

/**
 * The cells that a text names, as in `r4c7`, and the cells of the units that it names, as in `rows 1, 5 and 8`.
 * @param {Box} box
 * @param {string} text
 */
export function placesIn(box, text) {
  const size = sizeOf(box);
  const named = [...text.matchAll(/\br(\d+)c(\d+)\b/g)].map(([, row, column]) => (Number(row) - 1) * size + Number(column) - 1);
  // In `In row 4, 7 can only go...`, the 7 is a digit. Only a plural has a list, which ends after `and`.
  const lists = text.matchAll(/\b(row|column|box)(?: (\d+)|e?s ((?:\d+, )*\d+ and \d+))/gi);
  const unit = [...lists].flatMap(([, kind, one, several]) => {
    const [which, numbers] = [["row", "column", "box"].indexOf(kind.toLowerCase()), (one ?? several).split(/\D+/).map(Number)];
    return upTo(size * size).filter((cell) => numbers.includes(unitsOf(box, cell)[which] + 1));
  });
  return { named, unit };
}
