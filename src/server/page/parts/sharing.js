// Taking a game out of the page: as a file, or as a link.

import { labelOf, t } from "../words/text.js";
import { find, html, offer } from "./dom.js";

/**
 * @param {string | ArrayBuffer} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} id of the button
 * @param {string} link
 */
export function offerToCopy(id, link) {
  const element = find(id);
  offer(id, async () => {
    try {
      await navigator.clipboard.writeText(link);
      element.textContent = t.copied;
      setTimeout(() => (element.textContent = labelOf(element.dataset.text)), 1500);
    } catch {
      // Browsers keep the clipboard from pages that are served over plain HTTP by another machine.
      prompt(t.labels.copyLink, link);
    }
  });
}
