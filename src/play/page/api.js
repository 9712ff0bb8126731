// Talking to the server, and to the user.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Asks the server. With a body it is a POST. A refusal is thrown with the server's own words. */
export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body && post).catch(() => {
    throw new Error("sudokumill is no longer running. Start it again with: sudokumill play");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

let queue = Promise.resolve();
let waiting = 0;

/** Runs actions in the order in which the user took them, and shows the one that fails. */
export function act(action) {
  const problem = byId("problem");
  waiting += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(action)
    .then(() => "", (error) => error.message)
    .then((message) => {
      problem.textContent = message;
      problem.hidden = !message;
      waiting -= 1;
      document.body.ariaBusy = String(waiting > 0);
    });
}

export function onClick(id, action) {
  byId(id).addEventListener("click", () => act(action));
}

export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(action);
  });
}

/** Fills a message box with a title, a sentence and perhaps a numbered list. */
export function tell(id, title, text, items = []) {
  const list = element("ol", "", ...items.map((item) => element("li", "", item)));
  list.tabIndex = 0;
  byId(id).replaceChildren(element("b", "", title), text, items.length > 0 ? list : "");
}

/** The part of a puzzle that the server needs to know it again. */
export const cellsOf = ({ box, clues }) => ({ box, clues });

export const gradeOf = (puzzle) => puzzle.difficulty ?? "beyond the ladder";
