// The little that the page must know of the rules. It needs no server.

/** @param {Box} box */
export const sizeOf = ([rows, columns]) => rows * columns;

/** @param {number} number */
export const symbol = (number) => (number ? number.toString(36).toUpperCase() : "");

/** @param {number} digit */
export const bit = (digit) => 1 << (digit - 1);

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];

/** @param {number} bits */
export const digitsIn = (bits) => upTo(25).map((index) => index + 1).filter((digit) => bits & bit(digit));

/**
 * @param {number[]} numbers
 * @param {number[]} others
 */
export const areSame = (numbers, others) => String(numbers) === String(others);

/**
 * @param {Cells} cells
 * @param {Cells} others
 */
export const areSameCells = (cells, others) => areSame(cells.box, others.box) && areSame(cells.clues, others.clues);

/**
 * The board of a size whose boxes are as square as can be.
 * @param {number} size
 * @returns {Cells}
 */
export function blankBoard(size) {
  const rows = upTo(Math.floor(Math.sqrt(size)) + 1).findLast((count) => size % count === 0) ?? 1;
  return { box: [rows, size / rows], clues: Array(size * size).fill(0) };
}

/**
 * The row, column and box of a cell, each from 0.
 * @param {Box} box
 * @param {number} cell
 */
export function unitsOf(box, cell) {
  const [row, column] = [Math.floor(cell / sizeOf(box)), cell % sizeOf(box)];
  return [row, column, row - (row % box[0]) + Math.floor(column / box[1])];
}

/**
 * @param {Box} box
 * @param {number} cell
 */
export function cellName(box, cell) {
  const [row, column] = unitsOf(box, cell);
  return `r${row + 1}c${column + 1}`;
}

/**
 * The digits that each row, column and box holds once or more, and twice or more, as bits.
 * @param {Box} box
 * @param {number[]} numbers
 */
function digitsInUnits(box, numbers) {
  const [once, twice] = upTo(2).map(() => upTo(3).map(() => upTo(sizeOf(box)).fill(0)));
  numbers.forEach((number, cell) => {
    if (number === 0) return;
    unitsOf(box, cell).forEach((unit, kind) => {
      twice[kind][unit] |= once[kind][unit] & bit(number);
      once[kind][unit] |= bit(number);
    });
  });
  return { once, twice };
}

/**
 * The cells whose digit a peer has too.
 * @param {Box} box
 * @param {number[]} numbers
 */
export function clashes(box, numbers) {
  const { twice } = digitsInUnits(box, numbers);
  return upTo(numbers.length).filter((cell) => numbers[cell] && unitsOf(box, cell).some((unit, kind) => twice[kind][unit] & bit(numbers[cell])));
}

/**
 * For each empty cell, the digits that no peer has and that are not `removed`, as bits.
 * @param {Box} box
 * @param {number[]} numbers
 * @param {Mark[]} removed
 */
export function candidates(box, numbers, removed) {
  const [{ once }, all] = [digitsInUnits(box, numbers), 2 ** sizeOf(box) - 1];
  const marks = numbers.map((number, cell) => (number ? 0 : unitsOf(box, cell).reduce((left, unit, kind) => left & ~once[kind][unit], all)));
  for (const [cell, digit] of removed) marks[cell] &= ~bit(digit);
  return marks;
}

/**
 * @param {number[]} numbers
 * @param {Mark[]} placed
 */
export function withPlaced(numbers, placed) {
  const filled = [...numbers];
  for (const [cell, digit] of placed) filled[cell] = digit;
  return filled;
}

/**
 * Such as `hard, rated 3.2`.
 * @param {Puzzle} puzzle
 */
export const levelOf = ({ difficulty, rating }) => (difficulty ?? "expert or harder") + (rating ? `, rated ${rating.toFixed(1)}` : "");
