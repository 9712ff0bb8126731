// Writing digits, by button or by key.

import { act, byId, element } from "./api.js";
import { symbol } from "./board.js";

export function showKeypad(id, size, write) {
  const buttons = Array.from({ length: size }, (_, place) => {
    const button = element("button", "", symbol(place + 1));
    button.addEventListener("click", () => act(() => write(place + 1)));
    return button;
  });
  byId(id).replaceChildren(...buttons);
}

/** What a key does on a board: move, write a digit, or write 0 to erase. */
export function editFor(key, board, write) {
  if (["Delete", "Backspace", "0", "."].includes(key)) return () => write(0);
  const number = key.length === 1 ? parseInt(key, 36) : NaN;
  return number <= board.size ? () => write(number) : board.moveFor(key);
}
