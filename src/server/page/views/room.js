// A game against a friend on another screen. The server holds it, and this view follows it.
//
// Its state is the `room`, and for the guest the `invitation`. A seat's token is never in the address,
// so the address can be passed on to somebody who wants to watch.

import { owedStep, pickMove } from "../board/picker.js";
import { whileBusy } from "../parts/activity.js";
import { find, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showNotice, showRefusal } from "../parts/notice.js";
import { agreesTo } from "../parts/question.js";
import { showRulesMenu } from "../parts/rules-menu.js";
import { offerToCopy, offerToSave } from "../parts/sharing.js";
import { announce, say, showGame } from "../parts/stage.js";
import { other } from "../parts/verdict.js";
import { actInRoom, getRoom, openRoom } from "../server/api.js";
import { Refusal, forThisView, ignoreReplaced, orRefusal, pause } from "../server/requests.js";
import { linkTo } from "../state/address.js";
import { share, shared } from "../state/memory.js";
import { amend, go, note, place, refresh, workLeft } from "../state/place.js";
import { t } from "../words/text.js";

/** @import { Colour, Room } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** Milliseconds between attempts to reach a server that has gone. */
const RETRY = 1000;

const CONFLICT = 409;

/** @type {View} */
export const room = {
  show,
  underRules: async (rules) => ({ mode: "play", state: workLeft("play", rules) ?? {} }),
};

/**
 * Opens a room under the present rules, and goes to it.
 * @param {Colour} side the host's
 */
export function invite(side) {
  whileBusy(async () => {
    const opened = await orRefusal(openRoom({ ...place.rules, side }));
    if (opened instanceof Refusal) return showRefusal(opened, { retry: () => invite(side) });
    share(`seat:${opened.room}`, opened.token);
    go({ mode: "room", state: { room: opened.room } });
  });
}

/**
 * @param {string} id
 * @returns {string | undefined}
 */
function tokenFor(id) {
  return shared(`seat:${id}`, undefined);
}

/** @param {Fields} state */
async function show({ room: id = "-", invitation }) {
  if (invitation && !tokenFor(id)) await forThisView(takeSeat(id, invitation));
  const room = await getRoom(id, tokenFor(id));
  const { game, you, resigned } = room;
  const isOver = game.ending !== null || resigned !== null;
  const mayMove = room.is_full && !isOver && you === game.turn;
  const step = mayMove ? owedStep(game) : undefined;
  note({ rules: game.rules.parameters, state: { room: id, step } });
  await showRulesMenu();

  const names = you ? { [you]: t.you, [other(you)]: t.yourFriend } : {};
  const waiting = waitingInWords(room);
  showGame(game, { names, whyNoMoves: isOver ? t.gameIsOver : waiting });
  showHistory({ moves: game.history, first: "white" });
  if (resigned) announce(other(resigned), t.resigned(resigned), names);
  else if (mayMove) pickMove({ game, play: (move) => act(room, "move", move) });
  else if (!isOver) say(waiting);

  showInvitation(room);
  offerActions(room, isOver);
  offer("undo-step", step !== undefined && (() => amend({ step: undefined })));
  offerValues(room, isOver);
  offerToCopy("copy-for-watchers", linkTo({ mode: "room", rules: {}, state: { room: id } }));
  offerToSave(game.history.length > 0 && game.pgn);
  follow(room).catch(ignoreReplaced);
}

/** @type {Map<string, Promise<void>>} so that showing the room again never asks for its seat twice */
const seatsAskedFor = new Map();

/**
 * If somebody else has the seat, this browser watches.
 * @param {string} id
 * @param {string} invitation
 */
function takeSeat(id, invitation) {
  const join = async () => {
    const joined = await orRefusal(actInRoom(id, undefined, "join", { invitation }));
    seatsAskedFor.delete(id);
    if (!(joined instanceof Refusal)) share(`seat:${id}`, joined.token);
    else if (joined.problem?.code !== "seat-taken") throw joined;
  };
  const asked = seatsAskedFor.get(id) ?? join();
  seatsAskedFor.set(id, asked);
  return asked;
}

/** @param {Room} room */
function waitingInWords({ you, is_full, game }) {
  if (!you) return t.watching(game.turn);
  return is_full ? t.friendsTurn : t.sendInvitation;
}

/** @param {Room} room */
function showInvitation({ room: id, invitation }) {
  find("invitation").hidden = !invitation;
  if (!invitation) return;
  const link = linkTo({ mode: "room", rules: {}, state: { room: id, invitation } });
  find("invitation-link", HTMLInputElement).value = link;
  find("only-this-machine").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  offerToCopy("copy-invitation", link);
}

/**
 * @param {Room} room
 * @param {boolean} isOver
 */
function offerActions(room, isOver) {
  const { you, is_full, rematch_asked_by: asker } = room;
  const resign = async () => (await agreesTo(t.questions.resign)) && act(room, "resign");
  find("room-actions").hidden = !you || !is_full;
  offer("resign", !isOver && resign);
  offer("rematch", isOver && asker !== you && (() => act(room, "rematch")));
  const news = asker === you ? t.rematchAsked : t.rematchOffered;
  find("room-news").textContent = you && asker ? news : "";
}

/**
 * Nobody gets the tables' opinion from here until the game is over.
 * @param {Room} room
 * @param {boolean} isOver
 */
function offerValues({ game, previous }, isOver) {
  const line = { moves: game.history.join(" ") };
  offer("explore-from-here", isOver && (() => go({ mode: "explore", state: line })));
  offer("review-game", isOver && game.history.length > 0 && (() => go({ mode: "review", state: line })));
  find("review-previous").hidden = !previous?.length;
  offer("review-previous", () => go({ mode: "review", state: { moves: previous?.join(" ") } }));
}

/**
 * @param {Room} room
 * @param {"move" | "resign" | "rematch"} action
 * @param {string} [move]
 */
function act(room, action, move) {
  // With the version, a move that is sent twice is not played twice.
  const parameters = move ? { move, version: `${room.version}` } : {};
  whileBusy(async () => {
    const answer = await orRefusal(actInRoom(room.room, tokenFor(room.room), action, parameters));
    if (place.state.room !== room.room) return;
    // A conflict means that the room has moved on, and showing it says how.
    if (answer instanceof Refusal && answer.status !== CONFLICT) {
      showRefusal(answer, { retry: () => act(room, action, move) });
    } else {
      refresh();
    }
  });
}

/**
 * Shows the room again as soon as it changes, or the server is back. It ends with the view.
 * @param {Room} shown
 */
async function follow({ room: id, version }) {
  let isConnected = true;
  for (;;) {
    const latest = await orRefusal(getRoom(id, tokenFor(id), isConnected ? version : undefined));
    if (latest instanceof Refusal && !latest.isFinal) {
      if (isConnected) showNotice(t.unreachable, [t.reconnecting]);
      isConnected = false;
      await pause(RETRY);
    } else if (latest instanceof Refusal || latest.version !== version || !isConnected) {
      return refresh();
    }
  }
}

find("leave-room").addEventListener("click", () =>
  go({ mode: "play", state: workLeft("play", place.rules) ?? {} }),
);
