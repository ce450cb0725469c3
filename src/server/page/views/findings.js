// One game under review: its value, plotted, and its mistakes with their refutations.
//
// Of the state, `ply` is how many moves are played on the board; by default, those before the first mistake.
// A position may lie between two mistakes. Then the remark is about the next, unless `about` is "last".
// `line` is how much of the last move's refutation is on the board.

import { button, fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showMissing, showNotice } from "../parts/notice.js";
import { numbered } from "../parts/numbering.js";
import { plot } from "../parts/plot.js";
import { mistakeInWords, refutationPlayed, showRefutation } from "../parts/refutation.js";
import { say, showGame } from "../parts/stage.js";
import { COLOURS, winnerOf } from "../parts/verdict.js";
import { getGame } from "../server/api.js";
import { Refusal, orRefusal } from "../server/requests.js";
import { count } from "../state/address.js";
import { amend, go, place } from "../state/place.js";
import { problemInWords, rulesInWords, t } from "../words/text.js";
import { resultOf } from "./lines.js";

/** @import { Outlook } from "../parts/plot.js" */
/** @import { Colour, Ply, Review, Value } from "../server/replies.js" */

/** The `judge_by` of a person who chose to judge games by other rules than their own. */
export const BY_CHOICE = "request";

/** Warnings that a notice or the line of rules gives instead. */
const SAID_ELSEWHERE = ["missing-tables", "rules-overridden"];

/** @param {Review} review */
export async function showFindings(review) {
  const { plies, tags } = review;
  const moves = plies.map(({ move }) => move);
  const first = plies[0]?.turn ?? "white";
  const mistakes = [...plies.keys()].filter((index) => plies[index].mistake);
  const ply = count(place.state.ply, moves.length, mistakes[0] ?? 0);
  const subject = subjectAt(plies, ply);
  const isAhead = subject === plies[ply];
  const refuting = subject && !isAhead ? refutationPlayed(subject) : [];
  const game = await gameAt(review, ply, refuting);
  const isRecorded = t.results[review.result ?? ""] !== undefined;
  const result = isRecorded ? review.result : resultOf(await gameAt(review, moves.length, []));

  const advice = isAhead ? subject?.better[0] : undefined;
  showGame(game, { names: playersOf(tags), advice, whyNoMoves: t.exploreToMove });
  if (subject) say(remarkOn(subject, first));
  else if (ply === moves.length && !game.ending) say(t.recordEnds(resultInWords(result, tags)));
  showRefutation(subject, subject && { ply: `${subject.ply}`, about: "last" });
  const branch = {
    ply: refuting.length,
    length: subject?.refutation?.length ?? 0,
    jump: (/** @type {number} */ played) => amend({ line: `${played}` }),
  };
  const marks = { indices: mistakes, explain };
  showHistory({ moves, first, ply, jump, mistakes: marks, branch: refuting.length > 0 ? branch : undefined });

  const isOnRecord = refuting.length === 0 && game.history.length === ply;
  const line = {
    position: game.start,
    moves: (isOnRecord && !isPlayedOn(review) ? moves : game.history).join(" "),
  };
  const here = { ...line, ply: `${game.history.length}` };
  offer("explore-from-here", () => go({ mode: "explore", rules: game.rules.parameters, state: here }));

  find("panel").classList.remove("vacant");
  find("mistake-count").textContent = countInWords(review, mistakes.length);
  find("result").textContent = t.result(resultInWords(result, tags));
  fill(find("plot"), plies.length > 0 && plot(outlooksOf(plies), mistakes, ply, jump));
  const remarkable = plies.filter(({ better }) => better.length > 0);
  const deciding = result === "1/2-1/2" ? null : review.deciding;
  const rows = remarkable.map((judged) => row(judged, first, judged.ply === deciding, judged === subject));
  fill(find("mistakes"), ...rows);
  offerDeciding(deciding ? plies[deciding - 1] : undefined, first);
  showWarnings(review, first);
  if (review.missing_command) showMissingTables(review, review.missing_command);
  if (review.lacked.length > 0) showLackedRules(review);
}

/**
 * The review opens at the first mistake, and the one that lost the game may be far down the list.
 * @param {Ply | undefined} judged
 * @param {Colour} first
 */
function offerDeciding(judged, first) {
  find("deciding").hidden = !judged;
  if (!judged) return;
  const index = judged.ply - 1;
  fill(find("deciding"), t.decidingMistake(numbered(judged.move, index, first)));
  offer("deciding", () => jump(index));
}

/**
 * "No mistakes" is said only of a game whose every move was judged.
 * @param {Review} review
 * @param {number} mistakes
 */
function countInWords({ plies, unjudged }, mistakes) {
  const unknown = plies.filter(({ before, after }) => before === "unknown" || after === "unknown").length;
  const open = Math.max(unknown, unjudged);
  if (open === 0) return t.mistakes(mistakes);
  return open === plies.length && mistakes === 0 ? t.notJudged : t.partlyJudged(mistakes, open);
}

/** @param {number} ply */
function jump(ply) {
  amend({ ply: `${ply}`, about: undefined, line: undefined });
}

