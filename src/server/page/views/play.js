// Play: against the bot, or a friend at the same screen.
//
// Its state is a `position` and `moves`, of which the first `given` came from Explore; the bot's `level`
// (0 for a friend) and `seed`; the first player's `side`; whether a `hint` is wanted; and the
// `next_level` and `next_side` that the menus have chosen for the next game.

import { partsOf, stepOf } from "../board/geometry.js";
import { owedStep, pickMove } from "../board/picker.js";
import { button, fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showRefusal } from "../parts/notice.js";
import { firstMoverOf } from "../parts/numbering.js";
import { agreesTo } from "../parts/question.js";
import { catalogue } from "../parts/rules-menu.js";
import { offerToSave } from "../parts/sharing.js";
import { say, showGame } from "../parts/stage.js";
import { other, verdictInWords } from "../parts/verdict.js";
import { getBotMove, getGame, getRanking } from "../server/api.js";
import { Refusal, orRefusal, pause } from "../server/requests.js";
import { count, movesOf, newSeed } from "../state/address.js";
import { amend, go, note, place, workLeft } from "../state/place.js";
import { t } from "../words/text.js";
import { invite } from "./room.js";

/** @import { Colour, Game, Ranking } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** @typedef {{ level: number, side: Colour }} Players */

/** Without this many milliseconds between them, the bot's move would be lost in the player's. */
const PAUSE = 500;

const FRIEND = 0;
const FIRST_LEVEL = 2;

const opponentMenu = find("opponent", HTMLSelectElement);
const sideMenu = find("side", HTMLSelectElement);

/** Whether leaving the game on the screen calls for a question. */
let isUnfinished = false;

/** @type {View} */
export const play = { show, underRules };

/** @type {View["underRules"]} A game is played under one set of rules, so others mean another game. */
async function underRules(rules) {
  if (isUnfinished && !(await agreesTo(t.questions.otherRules))) return null;
  return { state: workLeft("play", rules) ?? { level: opponentMenu.value, side: sideMenu.value } };
}

/** @param {Fields} state */
async function show(state) {
  const level = count(state.level, catalogue.levels, FIRST_LEVEL);
  const side = state.side === "black" ? "black" : "white";
  const bot = { level: `${level}`, seed: state.seed ?? newSeed() };
  const game = await getGame(place.rules, state.position, movesOf(state));
  const { history } = game;
  const isBotsTurn = level !== FRIEND && game.turn !== side;
  const mayMove = !isBotsTurn && !game.ending;
  const hint = state.hint && mayMove ? await orRefusal(getRanking(game)) : null;
  const line = { position: state.position && game.start, moves: history.join(" ") };
  const step = mayMove ? owedStep(game) : undefined;
  note({ state: { ...state, ...line, ...bot, side, step } });

  const [first, second] = level === FRIEND ? [t.player(1), t.player(2)] : [t.you, t.bot(level)];
  const names = { [side]: first, [other(side)]: second };
  showGame(game, { names, whyNoMoves: game.ending ? t.gameIsOver : t.botsTurn });
  showHistory({ moves: history, first: firstMoverOf(game) });

  // Against the bot, a take-back returns to the player's own turn.
  const kept = history.length - (level !== FRIEND && !isBotsTurn ? 2 : 1);
  const given = count(state.given, history.length, 0);
  const hasBegun = kept >= given || step !== undefined || game.ending !== null;
  isUnfinished = !game.ending && (hasBegun || given > 0 || line.position !== undefined);
  if (hasBegun) offerNextGame({ level, side });
  else offerThisGame({ level, side }, history.slice(0, given));

  const takeBack = () => setMoves(step ? history : history.slice(0, kept));
  offer("take-back", (step !== undefined || kept >= 0) && takeBack);
  offer("hint", mayMove && (() => amend({ hint: "true" })));
  offer("explore-from-here", () => go({ mode: "explore", state: { ...line, step } }));
  offer("review-game", history.length > 0 && (() => go({ mode: "review", state: line })));
  offerToSave(history.length > 0 && game.pgn);

  if (mayMove) offerMove(game, hint);
  else if (!game.ending) await letBotMove(game, bot);
}

