// The file's puzzles in order of effort, several to a page, with the answers at the end.

import { act, ask, byId, element, gradeOf, onClick } from "./api.js";
import { Board } from "./board.js";
import { currentPuzzle } from "./play.js";

let file;

/** Pages of figures, `across` by `down` on each. */
function sheets(title, figures, [across, down]) {
  return Array.from({ length: Math.ceil(figures.length / (across * down)) }, (_, page) => {
    const sheet = element("div", "sheet", element("h2", "", title), ...figures.slice(page * across * down, (page + 1) * across * down));
    sheet.style.setProperty("--across", across);
    return sheet;
  });
}

function figure(caption, puzzle, numbers) {
  const root = element("div", "");
  new Board(root, puzzle).draw({ numbers });
  return element("figure", "", element("figcaption", "", caption), root);
}

export async function visit() {
  const from = Number(byId("booklet").value);
  const puzzles = file.count > 0 ? await ask(`booklet/${from}`) : [currentPuzzle()];
  const isLarge = puzzles.some((puzzle) => puzzle.clues.length > 12 * 12);
  const number = (index) => from + index + 1;
  const questions = puzzles.map((puzzle, index) => figure(`${number(index)} · ${gradeOf(puzzle)} · effort ${puzzle.effort}`, puzzle, puzzle.clues));
  const answers = puzzles.map((puzzle, index) => figure(`${number(index)}`, puzzle, puzzle.solution));
  byId("sheets").replaceChildren(...sheets("Puzzles", questions, isLarge ? [1, 1] : [2, 3]), ...sheets("Answers", answers, isLarge ? [2, 3] : [3, 4]));
}

export function setUp(aboutFile) {
  file = aboutFile;
  byId("print-message").textContent =
    file.count > 0
      ? `${file.name}: ${file.count.toLocaleString()} in order of effort, with the answers at the end.`
      : "This is the puzzle being played. To print a collection, run: sudokumill play FILE";
  for (let from = 0; from < file.count; from += file.booklet) {
    byId("booklet").add(new Option(`${from + 1} to ${Math.min(from + file.booklet, file.count)}`, from));
  }
  byId("booklets").hidden = file.count <= file.booklet;
  byId("booklet").addEventListener("change", () => act(visit));
  onClick("print-now", () => window.print());
}
