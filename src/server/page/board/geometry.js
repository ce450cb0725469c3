// Where points lie in the drawing, and how a move is spelt.

/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {{ from?: string, to?: string, removes?: string }} Parts */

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
 * Takes apart "d6", "d6xa1", "d6-d5", "d6-d5xa1", or "xa1" where only the removal is left to make.
 * @param {string} move
 * @returns {Parts}
 */
export function partsOf(move) {
  const [, from, to, removes] = /^(?:(\w\d)-)?(\w\d)?(?:x(\w\d))?$/.exec(move) ?? [];
  return { from, to, removes };
}

/**
 * A move without its removal.
 * @param {string} move
 */
export function stepOf(move) {
  return move.split("x")[0];
}
