// Playing, entering and printing.

import assert from "node:assert/strict";
import { PUZZLE, SOLUTION, inEachBrowser } from "./harness.js";

inEachBrowser("a game by keyboard, with pencil marks, a mistake, undo and redo", async (site) => {
  const tab = await site.open();
  assert.equal(await tab.digits(), PUZZLE);
  assert.equal(await tab.count("#play-board .peer"), 21);
  await tab.press(" ", "5", "9", "2", "9", " ");
  assert.equal(await tab.label(0), "Row 1, column 1: marks 2 5");

  // This 1 clashes with nothing.
  await tab.press("1");
  assert.deepEqual([await tab.cellsWith("error"), await tab.text("#play-text")], [[0], "r1c1 is wrong."]);
  await tab.click("#show-mistakes");
  assert.deepEqual(await tab.cellsWith("error"), []);
  await tab.press("?");
  assert.deepEqual(await tab.cellsWith("error"), [0]);
  await tab.press("u");
  assert.equal(await tab.label(0), "Row 1, column 1: marks 2 5");
  await tab.press("r");
  assert.equal((await tab.digits())[0], "1");

  await tab.solve(SOLUTION);
  const [, seconds] = (await tab.text("#finish-title")).match(/^Solved in 0:(\d\d)$/);
  const score = Math.round(((20 * 929 * 929) / (929 + 2 * Number(seconds))) * 0.9 * 0.8);
  assert.deepEqual([await tab.text("#play-mistakes"), await tab.text("#play-hints"), await tab.text("#play-score")], ["1", "1", score.toLocaleString("en")]);
});

inEachBrowser("Space after a click on a button does not press it again", async (site) => {
  const tab = await site.open();
  await tab.press("5", "ArrowRight", "2");
  await tab.click("#undo");
  await tab.press(" ", "7");
  assert.deepEqual([(await tab.digits())[0], await tab.label(1)], ["5", "Row 1, column 2: marks 7"]);
});

inEachBrowser("the keys go back to the board after a puzzle's number is typed", async (site) => {
  const tab = await site.open();
  await tab.click("#file-number");
  await tab.press("End", "Backspace", "2", "Enter");
  await tab.press("4");
  assert.deepEqual([await tab.text("#play-title"), (await tab.digits())[0]], ["lines.txt, puzzle 2", "4"]);
});

inEachBrowser("new games are chosen by size, and by difficulty or rating", async (site) => {
  const tab = await site.open();
  await tab.choose("#level-choice", "4.2-4.4");
  await tab.click("#new");
  assert.match(await tab.text("#play-rating"), /^Rated 4\.[24]$/);

  await tab.choose("#play-size", "4");
  assert.equal(await tab.count("#level-choice option"), 1);
  await tab.click("#new");
  const blank = (await tab.digits()).indexOf(".");
  await tab.click("#play-keypad button:last-child");
  const written = await tab.digits();
  assert.deepEqual([written.length, written[blank]], [16, "4"]);
});

inEachBrowser("a puzzle is typed with Space and Backspace, and a key too many is refused", async (site) => {
  const tab = await site.open();
  await tab.click("#enter-link");
  await tab.press("1", " ", "1");
  assert.match(await tab.text("#enter-text"), /digit 1 is in both r1c1 and r1c3/);
  await tab.press("Backspace", "Backspace", "Backspace", ...PUZZLE.replaceAll(".", " "), "9");
  assert.deepEqual([await tab.digits("enter"), await tab.text("#enter-title")], [PUZZLE, "One solution: medium, rated 2.6"]);
  assert.match(await tab.text("#enter-notice"), /key 82/);
  await tab.press("Backspace", "5");
  assert.equal((await tab.digits("enter"))[80], "5");
});

inEachBrowser("the Print view shows the book's first page, and says beside it what is wrong", async (site) => {
  const tab = await site.open();
  await tab.click("#print-link");
  const levels = async () => (await tab.picture("#preview")).match(/(?<=>)(medium|expert)(?=<)/g);
  assert.deepEqual(await levels(), ["medium", "medium", "expert"]);
  await tab.choose("#print-order", "true");
  assert.deepEqual(await levels(), ["medium", "medium", "medium"], "a heading, and its two puzzles");

  await tab.page.evaluate(() => (HTMLAnchorElement.prototype.click = () => {}));
  await tab.page.evaluate(() => (URL.createObjectURL = (file) => ((globalThis.downloaded = file), "")));
  await tab.click("#download");
  assert.equal(await tab.page.evaluate(() => globalThis.downloaded.slice(0, 5).text()), "%PDF-");

  await tab.page.$eval("#print-title", (input) => Object.assign(input, { value: "数独" }).dispatchEvent(new Event("input")));
  await tab.settled();
  assert.match(await tab.text("#print-notice"), /the font has no/);
});

inEachBrowser("Space is for the board once the arrows have moved on it", async (site) => {
  const tab = await site.open();
  await tab.page.focus("#hint");
  await tab.press("ArrowRight", " ", "7");
  assert.deepEqual([await tab.label(1), await tab.text("#play-hints")], ["Row 1, column 2: marks 7", "0"]);
});

inEachBrowser("no digit's key turns into Next puzzle, and the file remembers the result", async (site) => {
  const tab = await site.open(375, 667);
  const [, , , keypadBottom] = await tab.edges("#play-keypad");
  await tab.solve(SOLUTION);
  assert.ok((await tab.edges("#finish-next"))[1] > keypadBottom);
  await tab.click("#finish-next");
  await tab.reload();
  assert.equal(await tab.text("#file-results"), "You have solved 1.");
  await tab.click("#file-previous");
  assert.match(await tab.text("#file-results"), /this one in 0:\d\d for/);
});

inEachBrowser("Print says what it leaves out, and gives a large board a page", async (site) => {
  await site.stop();
  await site.start("tests/data/awkward.csv");
  const tab = await site.open();
  await tab.choose("#play-size", "25");
  await tab.click("#new");
  await tab.click("#print-link");
  assert.match(await tab.text("#print-left-out"), /leaves out \d+ rows of awkward.csv/);
  await tab.choose("#print-part", "game");
  const sizes = (await tab.picture("#preview")).match(/(?<=font-size=")[\d.]+/g);
  assert.ok(Math.min(...sizes) >= 10);
});
