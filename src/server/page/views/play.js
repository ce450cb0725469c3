// Play: against the bot, or a friend at the same screen.
//
// Its state is a game's `id`, `position` and `moves`, of which the first `given` came from Explore; the
// bot's `level` and `seed`; the first player's `side`; a `ply` to look back at; whether a `hint` is
// wanted; and the `next_level` and `next_side` that the menus have chosen for the next game.

import { nextRemoval, owedStep, pickMove } from "../board/picker.js";
import { button, fill, find, html, offer } from "../parts/dom.js";
import { showMissing, showRefusal } from "../parts/notice.js";
import { catalogue } from "../parts/rules-menu.js";
import { say } from "../parts/stage.js";
import { other, verdictInWords } from "../parts/verdict.js";
import { getBotMove, getGame, getRanking } from "../server/api.js";
import { Refusal, orRefusal, pause } from "../server/requests.js";
import { count, movesOf, newSeed } from "../state/address.js";
import { adopt, allGames, noteResult } from "../state/games.js";
import { amend, go, latestUnder, note, place, playLine } from "../state/place.js";
import { t } from "../words/text.js";
import { offerLatestGame } from "./games.js";
import { FRIEND, namesOf, offerToSaveAndReview, resultOf, showPlayed } from "./lines.js";
import { invite } from "./room.js";

/** @import { Colour, Game, Ranking } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** @typedef {{ level: number, side: Colour }} Players */

/** Without this many milliseconds between them, the bot's move would be lost in the player's. */
const PAUSE = 500;

const FIRST_LEVEL = 2;

const opponentMenu = find("opponent", HTMLSelectElement);
const sideMenu = find("side", HTMLSelectElement);

/** @type {View} A game is played under one set of rules, so others mean another game. */
export const play = { show, underRules: async (rules) => latestUnder(rules, "play") };

/** @param {Fields} state */
async function show(state) {
  const level = count(state.level ?? usualLevel(), catalogue.levels, FIRST_LEVEL);
  const side = state.side === "black" ? "black" : "white";
  const bot = { level: `${level}`, seed: state.seed ?? (state.moves ? "0" : newSeed()) };
  const game = await getGame(place.rules, state.position, movesOf(state));
  const { history } = game;
  const isBotsTurn = level !== FRIEND && game.turn !== side;
  const step = isBotsTurn ? undefined : owedStep(game);
  const line = { position: state.position && game.start, moves: history.join(" ") };

  // Against the bot, a take-back returns to the player's own turn.
  const takenBackTo = history.length - (level !== FRIEND && !isBotsTurn ? 2 : 1);
  const given = count(state.given, history.length, 0);
  const hasBegun = takenBackTo >= given || game.ending !== null;
  note({ state: { ...state, ...line, ...bot, side, step } });
  if (hasBegun && !state.id) note({ state: { ...place.state, id: adopt(place) } });
  noteResult(place.state, resultOf(game));

  const isPresent = await showPlayed(game, namesOf(place), game.ending ? t.gameIsOver : t.botsTurn);
  const mayMove = isPresent && !isBotsTurn && !game.ending;
  if (hasBegun || step) offerNextGame({ level, side });
  else offerThisGame({ level, side }, history.slice(0, given));

  const takeBack = () => (step ? amend({ step: undefined }) : playLine(history.slice(0, takenBackTo)));
  offer("take-back", (step !== undefined || takenBackTo >= 0) && takeBack);
  offer("hint", mayMove && (() => amend({ hint: "true" })));
  offer("explore-from-here", () => go({ mode: "explore", state: { ...line, ply: state.ply, step } }));
  offerToSaveAndReview(place);
  await offerLatestGame();

  if (mayMove) await offerMove(game, level);
  else if (isPresent && !game.ending) await letBotMove(game, bot);
}

/** That of the menu, or on a first visit to the tab that of the latest game. */
function usualLevel() {
  return opponentMenu.value || allGames().find(({ mode }) => mode === "play")?.facts.level;
}

/**
 * @param {Game} game
 * @param {number} level
 */
async function offerMove(game, level) {
  const step = owedStep(game);
  const mayLackTables = level > catalogue.levels_without_tables && catalogue.rule_sets[0].solved !== "whole";
  const wantsHint = Boolean(place.state.hint);
  const ranking = wantsHint || mayLackTables ? await orRefusal(getRanking(game)) : null;
  const best = wantsHint && !(ranking instanceof Refusal) ? bestMove(game, ranking, step) : undefined;
  const advised = best && (step ? t.removeAt(nextRemoval(game, step, best.move) ?? "") : best.move);
  pickMove({
    game,
    play: (move) => playLine([...game.history, move]),
    advice: best?.move,
    prompt: best && advised && t.hint(advised, verdictInWords(best)),
  });
  if (ranking instanceof Refusal) (mayLackTables ? showBotsRefusal : showRefusal)(ranking);
}

/**
 * @param {Game} game
 * @param {Ranking | null} ranking
 * @param {string | undefined} step one that has been made, and owes a removal
 */
function bestMove(game, ranking, step) {
  return ranking?.moves.find(({ move }) => !step || nextRemoval(game, step, move));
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
    return showBotsRefusal(answer);
  }
  const moves = [...game.history, answer.move];
  // The bot's opening move alone is not yet a game to keep.
  if (place.state.id) playLine(moves);
  else amend({ moves: moves.join(" ") });
}

/**
 * Another opponent makes it another game, so the one on the screen stays as it is.
 * @param {Refusal} refusal
 */
function showBotsRefusal(refusal) {
  if (!refusal.missing) return showRefusal(refusal);
  const level = catalogue.levels_without_tables;
  const goOn = () => amend({ id: undefined, level: `${level}`, seed: newSeed() });
  showMissing(t.levelNeedsTables, refusal.missing.command, { remedy: button(goOn, {}, t.playLevel(level)) });
}

/**
 * Until a person has moved, the menus change the game on the screen.
 * @param {Players} players
 * @param {string[]} given
 */
function offerThisGame(players, given) {
  showMenus(t.thisGame, players);
  const change = () =>
    amend({ id: undefined, level: opponentMenu.value, side: sideMenu.value, moves: given.join(" ") });
  opponentMenu.onchange = change;
  sideMenu.onchange = change;
}

/**
 * After that they leave it as it is, so that its names and its result stay true.
 * @param {Players} players
 */
function offerNextGame({ level, side }) {
  const { next_level, next_side = other(side) } = place.state;
  showMenus(t.nextGame, {
    level: count(next_level, catalogue.levels, level),
    side: next_side === "black" ? "black" : "white",
  });
  opponentMenu.onchange = () => amend({ next_level: opponentMenu.value });
  sideMenu.onchange = () => amend({ next_side: sideMenu.value });
}

/**
 * A new game and an invitation take the players that the menus show.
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
  offer("new-game", () => go({ state: { level: `${level}`, side } }));
  offer("invite", () => invite(side));
}

/** @param {number} level */
function opponentInWords(level) {
  if (level === FRIEND) return t.friend;
  if (level === 1) return `${t.bot(level)} (${t.easiest})`;
  return level === catalogue.levels ? `${t.bot(level)} (${t.perfect})` : t.bot(level);
}
