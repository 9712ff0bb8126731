// Talking to the server.

import { change, state } from "./state.js";

/**
 * With a body the request is a POST. A refusal is thrown with the server's own words.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function request(path, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { ...post, signal }).catch(() => null);
  signal?.throwIfAborted();
  if (!response) {
    change(() => (state.isOnline = false));
    throw new Error("This needs sudokumill, which is not running.");
  }
  if (!response.ok) throw new Error(response.status === 413 ? "That is too long: the limit is 32 KiB." : await response.text());
  return response;
}

/**
 * The same, for an answer in JSON.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const ask = async (path, body, signal) => (await request(path, body, signal)).json();
