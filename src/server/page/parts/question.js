// Asks before something that cannot be undone.

import { find } from "./dom.js";

const dialog = find("question", HTMLDialogElement);

/**
 * @param {{ question: string, yes: string }} wording
 * @returns {Promise<boolean>}
 */
export function agreesTo({ question, yes }) {
  find("question-text").textContent = question;
  find("question-yes").textContent = yes;
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agrees) => () => {
      dialog.close();
      resolve(agrees);
    };
    find("question-yes").onclick = answer(true);
    find("question-no").onclick = answer(false);
    dialog.oncancel = answer(false);
  });
}

// Back and Forward show other work than the question was about.
addEventListener("hashchange", () => dialog.open && find("question-no").click());
