// Typing or pasting a puzzle, to see its status and grade.

import { act, ask, byId, cellsOf, gradeOf, onClick, onSubmit, tell } from "./api.js";
import { Board } from "./board.js";
import { editFor, showKeypad } from "./keypad.js";
import * as play from "./play.js";
import * as watch from "./watch.js";

const FINDINGS = { multiple: "More than one solution", unsolvable: "No solution", conflict: "The clues conflict", unknown: "Unknown" };

let puzzle;
let board;
let clashes = [];

function draw() {
  board.draw({ numbers: puzzle.clues, clues: puzzle.clues, clashes });
  const isUnique = puzzle.status === "unique";
  byId("play-entered").disabled = byId("watch-entered").disabled = !isUnique;
  if (isUnique) {
    tell("enter-message", `One solution: ${gradeOf(puzzle)}`, `Effort ${puzzle.effort}. Techniques: ${puzzle.techniques.join(", ") || "none"}.`);
  } else if (puzzle.clues.some(Boolean)) {
    tell("enter-message", FINDINGS[puzzle.status], `Why: ${puzzle.note}.`);
  } else {
    tell("enter-message", "An empty board", "Type its clues, or paste them below.");
  }
}

async function show(graded) {
  puzzle = graded;
  clashes = puzzle.status === "conflict" ? (await ask("review", { ...cellsOf(puzzle), numbers: puzzle.clues })).clashes : [];
  draw();
}

/** Writing moves on to the next cell, so a whole puzzle can be typed in one go. */
async function write(number, advance) {
  await show(await ask("grade", { box: puzzle.box, clues: puzzle.clues.with(board.selected, number) }));
  if (advance) board.select((board.selected + 1) % puzzle.clues.length);
}

async function read(text) {
  const graded = await ask("read", { size: Number(byId("enter-size").value), text });
  board = new Board(byId("enter-board"), graded, draw);
  byId("enter-size").value = board.size;
  showKeypad("enter-keypad", board.size, (number) => write(number, true));
  await show(graded);
}

export function actionFor(event) {
  const advance = !["Delete", "Backspace"].includes(event.key);
  return event.ctrlKey || event.metaKey ? undefined : editFor(event.key, board, (number) => write(number, advance));
}

export function setUp() {
  byId("enter-size").addEventListener("change", () => act(() => read("")));
  onClick("enter-erase", () => write(0, false));
  onClick("clear", () => read(""));
  onSubmit("paste", () => read(byId("text").value));
  onClick("play-entered", async () => {
    await play.start(puzzle);
    location.hash = "play";
  });
  onClick("watch-entered", () => {
    watch.choose(puzzle);
    location.hash = "watch";
  });
  return read("");
}
