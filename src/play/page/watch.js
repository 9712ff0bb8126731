// Watching a puzzle solved, a step at a time.

import { act, ask, byId, cellsOf, gradeOf, onClick, tell } from "./api.js";
import { Board } from "./board.js";
import { currentPuzzle } from "./play.js";

const RUN_DELAY_MS = 450;

let chosen = null;
let board;
let steps = [];
let at = 0;
let timer = null;

/** Makes the next visit show this puzzle, and not the one being played. */
export function choose(puzzle) {
  chosen = puzzle;
}

function stop() {
  clearInterval(timer);
  timer = null;
  byId("run").textContent = "Run";
}

function goTo(position) {
  at = Math.min(Math.max(position, 0), steps.length);
  const [puzzle, step] = [board.puzzle, steps[at]];
  const numbers = [...puzzle.clues];
  for (const [cell, digit] of steps.slice(0, at).flatMap((done) => done.place)) numbers[cell] = digit;
  board.draw({ numbers, marks: step?.candidates, step });

  byId("slider").value = at;
  byId("watch-count").textContent = step ? `Step ${at + 1} of ${steps.length}` : `All ${steps.length} steps`;
  if (step) tell("watch-message", step.technique, step.reason, step.trial);
  else if (numbers.includes(0)) tell("watch-message", "Stalled", "On a board this large, use sudokumill explain for the rest.");
  else tell("watch-message", "Solved", `This puzzle is ${gradeOf(puzzle)}, with an effort of ${puzzle.effort}.`);
  if (!step) stop();
}

function stepBy(distance) {
  stop();
  goTo(at + distance);
}

function runOrPause() {
  if (timer) return stop();
  if (at === steps.length) goTo(0);
  timer = setInterval(() => (byId("watch-view").hidden ? stop() : goTo(at + 1)), RUN_DELAY_MS);
  byId("run").textContent = "Pause";
}

export async function visit() {
  const puzzle = chosen ?? currentPuzzle();
  chosen = null;
  if (puzzle === board?.puzzle) return;
  steps = await ask("steps", cellsOf(puzzle));
  board = new Board(byId("watch-board"), puzzle);
  byId("slider").max = steps.length;
  goTo(0);
}

export function actionFor({ key }) {
  return { ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) }[key];
}

export function setUp() {
  onClick("back", () => stepBy(-1));
  onClick("forward", () => stepBy(1));
  onClick("run", runOrPause);
  byId("slider").addEventListener("input", ({ target: { valueAsNumber } }) => act(() => stepBy(valueAsNumber - at)));
}