/** @param {number} index of a mistake */
function explain(index) {
  amend({ ply: `${index + 1}`, about: "last", line: undefined });
}

/**
 * The move that the remark is about, if either neighbour of the position deserves one.
 * @param {Ply[]} plies
 * @param {number} ply
 * @returns {Ply | undefined}
 */
function subjectAt(plies, ply) {
  const last = plies[ply - 1]?.mistake ? plies[ply - 1] : undefined;
  const next = plies[ply]?.better.length ? plies[ply] : undefined;
  return place.state.about === "last" ? (last ?? next) : (next ?? last);
}

/**
 * A record may play on past a draw by rule, which a game cannot: then the position has to do.
 * @param {Review} review
 * @param {number} ply
 * @param {string[]} further moves that leave the record there
 */
async function gameAt({ rule_set, start, plies }, ply, further) {
  const played = plies.slice(0, ply).map(({ move }) => move);
  const game = await orRefusal(getGame(rule_set.parameters, start, [...played, ...further]));
  if (!(game instanceof Refusal)) return game;
  return getGame(rule_set.parameters, plies[ply - 1]?.position ?? start, further);
}

/** @param {Review} review */
function isPlayedOn({ warning_codes }) {
  return warning_codes.some(({ code }) => code === "played-past-draw");
}

/**
 * @param {Ply} judged
 * @param {Colour} first
 */
function remarkOn(judged, first) {
  const move = numbered(judged.move, judged.ply - 1, first);
  const [best] = judged.better;
  return judged.mistake ? t.mistake(move, mistakeInWords(judged), best) : t.missedWin(move, best);
}

/**
 * @param {Ply} judged
 * @param {Colour} first
 * @param {boolean} isDeciding
 * @param {boolean} isCurrent
 */
function row(judged, first, isDeciding, isCurrent) {
  const index = judged.ply - 1;
  const facts = [
    judged.mistake ? `${t.value[judged.before]} → ${t.value[judged.after]}` : t.missedWinShort,
    judged.kind && t.kinds[judged.kind],
    t.better(judged.better[0]),
    isDeciding && t.deciding,
  ];
  const stone = html("i", { class: `stone ${judged.turn}` });
  const move = html("b", {}, numbered(judged.move, index, first));
  const detail = html("span", { class: "aside" }, facts.filter(Boolean).join(" · "));
  const choice = button(() => jump(index), { "aria-current": isCurrent }, stone, move, detail);
  return html("li", {}, choice);
}

/** @param {Review["tags"]} tags */
export function playersOf({ White, Black }) {
  const known = (/** @type {string | undefined} */ name) => (name && name !== "?" ? name : undefined);
  return { white: known(White), black: known(Black) };
}

/** @param {Review["tags"]} tags */
export function resignerOf({ Termination }) {
  return COLOURS.find((colour) => Termination?.toLowerCase() === `${colour} resigned`);
}

/**
 * @param {string | null | undefined} result
 * @param {Review["tags"]} tags
 */
function resultInWords(result, tags) {
  const meaning = t.results[result ?? ""];
  const resigner = resignerOf(tags);
  if (!meaning) return t.noResult;
  return resigner ? `${result} (${meaning}). ${t.resigned(resigner)}` : `${result} (${meaning})`;
}

/**
 * @param {Ply[]} plies
 * @returns {Outlook[]}
 */
function outlooksOf(plies) {
  const outlook = (/** @type {Value} */ value, /** @type {Colour} */ turn) =>
    value === "unknown" ? value : (winnerOf(value, turn) ?? "draw");
  return [outlook(plies[0].before, plies[0].turn), ...plies.map(({ after, turn }) => outlook(after, turn))];
}

/**
 * @param {Review} review
 * @param {Colour} first
 */
function showWarnings({ warnings, warning_codes, lacked }, first) {
  const saidElsewhere = lacked.length > 0 ? [...SAID_ELSEWHERE, "lacked-rule"] : SAID_ELSEWHERE;
  const items = warning_codes.map(
    (warning, index) =>
      !saidElsewhere.includes(warning.code) &&
      html("li", {}, problemInWords(warning, warnings[index], first)),
  );
  fill(find("warnings"), ...items);
}

/**
 * A person who has solved the usual game needs to hear that this record asks for another.
 * @param {Review} review
 * @param {string} command
 */
function showMissingTables({ unjudged, rules_from, rule_set }, command) {
  const reason = rules_from === "record" ? `${t.playedUnder(rulesInWords(rule_set))} ` : "";
  showMissing(reason + t.unjudged(unjudged), command, { switchTo: t.judgeBy });
}

/** @param {Review} review */
function showLackedRules({ lacked, rule_set }) {
  const judge = () => go({ rules: rule_set.parameters, state: { ...place.state, judge_by: BY_CHOICE } });
  const names = lacked.map((rule) => t.lacked[rule] ?? rule).join("; ");
  showNotice(t.lacksRules, [`${names}.`], [button(judge, {}, t.judgeBy(rulesInWords(rule_set)))]);
}
