// Asking the server, and dropping the answers that nobody waits for any more.

import { queryString } from "../state/address.js";

/** @import { Fields } from "../state/address.js" */
/** @import { Failure } from "./replies.js" */

/** The server's reason for giving no answer. Its `message` is in English, and its `problem` in no language. */
export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server could not be reached
   * @param {Failure & { missing?: { command: string } }} reply
   */
  constructor(status, { error, problem, missing }) {
    super(error);
    this.status = status;
    this.problem = problem;
    this.missing = missing;
  }

  /** Whether asking the same again would be of no use. */
  get isFinal() {
    const mayPass = this.missing !== undefined || this.status === 408 || this.status === 429;
    return this.status >= 400 && this.status < 500 && !mayPass;
  }
}

/** Aborted when the view on the screen gives way to another. */
let view = new AbortController();

/** Drops the answers still to come, since the view that asked for them is gone. */
export function beginView() {
  view.abort();
  view = new AbortController();
  return view.signal;
}

/**
 * Every wait of a view goes through here, so that one which has been replaced never draws again.
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T>}
 */
export async function forThisView(answer) {
  const { signal } = view;
  const listening = new AbortController();
  /** @type {Promise<never>} */
  const replaced = new Promise((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
  });
  const result = await Promise.race([answer, replaced]).finally(() => listening.abort());
  signal.throwIfAborted();
  return result;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return forThisView(new Promise((resolve) => setTimeout(resolve, milliseconds)));
}

/**
 * A request that is seen through whatever the page shows meanwhile.
 * @param {string} route
 * @param {Fields} parameters
 * @param {RequestInit} options
 */
export async function send(route, parameters, options = {}) {
  const response = await fetch(`api/${route}?${queryString(parameters)}`, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  const status = response && !response.ok ? response.status : 0;
  throw new Refusal(status, reply ?? { error: "" });
}

/**
 * A request on behalf of the view on the screen.
 * @param {string} route
 * @param {Fields} parameters
 * @param {RequestInit} options
 */
export function ask(route, parameters, options = {}) {
  return forThisView(send(route, parameters, { ...options, signal: view.signal }));
}

/**
 * For an answer that a view can do without.
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | Refusal>}
 */
export function orRefusal(answer) {
  return answer.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
}

/** @param {unknown} error is thrown on, unless it only says that a view was replaced */
export function ignoreReplaced(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}
