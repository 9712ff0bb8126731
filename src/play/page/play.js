// Playing a puzzle. The game is saved after every change.

import { ask, byId, cellsOf, gradeOf, onClick, onSubmit, tell } from "./api.js";
import { Board } from "./board.js";
import { editFor, showKeypad } from "./keypad.js";

const SAVED_GAME = "sudokumill.game";
const SAVE_FORMAT = 1;
const UNDO_DEPTH = 200;

let game;
let board;
let review = { clashes: [], wrong: [], solved: false, score: 0 };
/** The hint on show, with the steps that come after it. It lasts until a digit is written. */
let hint = null;
let file = { count: 0 };

export const currentPuzzle = () => game.puzzle;

function save() {
  try {
    localStorage.setItem(SAVED_GAME, JSON.stringify(game));
  } catch {
    // Storage may be full or turned off. The game goes on without it.
  }
}

function savedGame() {
  try {
    const saved = JSON.parse(localStorage.getItem(SAVED_GAME));
    return saved?.format === SAVE_FORMAT ? saved : null;
  } catch {
    return null;
  }
}

function position() {
  const { puzzle, numbers, seconds, mistakes, hints } = game;
  return { ...cellsOf(puzzle), numbers, record: { effort: puzzle.effort, seconds, mistakes, hints } };
}

function drawFacts() {
  const time = `${Math.floor(game.seconds / 60)}:${String(game.seconds % 60).padStart(2, "0")}`;
  const facts = { grade: gradeOf(game.puzzle), time, mistakes: game.mistakes, hints: game.hints, score: review.score.toLocaleString() };
  for (const [name, value] of Object.entries(facts)) byId(`play-${name}`).textContent = value;
}

function draw() {
  const step = hint?.steps[0];
  // A step that only removes candidates makes no sense without them.
  const marks = step?.remove.length ? step.candidates : game.marks;
  board.draw({ numbers: game.numbers, marks, clashes: [...review.clashes, ...(hint?.mistakes ?? [])], step });
  drawFacts();
  byId("pencil").ariaPressed = String(game.pencil);
  byId("undo").disabled = review.solved || game.history.length === 0;
  byId("hint").disabled = review.solved;
  byId("next").textContent = `File: ${(game.nextInFile % file.count) + 1} of ${file.count}`;

  const mistakes = hint?.mistakes.length;
  if (review.solved) tell("play-message", "Solved!", `Your score is ${review.score.toLocaleString()}.`);
  else if (mistakes) tell("play-message", "Mistake", `First put right the ${mistakes > 1 ? `${mistakes} cells` : "cell"} marked in red.`);
  else if (step) tell("play-message", step.technique, `${step.reason} ${hint.steps.length > 1 ? "Ask again for the next step." : ""}`, step.trial);
  else if (hint) tell("play-message", "No hint", "No rung of the ladder applies here.");
  else tell("play-message", `${gradeOf(game.puzzle)}, effort ${game.puzzle.effort}`, `Techniques: ${game.puzzle.techniques.join(", ") || "none"}.`);
}

async function refresh() {
  save();
  review = await ask("review", position());
  draw();
}

function open(opened) {
  game = opened;
  hint = null;
  board = new Board(byId("play-board"), game.puzzle, draw);
  showKeypad("play-keypad", board.size, write);
  return refresh();
}

export async function start(puzzle, nextInFile = game?.nextInFile ?? 0) {
  const [numbers, marks] = [[...puzzle.clues], puzzle.clues.map(() => 0)];
  await open({ format: SAVE_FORMAT, puzzle, numbers, marks, history: [], pencil: false, seconds: 0, mistakes: 0, hints: 0, nextInFile });
  board.focus();
}

async function write(number) {
  const cell = board.selected;
  const isMark = game.pencil && number > 0;
  const changesNothing = isMark ? game.numbers[cell] > 0 : number === game.numbers[cell] && (number > 0 || game.marks[cell] === 0);
  if (review.solved || game.puzzle.clues[cell] || changesNothing) return;
  game.history = [...game.history.slice(-UNDO_DEPTH), { cell, number: game.numbers[cell], marks: game.marks[cell] }];
  if (isMark) {
    game.marks[cell] ^= 1 << (number - 1);
    save();
    draw();
    return;
  }
  [game.numbers[cell], game.marks[cell], hint] = [number, 0, null];
  await refresh();
  if (review.wrong.includes(cell)) {
    game.mistakes += 1;
    await refresh();
  }
}

async function undo() {
  if (review.solved || game.history.length === 0) return;
  const { cell, number, marks } = game.history.pop();
  [game.numbers[cell], game.marks[cell], hint] = [number, marks, null];
  board.selected = cell;
  await refresh();
  board.focus();
}

function togglePencil() {
  game.pencil = !game.pencil;
  save();
  draw();
}

/** The steps up to one digit count as one hint. */
async function giveHint() {
  if (review.solved) return;
  if (hint?.steps.length > 1) hint.steps.shift();
  if (!hint) {
    hint = await ask("hint", position());
    game.hints += 1;
  }
  await refresh();
}

const newPuzzle = async () => start(await ask("new", { size: Number(byId("play-size").value), difficulty: byId("difficulty").value }));

async function nextFromFile() {
  const next = (game?.nextInFile ?? 0) % file.count;
  await start(await ask(`file/${next}`), next + 1);
}

export function actionFor(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === "z" ? undo : undefined;
  // On a button, the space bar presses it.
  const shortcuts = { u: undo, "?": giveHint, " ": event.target.closest("button") ? undefined : togglePencil };
  return shortcuts[key] ?? editFor(event.key, board, write);
}

export async function setUp(aboutFile) {
  file = aboutFile;
  byId("next").hidden = file.count === 0;
  onClick("pencil", togglePencil);
  onClick("play-erase", () => write(0));
  onClick("undo", undo);
  onClick("hint", giveHint);
  onClick("next", nextFromFile);
  onSubmit("new", newPuzzle);
  const saved = savedGame();
  await (saved ? open(saved) : file.count > 0 ? nextFromFile() : newPuzzle());
  setInterval(() => {
    if (review.solved || document.hidden || byId("play-view").hidden) return;
    game.seconds += 1;
    save();
    drawFacts();
  }, 1000);
}
