// Play: against the bot, or a friend at the same screen.

import { address, count, go, movesOf, note } from "./address.js";
import { Refusal, getBotMove, getGame, getRanking, orRefusal } from "./api.js";
import { button, fill, find, html, offer } from "./dom.js";
import { offerToSave, showHistory } from "./history.js";
import { showNotice } from "./notice.js";
import { pickMove } from "./picker.js";
import { catalogue } from "./rules.js";
import { say, showGame } from "./stage.js";
import { t } from "./text.js";
import { other, verdictInWords } from "./verdict.js";

/** @import { State } from "./address.js" */
/** @import { Colour } from "./api.js" */

/** Without this many milliseconds between them, the bot's move would be lost in the player's. */
const PAUSE = 500;

const FIRST_LEVEL = 2;

const opponentMenu = find("opponent", HTMLSelectElement);
const sideMenu = find("side", HTMLSelectElement);

/** @param {State} changes */
function change(changes) {
  go({ state: { ...address.state, hint: undefined, ...changes } });
}

/**
 * @param {State} state `position` and `moves`, the bot's `level` (0 for a friend) and `seed`, the
 *   first player's `side`, and whether a `hint` is wanted
 * @param {AbortSignal} signal
 */
export async function showPlay(state, signal) {
  const level = count(state.level, catalogue.levels, FIRST_LEVEL);
  const side = state.side === "black" ? "black" : "white";
  const bot = { level: `${level}`, seed: state.seed ?? `${Math.floor(Math.random() * 1e6)}` };
  const game = await getGame(state.position, movesOf(state));
  const { history } = game;
  const botIsToMove = level > 0 && game.turn !== side;
  const playerMayMove = !botIsToMove && !game.ending;
  const hint = state.hint && playerMayMove ? await orRefusal(getRanking(game)) : null;
  const line = { position: state.position && game.start, moves: history.join(" ") };
  note({ state: { ...line, ...bot, side } });

  const names = level > 0 ? [t.you, t.bot(level)] : [t.player(1), t.player(2)];
  showGame(game, { names: { [side]: names[0], [other(side)]: names[1] } });
  showHistory(history, { ply: history.length, turn: game.turn });
  showMenus(level, side);

  // Against the bot, a take-back returns to the player's own turn.
  const kept = history.length - (level > 0 && !botIsToMove ? 2 : 1);
  offer("take-back", kept >= 0 && (() => change({ moves: history.slice(0, kept).join(" ") })));
  offer("hint", playerMayMove && (() => change({ hint: "true" })));
  offer("new-game", () => go({ state: { level: bot.level, side: other(side) } }));
  offer("explore-from-here", () => go({ mode: "explore", state: line }));
  offer("review-game", history.length > 0 && (() => go({ mode: "review", state: line })));
  offerToSave(game);

  const play = (/** @type {string} */ move) => change({ moves: [...history, move].join(" ") });
  if (playerMayMove) {
    const best = hint instanceof Refusal ? undefined : hint?.moves[0];
    pickMove(game, play, { advice: best?.move });
    if (best) say(t.hint(best.move, verdictInWords(best)));
    if (hint instanceof Refusal) showNotice(hint);
  } else if (!game.ending) {
    say(t.thinking);
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
    const answer = await orRefusal(getBotMove(game, bot));
    if (answer instanceof Refusal) {
      say(t.botCannotMove);
      return showNotice(
        answer,
        button(() => change({ level: "0" }), {}, t.playFriend),
      );
    }
    await pause;
    if (!signal.aborted) play(answer.move);
  }
}

/**
 * @param {number} level
 * @param {Colour} side
 */
function showMenus(level, side) {
  const { levels } = catalogue;
  const name = (/** @type {number} */ each) =>
    each === 0
      ? t.friend
      : t.bot(each) + (each === 1 ? ` (${t.easiest})` : each === levels ? ` (${t.perfect})` : "");
  fill(
    opponentMenu,
    ...Array.from({ length: levels + 1 }, (_, value) => html("option", { value }, name(value))),
  );
  opponentMenu.value = `${level}`;
  sideMenu.value = side;
  find("side-label").textContent = level > 0 ? t.youPlay : t.firstPlayerPlays;
}

opponentMenu.addEventListener("change", () => change({ level: opponentMenu.value }));
sideMenu.addEventListener("change", () => change({ side: sideMenu.value }));
