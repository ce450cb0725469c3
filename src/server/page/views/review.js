// Review: the games of a record, one at a time.
//
// Its state is a `record` that this browser keeps, and which `game` of it is shown. That game is spelt out
// too (`link.js`), so the address works without the record. The place's rules hold only for games that
// state none, unless `judge_by` says that the person chose them. `findings.js` has the rest of the state.

import { whileBusy } from "../parts/activity.js";
import { button, fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showRefusal } from "../parts/notice.js";
import { showRefutation } from "../parts/refutation.js";
import { catalogue, showRulesMenu } from "../parts/rules-menu.js";
import { offerToCopy } from "../parts/sharing.js";
import { say, showGame } from "../parts/stage.js";
import { forgetAnswers, getGame, getReviews } from "../server/api.js";
import { Refusal, forThisView, orRefusal } from "../server/requests.js";
import { count, linkTo, queryString, sameRules } from "../state/address.js";
import { findGame, keep, placeOf } from "../state/games.js";
import { discard, store, stored } from "../state/memory.js";
import { amend, go, note, place } from "../state/place.js";
import { findRecord, keepRecord } from "../state/records.js";
import { problemInWords, rulesInWords, t } from "../words/text.js";
import { BY_CHOICE, playersOf, showFindings } from "./findings.js";
import { ownRulesOf, recordOf, spelledOut } from "./link.js";
import { showReport } from "./report.js";

/** @import { Review, Reviews } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { GameRecord } from "../state/records.js" */
/** @import { View } from "./lines.js" */

/** The server hangs up on a larger file, which a browser would report as a fault of the network. */
const MOST_BYTES = 4 << 20;

/** How much of a pasted record stands for it in the list of games. */
const TITLE_LENGTH = 60;

const recordText = find("record-text", HTMLTextAreaElement);
const recordFile = find("record-file", HTMLInputElement);
const recordDetails = find("record-details", HTMLDetailsElement);
const gameMenu = find("which-game", HTMLSelectElement);

/** @type {{ reviews: Reviews, language: string } | null} what the lists of games and players show */
let listed = null;

/** @type {Review | null} */
let shown = null;

/** @type {View} */
export const review = { show, underRules };

/** @type {View["underRules"]} To choose other rules than a game's own is to choose to judge it by them. */
async function underRules(rules) {
  if (!shown) return {};
  const isOwn = shown.rules_from === "default" || sameRules(rules, shown.record_rule_set.parameters);
  return { state: { ...place.state, judge_by: isOwn ? undefined : BY_CHOICE } };
}

/** @param {Fields} state */
async function show(state) {
  const { judge_by } = state;
  const kept = await forThisView(findRecord(state.record));
  if (!kept && !state.moves) {
    const lost = new Refusal(404, { error: "", problem: { code: "record-not-here" } });
    return showForm(state.record ? lost : undefined);
  }

  const record = kept ?? (await recordOf(place));
  const rules = kept || judge_by ? place.rules : ownRulesOf(place);
  const reviews = await orRefusal(getReviews({ ...rules, judge_by }, record));
  if (reviews instanceof Refusal) return showForm(reviews, kept);

  const wanted = reviews.games[count(state.game, reviews.games.length - 1, 0)];
  const game = [wanted, ...reviews.games].find((each) => "plies" in each);
  if (!game) return showForm("error" in wanted ? new Refusal(400, wanted) : undefined, kept);
  shown = game;
  const index = reviews.games.indexOf(game);
  const spelled = await spelledOut(game);
  // Judged by choice, a game no longer says that its own rules are unstated.
  if (judge_by) spelled.lacked ??= state.lacked;
  if (kept)
    note({ state: { ...state, ...spelled, id: undefined, game: index > 0 ? `${index}` : undefined } });
  else note({ rules, state: { ...state, record: undefined, played_under: queryString(ownRulesOf(place)) } });
  const entry = findGame(state.record);
  if (entry && !judge_by) keep({ ...placeOf(entry), rules });

  await showRulesMenu(game.rule_set.parameters);
  await showFindings(game);
  showChoice(game);
  showLists(reviews);
  gameMenu.value = `${index}`;
  const { ply, about, line } = state;
  const linked = { ...spelled, judge_by, ply, about, line };
  offerToCopy("copy-link", linkTo({ mode: "review", rules: game.rule_set.parameters, state: linked }));
  offer("train-on-games", () => whileBusy(() => trainOn(record)));
}

