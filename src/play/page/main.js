// Sets the views up, shows the one that the address names, and hands it the keys.

import { act, ask, byId } from "./api.js";
import * as enter from "./enter.js";
import * as play from "./play.js";
import * as print from "./print.js";
import * as watch from "./watch.js";

const VIEWS = { play, enter, watch, print };
const SIZES = [4, 6, 8, 9, 10, 12, 16, 25];

const currentName = () => Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "play";

async function showView() {
  const current = currentName();
  await VIEWS[current].visit?.();
  for (const name of Object.keys(VIEWS)) {
    byId(`${name}-view`).hidden = name !== current;
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
}

function onKey(event) {
  if (event.altKey || event.target.closest("input, select, textarea, ol")) return;
  const action = VIEWS[currentName()].actionFor?.(event);
  if (action) {
    event.preventDefault();
    act(action);
  }
}

for (const select of document.querySelectorAll(".sizes")) {
  select.append(...SIZES.map((size) => new Option(`${size} × ${size}`, size, size === 9, size === 9)));
}

act(async () => {
  const file = await ask("file");
  for (const view of Object.values(VIEWS)) await view.setUp(file);
  window.addEventListener("hashchange", () => act(showView));
  document.addEventListener("keydown", onKey);
  await showView();
});