/** @param {string[]} moves */
function setMoves(moves) {
  const given = Math.min(moves.length, count(place.state.given, Infinity, 0));
  amend({
    moves: moves.join(" "),
    given: given > 0 ? `${given}` : undefined,
    step: undefined,
    hint: undefined,
  });
}

/**
 * @param {Game} game
 * @param {Ranking | Refusal | null} hint
 */
function offerMove(game, hint) {
  const step = owedStep(game);
  const ranked = hint instanceof Refusal ? [] : (hint?.moves ?? []);
  const best = ranked.find(({ move }) => !step || stepOf(move) === step);
  const advised = best && (step ? t.removeAt(partsOf(best.move).removes ?? "") : best.move);
  pickMove({
    game,
    play: (move) => setMoves([...game.history, move]),
    advice: best?.move,
    prompt: best && advised && t.hint(advised, verdictInWords(best)),
  });
  if (hint instanceof Refusal) showRefusal(hint);
}

/**
 * @param {Game} game
 * @param {{ level: string, seed: string }} bot
 */
async function letBotMove(game, bot) {
  say(t.thinking);
  const [answer] = await Promise.all([orRefusal(getBotMove(game, bot)), pause(PAUSE)]);
  if (answer instanceof Refusal) {
    say(t.botCannotMove);
    showRefusal(answer, { remedy: button(() => amend({ level: `${FRIEND}` }), {}, t.playFriend) });
  } else {
    setMoves([...game.history, answer.move]);
  }
}

/**
 * Until a person has moved, the menus change the game on the screen.
 * @param {Players} players
 * @param {string[]} given
 */
function offerThisGame(players, given) {
  showMenus(t.thisGame, players);
  const change = () => amend({ level: opponentMenu.value, side: sideMenu.value, moves: given.join(" ") });
  opponentMenu.onchange = change;
  sideMenu.onchange = change;
  offerNewGame({ ...players, side: other(players.side) });
}

/**
 * After that they leave it as it is, so that its names and its result stay true.
 * @param {Players} players
 */
function offerNextGame({ level, side }) {
  const { next_level, next_side = other(side) } = place.state;
  /** @type {Players} */
  const next = {
    level: count(next_level, catalogue.levels, level),
    side: next_side === "black" ? "black" : "white",
  };
  showMenus(t.nextGame, next);
  opponentMenu.onchange = () => amend({ next_level: opponentMenu.value });
  sideMenu.onchange = () => amend({ next_side: sideMenu.value });
  offerNewGame(next);
}

/** @param {Players} players */
function offerNewGame({ level, side }) {
  offer("new-game", async () => {
    if (isUnfinished && !(await agreesTo(t.questions.newGame))) return;
    go({ state: { level: `${level}`, side } });
  });
}

/**
 * @param {string} heading
 * @param {Players} players
 */
function showMenus(heading, { level, side }) {
  const levels = Array.from({ length: catalogue.levels + 1 }, (_, each) => each);
  fill(opponentMenu, ...levels.map((value) => html("option", { value }, opponentInWords(value))));
  opponentMenu.value = `${level}`;
  sideMenu.value = side;
  find("players-heading").textContent = heading;
  find("side-label").textContent = level === FRIEND ? t.firstPlayerPlays : t.youPlay;
  offer("invite", () => invite(side));
}

/** @param {number} level */
function opponentInWords(level) {
  if (level === FRIEND) return t.friend;
  if (level === 1) return `${t.bot(level)} (${t.easiest})`;
  return level === catalogue.levels ? `${t.bot(level)} (${t.perfect})` : t.bot(level);
}
