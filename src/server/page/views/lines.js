// What the views have in common about a game: its players, stepping back through it, its PGN and its review.

import { whileBusy } from "../parts/activity.js";
import { offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showRefusal } from "../parts/notice.js";
import { firstMoverOf } from "../parts/numbering.js";
import { download } from "../parts/sharing.js";
import { say, showGame } from "../parts/stage.js";
import { other } from "../parts/verdict.js";
import { forgetAnswers, getGame } from "../server/api.js";
import { Refusal, orRefusal } from "../server/requests.js";
import { count, movesOf } from "../state/address.js";
import { findGame } from "../state/games.js";
import { amend, go, place } from "../state/place.js";
import { t } from "../words/text.js";

/** @import { Names } from "../parts/stage.js" */
/** @import { Colour, Game } from "../server/replies.js" */
/** @import { Fields, Place } from "../state/address.js" */

/**
 * A mode of the page.
 * @typedef {object} View
 * @property {(state: Fields) => Promise<void>} show
 * @property {(rules: Fields) => Promise<Partial<Place>>} underRules what else changes when a person
 *   chooses other rules
 * @property {(refusal: Refusal) => void} [recover] what to do after `show` has failed
 */

/** The level that stands for a friend at the same screen. */
export const FRIEND = 0;

/**
 * @param {Place} game
 * @returns {Names} none where nobody has a side, as in Explore
 */
export function namesOf({ mode, state }) {
  if (state.side !== "white" && state.side !== "black") return {};
  const level = Number(state.level);
  const atOneScreen = level === FRIEND ? [t.player(1), t.player(2)] : [t.you, t.bot(level)];
  const [first, second] = mode === "room" ? [t.you, t.yourFriend] : atOneScreen;
  return { [state.side]: first, [other(state.side)]: second };
}

/**
 * @param {Game} game
 * @param {Colour | null} resigned
 * @returns {string | undefined} as PGN spells it, if the game is over
 */
export function resultOf({ ending, winner }, resigned = null) {
  if (!ending && !resigned) return undefined;
  const victor = resigned ? other(resigned) : winner;
  return victor ? { white: "1-0", black: "0-1" }[victor] : "1/2-1/2";
}

/**
 * Shows a game in play, as it stood at the state's `ply`.
 * @param {Game} game
 * @param {Names} names
 * @param {string} whyNoMoves
 * @returns {Promise<boolean>} whether that is its present position
 */
export async function showPlayed(game, names, whyNoMoves) {
  const { rules, start, history: moves } = game;
  const ply = count(place.state.ply, moves.length, moves.length);
  const isPresent = ply === moves.length;
  if (isPresent) {
    showGame(game, { names, whyNoMoves });
  } else {
    showGame(await getGame(rules.parameters, start, moves.slice(0, ply)), {
      names,
      whyNoMoves: t.goToTheEnd,
    });
    say(t.lookingBack);
  }
  const jump = (/** @type {number} */ at) =>
    amend({ ply: at < moves.length ? `${at}` : undefined, step: undefined });
  showHistory({ moves, ply, first: firstMoverOf(game), jump });
  return isPresent;
}

/**
 * @param {Place} game
 * @param {boolean} mayReview
 */
export function offerToSaveAndReview(game, mayReview = true) {
  const hasMoves = Boolean(game.state.moves);
  offer("save", hasMoves && (() => saveGame(game)));
  offer("review-game", hasMoves && mayReview && (() => reviewGame(game)));
}

/** @param {Place} game */
export function saveGame(game) {
  const { rules, state } = game;
  whileBusy(async () => {
    const saved = await orRefusal(getGame(rules, state.position, movesOf(state), tagsOf(game)));
    if (saved instanceof Refusal) showRefusal(saved, { retry: () => saveGame(game) });
    else download(saved.pgn ?? "", `${t.fileName}.pgn`);
  });
}

/** @param {Place} game */
export function reviewGame(game) {
  const { position, moves } = game.state;
  forgetAnswers();
  go({ mode: "review", rules: game.rules, state: { position, moves, ...tagsOf(game) } });
}

/**
 * What a game's PGN and its review say besides its moves.
 * @param {Place} game
 * @returns {Fields}
 */
function tagsOf(game) {
  const kept = findGame(game.state.id);
  return { ...namesOf(game), date: kept && dateOf(new Date(kept.started)), resigned: game.state.resigned };
}

/** @param {Date} moment */
function dateOf(moment) {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => `${part}`.padStart(2, "0")).join(".");
}
