// Where points lie in the drawing, and how a move is spelt.

/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {{ from?: string, to?: string, removals: string[] }} Parts */

/** The distance between two files or ranks. */
export const UNIT = 100;

/**
 * @param {string} point such as "d6"
 * @returns {Spot}
 */
export function spot(point) {
  return { x: "abcdefg".indexOf(point[0]) * UNIT, y: (7 - Number(point[1])) * UNIT };
}

/**
 * The spot at `distance` from one point on the way to another, and the way's angle in degrees.
 * @param {string} from
 * @param {string} to
 * @param {number} distance
 */
export function towards(from, to, distance) {
  const start = spot(from);
  const end = spot(to);
  const radians = Math.atan2(end.y - start.y, end.x - start.x);
  const x = start.x + distance * Math.cos(radians);
  const y = start.y + distance * Math.sin(radians);
  return { x, y, angle: (radians * 180) / Math.PI };
}

/** @param {Spot} spot */
export function translation({ x, y }) {
  return `translate(${x} ${y})`;
}

/**
 * The points that the lines pass through, in reading order.
 * @param {string[][]} lines
 */
export function pointsOf(lines) {
  return [...new Set(lines.flat())].sort((a, b) => spot(a).y - spot(b).y || spot(a).x - spot(b).x);
}

/**
 * The nearest point straight along a direction, across the centre too.
 * @param {string[]} points
 * @param {string} from
 * @param {Spot} direction
 * @returns {string | undefined}
 */
export function nextPoint(points, from, direction) {
  const offset = (/** @type {string} */ point) => {
    const x = spot(point).x - spot(from).x;
    const y = spot(point).y - spot(from).y;
    return { along: x * direction.x + y * direction.y, across: x * direction.y + y * direction.x };
  };
  const ahead = points.filter((point) => offset(point).along > 0 && offset(point).across === 0);
  return ahead.sort((a, b) => offset(a).along - offset(b).along)[0];
}

/**
 * Takes apart "d6", "d6-d5", "d6-d5xa1", "a7xe3xd6", or "xa1" where only a removal is left to make.
 * @param {string} move
 * @returns {Parts}
 */
export function partsOf(move) {
  const [step, ...removals] = move.split("x");
  const [, from, to] = /^(?:(\w\d)-)?(\w\d)$/.exec(step) ?? [];
  return { from, to, removals };
}

/**
 * A move without its removals.
 * @param {string} move
 */
export function stepOf(move) {
  return move.split("x")[0];
}

/**
 * The order of a move's removals makes no difference to it.
 * @param {string} one
 * @param {string | undefined} other
 */
export function sameMove(one, other) {
  const sorted = (/** @type {string} */ move) => [stepOf(move), ...partsOf(move).removals.sort()].join("x");
  return other !== undefined && sorted(one) === sorted(other);
}
