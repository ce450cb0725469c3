// A game against a friend on another screen. The server holds it, and this view follows it.
//
// Its state is the `room`, for the guest the `invitation`, and a `ply` to look back at. A seat's token is
// never in the address, so the address can be passed on to somebody who wants to watch.

import { owedStep, pickMove } from "../board/picker.js";
import { whileBusy } from "../parts/activity.js";
import { button, find, offer, updateText } from "../parts/dom.js";
import { showNotice, showRefusal } from "../parts/notice.js";
import { agreesTo } from "../parts/question.js";
import { showRulesMenu } from "../parts/rules-menu.js";
import { offerToCopy } from "../parts/sharing.js";
import { announce, say, showGame } from "../parts/stage.js";
import { other } from "../parts/verdict.js";
import { actInRoom, getRoom, openRoom } from "../server/api.js";
import { Refusal, ignoreReplaced, orRefusal, pause } from "../server/requests.js";
import { linkTo, newToken } from "../state/address.js";
import { allGames, keep, noteResult, placeOf } from "../state/games.js";
import { store, stored } from "../state/memory.js";
import { amend, go, latestUnder, note, place, refresh } from "../state/place.js";
import { t } from "../words/text.js";
import { namesOf, offerToSaveAndReview, resultOf, reviewGame, showPlayed } from "./lines.js";

/** @import { Colour, Room } from "../server/replies.js" */
/** @import { Fields, Place } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** @typedef {{ room: string, action: "move" | "resign" | "rematch", parameters: Fields }} Deed */

/**
 * Milliseconds between looks at the room. A request that waited for a change would be prompter, but a
 * browser has only six connections to a server for all of its tabs.
 */
const INTERVAL = 600;

const CONFLICT = 409;

/** @type {Deed | null} what the player has done, until the server has answered it */
let unsent = null;

/** @type {Room | null} the server's last word on a room */
let lastHeard = null;

/** @type {View} */
export const room = { show, recover, underRules: async (rules) => latestUnder(rules, "play") };

/**
 * Opens a room under the present rules, and goes to it.
 * @param {Colour} side the host's
 */
