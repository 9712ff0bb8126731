// The Play view.

import { Board } from "./board.js";
import { drawChoices, setUpChoices } from "./choices.js";
import { byId, enable, onClick, setText, typedById } from "./dom.js";
import * as rules from "./game.js";
import { actionOnBoard, drawKeypad } from "./keypad.js";
import { goToLine, goToStep, newLesson } from "./lesson.js";
import { setUpProof, tell, tellStep } from "./message.js";
import { pictureOf } from "./reasoning.js";
import { change, state } from "./state.js";
import { tick } from "./storage.js";
import { areSame, areSameCells, cellName, clashes, digitsIn, firstMarks, levelOf, sizeOf } from "./sudoku.js";

/** @param {number} cell */
const select = (cell) => change(() => (state.selected.play = cell));

const board = new Board("play", select);

/** Another tab may have changed to a smaller board. @param {Game} game */
const selectedIn = (game) => Math.min(state.selected.play, game.numbers.length - 1);

/** A hint holds only for its own position, which another tab may have changed. */
function currentHint() {
  const [hint, game] = [state.hint, state.saved.game];
  return hint && game && areSame(hint.start, game.numbers) && areSameCells(hint.puzzle, game.puzzle) ? hint : null;
}

/** @param {(game: Game) => unknown} edit */
function changeGame(edit) {
  change(({ game, results }) => {
    if (!game) return;
    edit(game);
    rules.keepResult(results, game);
    if (!currentHint()) closeHint();
  });
}

function closeHint() {
  state.hint?.request?.abort();
  state.hint = null;
}

/** @param {number} number */
function write(number) {
  changeGame((game) => rules.write(game, selectedIn(game), number, state.saved.settings.pencil));
}

/** @param {"undo" | "redo"} way */
function undoOrRedo(way) {
  changeGame((game) => (state.selected.play = rules.undoOrRedo(game, way) ?? state.selected.play));
}

const togglePencil = () => change(({ settings }) => (settings.pencil = !settings.pencil));

/** Points out mistakes, or else starts a hint or goes on to its next step. */
function giveHint() {
  changeGame((game) => {
    const [wrong] = rules.wrongCells(game);
    if (wrong !== undefined) {
      if (!state.saved.settings.showsMistakes) rules.chargeHint(game, game.numbers);
      [state.mistakesShownIn, state.selected.play] = [String(game.numbers), wrong];
    } else if (!rules.isSolved(game) && !currentHint()) {
      closeHint();
      state.hint = newLesson(game.puzzle, game.numbers, true);
    }
  });
  stepHint(1);
}

/** @param {number} distance */
async function stepHint(distance) {
  const hint = currentHint();
  if (!hint) return;
  await goToStep(hint, hint.at + distance);
  const step = hint.steps[hint.at];
  if (!step || hint !== currentHint()) return;
  changeGame((game) => {
    rules.chargeHint(game, hint.start);
    [[state.selected.play]] = [...step.place, ...step.remove];
  });
}

/** @param {number} distance */
function stepProof(distance) {
  const hint = currentHint();
  if (hint) goToLine(hint, hint.line + distance);
}

/** @param {Game} game */
function drawFacts(game) {
  const { rating } = game.puzzle;
  // The rating stands in the heading, so that a phone has room for both.
  setText("play-rating", rating ? `Rated ${rating.toFixed(1)}` : "Level");
  const facts = { level: levelOf({ ...game.puzzle, rating: null }), time: rules.timeOf(game), mistakes: game.mistakes, hints: game.hints, score: rules.score(game).toLocaleString() };
  // With mistakes hidden, a count or a score that jumped would give them away.
  const isHidden = !state.saved.settings.showsMistakes && !rules.isSolved(game);
  for (const [name, value] of Object.entries(isHidden ? { ...facts, mistakes: "–", score: "–" } : facts)) setText(`play-${name}`, value);
}

/**
 * Says what matters most just now.
 * @param {Game} game
 * @param {number[]} wrong the mistakes that are on show
 */