/** @param {Review} game */
function showChoice({ rules_from, rule_set, record_rule_set }) {
  const isChoice = place.state.judge_by !== undefined;
  if (isChoice) fill(find("rules-in-force"), t.judgedByChoice(rulesInWords(rule_set)));
  find("rules-in-force").classList.toggle("urgent", isChoice);
  find("choice").hidden = !isChoice;
  fill(find("played-under"), rules_from === "choice" && t.playedUnder(rulesInWords(record_rule_set)));
}

function judgeByOwnRules() {
  amend({ judge_by: undefined });
}

/**
 * @param {Refusal} [refusal]
 * @param {GameRecord} [record] the one refused, which stays to be corrected
 */
async function showForm(refusal, record) {
  const start = await getGame(place.rules);
  showGame(start, { whyNoMoves: t.pastePrompt });
  showHistory({ moves: [], first: start.turn });
  showRefutation(undefined);
  say(t.pastePrompt);
  find("panel").classList.add("vacant");
  recordDetails.open = true;
  if (typeof record === "string") recordText.value ||= record;
  listed = null;
  shown = null;
  if (!refusal) return;

  if (refusal.problem?.code === "under-rules") await showRulesMenu(refusal.problem.rules);
  /** @type {string[]} */
  const presets = refusal.problem?.legal_under ?? [];
  const offers = presets.map((preset) => {
    const rules = catalogue.rule_sets.find((set) => set.preset === preset)?.parameters ?? { rules: preset };
    const choose = () => go({ rules, state: { ...place.state, judge_by: BY_CHOICE } });
    return button(choose, {}, t.judgeBy(t.presets[preset] ?? preset));
  });
  const back = place.state.judge_by && button(judgeByOwnRules, {}, t.labels.judgeByOwnRules);
  showRefusal(refusal, { remedy: [...offers, back] });
}

/**
 * A club's file has a thousand games, so these are not built again at every step through one.
 * @param {Reviews} reviews
 */
function showLists(reviews) {
  if (listed?.reviews === reviews && listed.language === t.tag) return;
  listed = { reviews, language: t.tag };
  recordDetails.open = false;
  find("panel").scrollTop = 0;
  scrollTo(0, 0);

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
  amend({ game: `${index}`, ply: ply?.toString(), about: undefined, line: undefined, lacked: undefined });
}

/** @param {GameRecord} record */
async function trainOn(record) {
  const { judge_by, record: key = await list(record, titleOfText(place.state.moves ?? "")) } = place.state;
  go({ mode: "train", state: { record: key, judge_by } });
}

/**
 * The players of a record's first game, or else how it begins.
 * @param {string} text
 */
export function titleOfText(text) {
  const players = [...text.matchAll(/\[(?:White|Black) "(.+?)"\]/g)].slice(0, 2).map(([, name]) => name);
  return (players.join(" – ") || text.trim()).slice(0, TITLE_LENGTH);
}

/**
 * Keeps a record among the games.
 * @param {GameRecord} record
 * @param {string} title
 * @returns {Promise<string>} its key
 */
async function list(record, title) {
  const key = await keepRecord(record);
  const state = { id: key, record: key, title };
  return keep({ mode: "review", rules: place.rules, state });
}

/**
 * @param {GameRecord} record
 * @param {string} title
 */
async function read(record, title) {
  if (new Blob([record]).size > MOST_BYTES) {
    const problem = { code: "body-too-large", most_bytes: MOST_BYTES };
    return showRefusal(new Refusal(413, { error: "", problem }));
  }
  const key = await list(record, title);
  if (typeof record === "string") discard("pasted");
  // Tables may have been solved since the same record was last reviewed.
  forgetAnswers();
  go({ mode: "review", state: { record: key } });
}

recordText.value = stored("pasted", "");
recordText.addEventListener("input", () => store("pasted", recordText.value));

find("record").addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(() => read(recordText.value, titleOfText(recordText.value)));
});

find("open-file").addEventListener("click", () => recordFile.click());

recordFile.addEventListener("change", () => {
  const file = recordFile.files?.[0];
  // So that choosing the same file again is a change too.
  recordFile.value = "";
  if (file) whileBusy(async () => read(await file.arrayBuffer(), file.name));
});

gameMenu.addEventListener("change", () => openGame(Number(gameMenu.value)));
find("judge-by-own-rules").addEventListener("click", judgeByOwnRules);
