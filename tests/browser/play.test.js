// The page, end to end, in headless Chromium. SUDOKUMILL names the binary, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

// The file's first puzzle, which is medium.
const PUZZLE = ".............812537.......1.4..9.3..3.8.6.5.....2.7.8..54.........62.....37......";
const SOLUTION = "521346798496781253783952641142598376378164529965237184654873912819625437237419865";

let server, address, browser;

before(async () => {
  const binary = process.env.SUDOKUMILL ?? fromRoot("target/debug/sudokumill");
  server = spawn(binary, ["play", fromRoot("tests/data/layouts/lines.txt"), "--port", "0", "--no-open"]);
  address = String(await once(server.stdout, "data")).trim();
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** A page with no saved game, on which any script error fails the test. */
async function openPage(context) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(() => assert.deepEqual(errors, []));
  await page.goto(address);
  await settled(page);
  return page;
}

const settled = (page) => page.waitForSelector("body[aria-busy=false]");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

async function click(page, role, name) {
  await page.getByRole(role, { name, exact: true }).click();
  await settled(page);
}

const digits = (page, board) =>
  page.locator(`#${board} .cell`).evaluateAll((cells) => cells.map((cell) => (cell.children.length ? "" : cell.textContent) || ".").join(""));

test("a game by keyboard, with pencil marks, a mistake, hints and a reload", async (context) => {
  const page = await openPage(context);
  const first = page.locator("#play-board .cell").first();
  assert.equal(await digits(page, "play-board"), PUZZLE);
  assert.equal(await page.locator("#play-board .peer").count(), 21);

  await press(page, "Space", "5", "9", "2", "9", "Space");
  assert.equal(await first.getAttribute("aria-label"), "Row 1, column 1: marks 2 5");

  await press(page, "7", "?");
  assert.equal(await page.locator("#play-board .clash").count(), 2);
  assert.match(await page.textContent("#play-message"), /^Mistake/);
  await press(page, "u", "?");
  assert.match(await page.textContent("#play-message"), /^(naked|hidden)-single.*can only/);
  assert.equal(await page.locator("#play-board .lit").count(), 1);

  await press(page, "ArrowRight", "2");
  await page.reload();
  await settled(page);
  assert.equal(await first.getAttribute("aria-label"), "Row 1, column 1: marks 2 5");
  assert.equal(await digits(page, "play-board"), `.2${PUZZLE.slice(2)}`);

  for (const row of SOLUTION.match(/.{9}/g)) await press(page, ...[...row].flatMap((digit) => [digit, "ArrowRight"]), "ArrowDown");
  assert.match(await page.textContent("#play-message"), /^Solved!Your score is [1-9]/);
  assert.deepEqual([await page.textContent("#play-mistakes"), await page.textContent("#play-hints")], ["1", "2"]);
});

test("a stored game of format 1 goes on", async (context) => {
  const page = await openPage(context);
  const saved = readFileSync(fromRoot("tests/data/game-format-1.json"), "utf8");
  await page.addInitScript((game) => globalThis.localStorage.setItem("sudokumill.game", game), saved);
  await page.reload();
  await settled(page);
  assert.equal(await page.locator("#play-board .cell").first().getAttribute("aria-label"), "Row 1, column 1: marks 2 5");
  assert.equal(await digits(page, "play-board"), `.2${PUZZLE.slice(2)}`);
  await press(page, "u");
  assert.equal(await digits(page, "play-board"), PUZZLE);
});

test("a new puzzle of another size, played by mouse", async (context) => {
  const page = await openPage(context);
  await page.locator("#play-size").selectOption("6");
  await click(page, "button", "New puzzle");
  const blank = (await digits(page, "play-board")).lastIndexOf(".");
  await page.locator("#play-board .cell").nth(blank).click();
  await click(page, "button", "6");
  const written = await digits(page, "play-board");
  assert.deepEqual([written.length, written[blank]], [36, "6"]);

  await page.locator("#play-size").selectOption("4");
  await page.getByLabel("Difficulty").selectOption("hard");
  await click(page, "button", "New puzzle");
  assert.match(await page.textContent("#problem"), /singles solve every 4x4/);
});

test("a puzzle is entered, graded and watched to its solution", async (context) => {
  const page = await openPage(context);
  await click(page, "link", "Enter");
  await page.locator("#enter-board .cell").first().click();
  await press(page, "1", "0", "1");
  assert.match(await page.textContent("#enter-message"), /conflict.*digit 1 is in both r1c1 and r1c3/);

  await page.getByLabel("paste a puzzle").fill(PUZZLE.match(/.{9}/g).join("\n"));
  await click(page, "button", "Read it");
  assert.match(await page.textContent("#enter-message"), /^One solution: mediumEffort 929/);

  await click(page, "button", "Watch it solved");
  await page.waitForSelector("#watch-board .coming");
  await click(page, "button", "Run");
  await page.getByText(/^Step (?![12] )\d+ of/).waitFor();
  await press(page, ...Array(80).fill("ArrowRight"));
  assert.equal(await digits(page, "watch-board"), SOLUTION);
});

test("the file is printed in order of effort, with answers at the end", async (context) => {
  const page = await openPage(context);
  await click(page, "link", "Print");
  await page.waitForSelector(".sheet");
  assert.deepEqual(await page.locator(".sheet h2").allTextContents(), ["Puzzles", "Answers"]);
  const efforts = (await page.getByText(/· effort/).allTextContents()).map((caption) => Number(caption.split(" ").pop()));
  assert.deepEqual([efforts.length, efforts], [3, efforts.toSorted((a, b) => a - b)]);
});
