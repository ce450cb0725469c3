// Shows that the page is waiting for the server, once the wait is long enough to notice.

import { ignoreReplaced } from "../server/requests.js";
import { refresh } from "../state/place.js";
import { t } from "../words/text.js";
import { button, fill, find, html } from "./dom.js";

/** Milliseconds until a wait is mentioned, and until it is called too long. */
const NOTICEABLE = 1500;
const WORRYING = 10_000;

const sign = find("waiting");

let unfinished = 0;

/** @type {ReturnType<typeof setTimeout>[]} */
let timers = [];

/**
 * Marks the page as busy until some work is done.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T | void>} nothing if the view that it was for has been replaced
 */
export async function whileBusy(work) {
  unfinished += 1;
  showActivity();
  try {
    return await work().catch(ignoreReplaced);
  } finally {
    unfinished -= 1;
    showActivity();
  }
}

function showActivity() {
  find("main").setAttribute("aria-busy", `${unfinished > 0}`);
  timers.forEach(clearTimeout);
  fill(sign);
  if (unfinished === 0) return;
  timers = [
    setTimeout(() => fill(sign, html("span", {}, t.waiting)), NOTICEABLE),
    setTimeout(() => fill(sign, html("span", {}, t.stillWaiting), button(refresh, {}, t.tryAgain)), WORRYING),
  ];
}
