// Review: the games of a record, one at a time.
//
// Its state is a `record` that this browser keeps, and which `game` of it is shown. That game's `position`
// and `moves`, and the rules that it was `played_under`, are there too, so a link works without the record.
// The place's own rules are only for games that name none. `findings.js` has the rest of the state.

import { whileBusy } from "../parts/activity.js";
import { fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showRefusal } from "../parts/notice.js";
import { showRefutation } from "../parts/refutation.js";
import { offerToCopy } from "../parts/sharing.js";
import { say, showGame } from "../parts/stage.js";
import { getGame, getReviews } from "../server/api.js";
import { Refusal, forThisView, orRefusal } from "../server/requests.js";
import { count, linkTo, movesOf, queryString } from "../state/address.js";
import { recall, remember } from "../state/memory.js";
import { go, note, place } from "../state/place.js";
import { findRecord, keepRecord } from "../state/records.js";
import { problemInWords, t } from "../words/text.js";
import { playersOf, showFindings } from "./findings.js";
import { lineUnderRules } from "./lines.js";
import { showReport } from "./report.js";

/** @import { Review, Reviews } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { GameRecord } from "../state/records.js" */
/** @import { View } from "./lines.js" */

const recordText = find("record-text", HTMLTextAreaElement);
const recordFile = find("record-file", HTMLInputElement);
const recordDetails = find("record-details", HTMLDetailsElement);
const gameMenu = find("which-game", HTMLSelectElement);

/** @type {{ reviews: Reviews, language: string } | null} what the lists of games and players show */
let listed = null;

/** @type {View} */
export const review = {
  show,
  underRules: async (rules) => ((await findRecord(place.state.record)) ? {} : lineUnderRules(rules)),
};

/** @param {Fields} state */
async function show(state) {
  const kept = await forThisView(findRecord(state.record));
  const isLinked = !kept && movesOf(state).length > 0;
  const record = isLinked ? `${state.position ?? ""}\n${state.moves}`.trim() : kept;
  if (!record) {
    const lost = new Refusal(404, { error: "", problem: { code: "record-not-here" } });
    return showForm(state.record ? lost : undefined);
  }

  const ownRules = isLinked && state.played_under;
  const rules = ownRules ? Object.fromEntries(new URLSearchParams(ownRules)) : place.rules;
  const reviews = await orRefusal(getReviews(rules, record));
  if (reviews instanceof Refusal) return showForm(reviews);

  // The server refuses a record of which no game can be read.
  const wanted = reviews.games[count(state.game, reviews.games.length - 1, 0)];
  const shown = /** @type {Review} */ ([wanted, ...reviews.games].find((game) => "plies" in game));
  const index = reviews.games.indexOf(shown);
  const line = { position: shown.start, moves: shown.plies.map(({ move }) => move).join(" ") };
  const playedUnder = shown.rule_set.parameters;
  if (kept) {
    const game = index > 0 ? `${index}` : undefined;
    const hasOwnRules = queryString(playedUnder) !== queryString(place.rules);
    note({
      state: { ...state, ...line, game, played_under: hasOwnRules ? queryString(playedUnder) : undefined },
    });
  } else {
    note({ rules, state: { ...state, record: undefined, game: undefined, played_under: undefined } });
  }

  await showFindings(shown);
  showLists(reviews);
  gameMenu.value = `${index}`;
  offerToCopy(
    "copy-link",
    linkTo({ mode: "review", rules: playedUnder, state: { ...line, ply: state.ply } }),
  );
  offer("train-on-games", () => whileBusy(() => trainOn(record)));
}

/** @param {Refusal} [refusal] */
async function showForm(refusal) {
  const start = await getGame(place.rules);
  showGame(start, { whyNoMoves: t.pastePrompt });
  showHistory({ moves: [], first: start.turn });
  showRefutation(undefined);
  say(t.pastePrompt);
  find("panel").classList.add("vacant");
  recordDetails.open = true;
  listed = null;
  if (refusal) showRefusal(refusal);
}

/**
 * A club's file has a thousand games, so these are not built again at every step through one.
 * @param {Reviews} reviews
 */
function showLists(reviews) {
  if (listed?.reviews === reviews && listed.language === t.tag) return;
  listed = { reviews, language: t.tag };
  recordDetails.open = false;

  const options = reviews.games.map((game, index) => {
    const { white, black } = playersOf("plies" in game ? game.tags : {});
    const players = white || black ? `: ${white ?? "?"} – ${black ?? "?"}` : "";
    return html(
      "option",
      { value: index, disabled: "plies" in game ? null : "" },
      t.gameNumber(index + 1) + players,
    );
  });
  fill(gameMenu, ...options);
  gameMenu.hidden = options.length < 2;

  const unread = reviews.games.map(
    (game, index) =>
      "error" in game && html("li", {}, t.unreadGame(index + 1), problemInWords(game.problem, game.error)),
  );
  fill(find("unread"), ...unread);
  showReport(reviews, openGame);
}

/**
 * @param {number} index
 * @param {number} [ply]
 */
function openGame(index, ply) {
  const { record } = place.state;
  const game = record ? { record, game: `${index}` } : { ...place.state, about: undefined, line: undefined };
  go({ state: { ...game, ply: ply?.toString() } });
}

/** @param {GameRecord} record */
async function trainOn(record) {
  go({ mode: "train", state: { record: place.state.record ?? (await keepRecord(record)) } });
}

/** @param {GameRecord} record */
async function read(record) {
  go({ mode: "review", state: { record: await keepRecord(record) } });
}

recordText.value = recall("pasted", "");
recordText.addEventListener("input", () => remember("pasted", recordText.value));

find("record").addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(() => read(recordText.value));
});

find("open-file").addEventListener("click", () => recordFile.click());

recordFile.addEventListener("change", () => {
  const file = recordFile.files?.[0];
  // So that choosing the same file again is a change too.
  recordFile.value = "";
  if (file) whileBusy(async () => read(await file.arrayBuffer()));
});

gameMenu.addEventListener("change", () => openGame(Number(gameMenu.value)));