function drawMessage(game, wrong) {
  const [hint, { box, hardest }] = [currentHint(), game.puzzle];
  byId("play-steps").hidden = !hint;
  if (tellStep("play", hint)) return;
  const cells = wrong.slice(0, 8).map((cell) => cellName(box, cell)).join(", ") + (wrong.length > 8 ? " and more" : "");
  const title = game.origin ? `${game.origin.name}, puzzle ${game.origin.position + 1}` : `A ${sizeOf(box)} × ${sizeOf(box)} puzzle`;
  const about = hardest ? `Its hardest step: ${hardest}.` : "";
  const left = state.saved.earlier.length > 0 && !rules.isBegun(game) ? " The game that you left is under Earlier games." : "";
  if (hint) tell("play", "No hint", "The techniques that this page knows go no further here.");
  else if (wrong.length > 0) tell("play", wrong.length > 1 ? "Mistakes" : "Mistake", `${cells} ${wrong.length > 1 ? "are" : "is"} wrong.`);
  else tell("play", title, about + left);
}

/**
 * Among a hint's candidates, the marks that the player has made stand out.
 * @param {ReturnType<typeof pictureOf>} picture
 * @param {Game} game
 * @returns {ReturnType<typeof pictureOf>}
 */
function withOwnMarks(picture, { marks, puzzle }) {
  const own = marks.flatMap((bits, cell) => digitsIn(bits & ~firstMarks(puzzle)[cell]).map((digit) => /** @type {Mark} */ ([cell, digit])));
  return { ...picture, styles: [["own", own], ...(picture.styles ?? [])] };
}

export function draw() {
  const [{ game, settings }, hint] = [state.saved, currentHint()];
  drawChoices();
  if (!game) return;
  const [{ numbers, marks, puzzle }, isSolved] = [game, rules.isSolved(game)];
  const wrong = settings.showsMistakes || state.mistakesShownIn === String(numbers) ? rules.wrongCells(game) : [];
  const picture = hint?.steps[hint.at] ? withOwnMarks(pictureOf(hint), game) : { numbers, marks, cells: { error: [...wrong, ...clashes(puzzle, numbers)] } };
  board.draw({ layout: puzzle, clues: puzzle.clues, selected: isSolved ? -1 : selectedIn(game), ...picture });
  drawKeypad("play-keypad", puzzle.box, write);
  drawFacts(game);
  drawMessage(game, wrong);

  byId("play-view").classList.toggle("solved", isSolved);
  setText("finish-title", isSolved ? `Solved in ${rules.timeOf(game)}` : "");
  byId("pencil").ariaPressed = String(settings.pencil);
  typedById("show-mistakes", HTMLInputElement).checked = settings.showsMistakes;
  enable("undo", game.history.length > 0);
  enable("redo", game.future.length > 0);
}

/** @param {KeyboardEvent} event */
export function actionFor(event) {
  const [key, game] = [event.key.toLowerCase(), state.saved.game];
  const [undo, redo, erase] = [() => undoOrRedo("undo"), () => undoOrRedo("redo"), () => write(0)];
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  const forMoves = { u: undo, r: redo, " ": togglePencil, delete: erase, backspace: erase, 0: erase, ".": erase };
  const forHints = { "?": giveHint, "<": () => stepHint(-1), ">": () => stepHint(1), "[": () => stepProof(-1), "]": () => stepProof(1), escape: () => change(closeHint) };
  return { ...forMoves, ...forHints }[key] ?? (game ? actionOnBoard(event.key, game.puzzle.box, selectedIn(game), { write, select }) : undefined);
}

export function setUp() {
  onClick("pencil", togglePencil);
  onClick("play-erase", () => write(0));
  onClick("undo", () => undoOrRedo("undo"));
  onClick("redo", () => undoOrRedo("redo"));
  onClick("hint", giveHint);
  onClick("play-back", () => stepHint(-1));
  onClick("play-forward", () => stepHint(1));
  onClick("close-hint", () => change(closeHint));
  onClick("show-mistakes", () => change(({ settings }) => (settings.showsMistakes = !settings.showsMistakes)));
  setUpProof("play", currentHint);
  setUpChoices();
  state.selected.play = Math.max(0, state.saved.game?.numbers.indexOf(0) ?? 0);
  setInterval(() => {
    const game = state.saved.game;
    if (!game || rules.isSolved(game) || document.hidden || state.view !== "play") return;
    tick(game);
    drawFacts(game);
  }, 1000);
}