export function invite(side) {
  offer("invite", null);
  whileBusy(async () => {
    const opened = await orRefusal(openRoom({ ...place.rules, side }));
    offer("invite", () => invite(side));
    if (opened instanceof Refusal) return showRefusal(opened, { retry: () => invite(side) });
    store(`seat:${opened.room}`, opened.token);
    keepRoom(opened);
    go({ mode: "room", state: { room: opened.room } });
  });
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function tokenFor(name) {
  return stored(`seat:${name}`, undefined);
}

/**
 * The room's present game, as the browser keeps it.
 * @param {Room} room
 * @returns {Place}
 */
function gameIn({ room, rematches, you, game, resigned }) {
  const players = { side: you ?? undefined, resigned: resigned ?? undefined };
  const state = { id: `${room}-${rematches}`, room, moves: game.history.join(" "), ...players };
  return { mode: "room", rules: game.rules.parameters, state };
}

/**
 * Keeps a room's game among the player's own. A watcher keeps nothing.
 * @param {Room} room
 */
export function keepRoom(room) {
  if (!room.you) return;
  const kept = gameIn(room);
  keep(kept);
  noteResult(kept.state, resultOf(room.game, room.resigned));
}

/** @param {Fields} state */
async function show({ room: name = "-", invitation, ply }) {
  if (unsent?.room === name) await deliver(unsent);
  const room = await enter(name, invitation);
  lastHeard = room;
  const { game, you, resigned } = room;
  const kept = gameIn(room);
  const result = resultOf(game, resigned);
  keepRoom(room);
  const mayMove = room.is_full && !result && you === game.turn;
  const step = mayMove ? owedStep(game) : undefined;
  note({ rules: kept.rules, state: { room: name, invitation: you ? undefined : invitation, ply, step } });
  await showRulesMenu(place.rules);

  const names = namesOf(kept);
  const waiting = waitingInWords(room);
  if (await showPlayed(game, names, result ? t.gameIsOver : waiting)) {
    if (resigned) announce(other(resigned), t.resigned(resigned), names);
    else if (mayMove) pickMove({ game, play: (move) => act(room, "move", move), waitsForServer: true });
    else if (!result) say(waiting);
  }

  showInvitation(room);
  showNews(room);
  offerActions(room, result !== undefined);
  offer("undo-step", step !== undefined && (() => amend({ step: undefined })));
  offerToCopy("copy-for-watchers", linkTo({ mode: "room", rules: {}, state: { room: name } }));
  follow(name, room).catch(ignoreReplaced);
}

/**
 * Takes the free seat if the address has its invitation. The token is stored before it is sent, so the
 * seat is this browser's even if the reply never comes.
 * @param {string} name
 * @param {string | undefined} invitation
 */
async function enter(name, invitation) {
  const room = await getRoom(name, tokenFor(name));
  if (!invitation || room.you || room.is_full) return room;
  if (!tokenFor(name)) store(`seat:${name}`, newToken());
  await actInRoom(name, tokenFor(name), "join", { invitation }).catch(ignoreConflict);
  return getRoom(name, tokenFor(name));
}

/**
 * @param {Room} room
 * @param {Deed["action"]} action
 * @param {string} [move]
 */
function act({ room, version }, action, move) {
  // With the version, a move that is sent twice is not played twice.
  unsent = { room, action, parameters: move ? { move, version: `${version}` } : {} };
  amend({ step: undefined });
}

/** @param {Deed} deed */
async function deliver({ room, action, parameters }) {
  const answer = await orRefusal(actInRoom(room, tokenFor(room), action, parameters).catch(ignoreConflict));
  if (!(answer instanceof Refusal) || answer.isFinal) unsent = null;
  if (answer instanceof Refusal) throw answer;
}

/** @param {unknown} error is thrown on, unless the room has only moved on, and showing it will say how */
function ignoreConflict(error) {
  if (!(error instanceof Refusal && error.status === CONFLICT)) throw error;
}

/**
 * Shows the room again once the server's answer is not what the screen shows. It ends with the view.
 * @param {string} name
 * @param {Room | null} shown null while the screen says that the server does not answer
 */
async function follow(name, shown) {
  for (;;) {
    await pause(INTERVAL);
    const answer = await orRefusal(getRoom(name, tokenFor(name)));
    const latest = answer instanceof Refusal ? null : answer;
    const isGone = answer instanceof Refusal && answer.isFinal;
    if (isGone || latest?.version !== shown?.version || latest?.you !== shown?.you) return refresh();
    if (latest) showNews(latest);
  }
}

/** @param {Refusal} refusal */
function recover(refusal) {
  const { room: name = "-" } = place.state;
  if (refusal.isFinal) {
    const kept = allGames().find(({ facts, lines }) => facts.room === name && lines[0]);
    const isGone = refusal.problem?.code === "no-such-room";
    const remedy = kept && button(() => reviewGame(placeOf(kept)), {}, t.labels.reviewGame);
    if (isGone && remedy) showRefusal(refusal, { remedy });
    return;
  }
  if (lastHeard?.room === name) showGame(lastHeard.game, { names: namesOf(gameIn(lastHeard)) });
  const move = unsent?.room === name ? unsent.parameters.move : undefined;
  if (refusal.status === 0) showNotice(t.unreachable, [t.reconnecting, move && ` ${t.willBeSent(move)}`]);
  follow(name, null).catch(ignoreReplaced);
}

/** @param {Room} room */
function waitingInWords({ you, is_full, game }) {
  if (!you) return t.watching(game.turn);
  return is_full ? t.friendsTurn : t.sendInvitation;
}

/** @param {Room} room */
function showInvitation({ room, invitation }) {
  find("invitation").hidden = !invitation;
  if (!invitation) return;
  const link = linkTo({ mode: "room", rules: {}, state: { room, invitation } });
  find("invitation-link", HTMLInputElement).value = link;
  find("only-this-machine").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  offerToCopy("copy-invitation", link);
}

/** @param {Room} room */
function showNews(room) {
  updateText(find("room-news"), newsOf(room));
}

/** @param {Room} room */
function newsOf({ you, is_full, friend_is_here, rematch_asked_by: asker }) {
  if (!you && !is_full) return t.notTheInvitation;
  if (!you) return place.state.invitation ? t.invitationUsed : t.seatsAreTaken;
  if (asker && asker !== you) return t.rematchOffered;
  if (is_full && !friend_is_here) return t.friendIsAway;
  return asker ? t.rematchAsked : "";
}

/**
 * Nobody gets the tables' opinion from here until the game is over.
 * @param {Room} room
 * @param {boolean} isOver
 */
function offerActions(room, isOver) {
  const { you, is_full, rematch_asked_by: asker, previous } = room;
  const kept = gameIn(room);
  const resign = async () => (await agreesTo(t.questions.resign)) && act(room, "resign");
  find("room-actions").hidden = !you || !is_full;
  offer("resign", !isOver && resign);
  offer("rematch", isOver && asker !== you && (() => act(room, "rematch")));
  offer("explore-from-here", isOver && (() => go({ mode: "explore", state: { moves: kept.state.moves } })));
  offerToSaveAndReview(kept, isOver);

  const before = { rematches: room.rematches - 1, you: you && other(you), resigned: room.previous_resigned };
  const game = { ...room.game, history: previous ?? [] };
  find("review-previous").hidden = game.history.length === 0;
  offer("review-previous", () => reviewGame(gameIn({ ...room, ...before, game })));
}

find("leave-room").addEventListener("click", () => go({ mode: "play", state: {} }));
