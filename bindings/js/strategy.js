// Plays Nine Men's Morris from a strategy file, and never loses. For browsers and Node.js.
// docs/strategy.md specifies the file, and src/strategy is the same reader in Rust.
//
// A set of points is a number with bit 8r + k for point k of ring r, as in POINTS.

/** @typedef {{ men: number, flying: boolean }} Rules */
/** @typedef {{ points: number, inHand: number }} Side */
/** @typedef {{ from: number, to: number, removed: number }} Move sets of one point, or 0 for none */
/** @typedef {{ weights: Int8Array, depths: Uint8Array, sieve: DataView, ranks: DataView }} Section */

/** The outer, middle and inner ring, each clockwise from the top middle. */
const POINTS = "d7 g7 g4 g1 d1 a1 a4 a7 d6 f6 f4 f2 d2 b2 b4 b6 d5 e5 e4 e3 d3 c3 c4 c5".split(" ");

const ALL = 0xffffff;
const MIDPOINTS = 0x555555;
const CROSSINGS = 0x005500;
const EACH_RING = 0x010101;
const FEWEST_MEN = 3;
const MOST_MEN = 9;

const MAGIC = "\x89TRILHS\n";
const VERSION = 1;
const COUNTS = 13;
const GRADES = 64;
const CLOSED = 255;
const WINDOW_BYTES = 16;

export class StrategyError extends Error {
  /**
   * @param {string} code as the Rust library has it
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "StrategyError";
    this.code = code;
  }
}

const senseless = () => new StrategyError("senseless-strategy", "the strategy file makes no sense");

export class Strategy {
  /** @type {Map<string, Section>} */
  #sections;

  /** @type {{ moves: string[], position: Position }[]} for White and for Black, the game last checked */
  #checked = [];

  /** @param {Uint8Array} bytes of the file, which are copied */
  constructor(bytes) {
    const { rules, sections } = readFile(new Uint8Array(bytes));
    /** @readonly */
    this.rules = rules;
    this.#sections = sections;
  }

  /**
   * The move for the side whose turn it is. A draw by repetition or by a limit is the caller's to declare.
   * @param {readonly string[]} moves the whole game so far, such as ["d6", "f4", ..., "d6-d5xa1"]
   * @returns {string}
   * @throws {StrategyError} if a move is illegal, or if an earlier move of that side was not the strategy's
   */
  move(moves) {
    const side = moves.length % 2;
    // A game is asked about as it grows, so as a rule only its last two moves are new.
    const earlier = this.#checked[side];
    const goesOn = earlier?.moves.every((played, index) => played === moves[index]);
    let position = goesOn ? earlier.position : Position.start(this.rules);
    for (const played of moves.slice(position.plies)) {
      const next = position.play(played);
      const own = position.plies % 2 === side && this.#moveIn(position);
      if (own && own !== played.toLowerCase()) {
        const message = `the strategy plays ${own}, not ${played}, and knows nothing of the game from there`;
        throw new StrategyError("left-strategy", `ply ${next.plies}: ${message}`);
      }
      position = next;
    }
    this.#checked[side] = { moves: [...moves], position };
    return this.#moveIn(position);
  }

  /** @param {Position} position of one of the strategy's own games */
  #moveIn(position) {
    const moves = legalMoves(position);
    const { mover, opponent } = position;
    const table = [count(mover.points), count(opponent.points), mover.inHand, opponent.inHand];
    const section = this.#sections.get(table.join());
    if (!section || moves.length === 0) throw senseless();

    const symmetry = symmetryToLeast(mover, opponent);
    const ordered = moves.map((move) => {
      const { mover: theirs, opponent: ours } = after(position, move);
      const score = scoreOf(ours, theirs, section.weights, this.rules);
      return { move, score, image: imageOf(symmetry, ours, theirs) };
    });
    ordered.sort((one, other) => other.score - one.score || other.image - one.image);

    const [ours, theirs] = [transform(symmetry, mover.points), transform(symmetry, opponent.points)];
    const depth = section.depths[(ordered[0].score >> 3) & (GRADES - 1)];
    const passes = depth !== CLOSED && yeses(section.sieve, ours, theirs, depth) === depth;
    const rank = passes ? yeses(section.ranks, ours, theirs, ordered.length) : 0;
    if (rank === ordered.length) throw senseless();
    return spell(ordered[rank].move);
  }
}

// The rules

/** A position, for a program that has no rules of its own. It never changes. */
export class Position {
  /**
   * @param {Rules} rules
   * @param {number} plies that led to it
   * @param {Side} mover
   * @param {Side} opponent
   */
  constructor(rules, plies, mover, opponent) {
    this.rules = rules;
    this.plies = plies;
    this.mover = mover;
    this.opponent = opponent;
  }

  /** @param {Rules} rules */
  static start(rules) {
    const side = { points: 0, inHand: rules.men };
    return new Position(rules, 0, side, side);
  }

  /** The legal moves. With none, the mover has lost. */
  moves() {
    return legalMoves(this).map(spell);
  }

  /** @param {string} text a move, such as "d6", "d6xa1", "d6-d5" or "d6-d5xa1" */
  play(text) {
    const parts = /^(?:(\w\w)-)?(\w\w)(?:x(\w\w))?$/.exec(text.toLowerCase()) ?? [];
    // A name that is no point becomes a bit off the board, which no legal move has.
    const [from, to, removed] = parts.slice(1).map((name) => (name ? 1 << POINTS.indexOf(name) : 0));
    const move = legalMoves(this).find(
      (move) => move.from === from && move.to === to && move.removed === removed,
    );
    if (!move) throw new StrategyError("illegal-ply", `ply ${this.plies + 1}: ${text} is illegal`);
    return after(this, move);
  }
}

/**
 * The names of some points.
 * @param {number} points
 */
export const namesOf = (points) => each(points).map(nameOf);

/** @param {number} point */
const nameOf = (point) => POINTS[31 - Math.clz32(point)];

/** @param {Move} move */
function spell({ from, to, removed }) {
  return (from ? `${nameOf(from)}-` : "") + nameOf(to) + (removed ? `x${nameOf(removed)}` : "");
}

/** @param {Position} position */
function legalMoves({ rules, mover, opponent }) {
  /** @type {Move[]} */
  const moves = [];
  if (count(mover.points) + mover.inHand < FEWEST_MEN) return moves;
  const empty = ALL & ~(mover.points | opponent.points);
  const removable = opponent.points & ~inMills(opponent.points) || opponent.points;
  for (const from of mover.inHand > 0 ? [0] : each(mover.points)) {
    for (const to of each(goesAnywhere(mover, rules) ? empty : empty & neighbours(from))) {
      const closesMill = inMills(mover.points ^ from ^ to) & to;
      for (const removed of closesMill ? each(removable) : [0]) moves.push({ from, to, removed });
    }
  }
  return moves;
}

/**
 * @param {Position} position
 * @param {Move} move
 */
function after({ rules, plies, mover, opponent }, { from, to, removed }) {
  const moved = { points: mover.points ^ from ^ to, inHand: mover.inHand - (from ? 0 : 1) };
  return new Position(
    rules,
    plies + 1,
    { points: opponent.points ^ removed, inHand: opponent.inHand },
    moved,
  );
}

/**
 * Whether a side places or flies on its next turn.
 * @param {Side} side
 * @param {Rules} rules
 */
const goesAnywhere = (side, rules) => side.inHand > 0 || (rules.flying && count(side.points) <= FEWEST_MEN);

// Sets of points

/** @param {number} points */
const clockwise = (points) => ((points << 1) & 0xfefefe) | ((points >> 7) & EACH_RING);

/** @param {number} points */
const anticlockwise = (points) => ((points >> 1) & 0x7f7f7f) | ((points & EACH_RING) << 7);

/** @param {number} points */
const alongRings = (points) => clockwise(points) | anticlockwise(points);

/** @param {number} points */
const alongSpokes = (points) => ((points << 8) | (points >> 8)) & MIDPOINTS;

/** @param {number} points */
const neighbours = (points) => alongRings(points) | alongSpokes(points);

/** @param {number} pieces */
function inMills(pieces) {
  const centres = pieces & clockwise(pieces) & anticlockwise(pieces) & MIDPOINTS;
  const spokes = pieces & (pieces >> 8) & (pieces >> 16) & MIDPOINTS;
  return centres | alongRings(centres) | (spokes * EACH_RING);
}

/** @param {number} bits */
function count(bits) {
  let total = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) total++;
  return total;
}

/**
 * Takes a set apart into sets of one point.
 * @param {number} points
 */
function each(points) {
  const singles = [];
  for (let rest = points; rest !== 0; rest &= rest - 1) singles.push(rest & -rest);
  return singles;
}

// Symmetry

/** A ring's points under each of the square's eight symmetries. */
const ORIENTED = Array.from({ length: 8 }, (_, orientation) =>
  Uint8Array.from({ length: 256 }, (_, ring) => {
    let image = 0;
    for (let k = 0; k < 8; k++)
      image |= ((ring >> k) & 1) << ((2 * orientation + (orientation < 4 ? k : -k)) % 8);
    return image;
  }),
);

/**
 * @param {number} symmetry from 8 on, it also exchanges the outer and inner rings
 * @param {number} points
 */
function transform(symmetry, points) {
  const oriented = ORIENTED[symmetry % 8];
  const outer = oriented[points & 255];
  const inner = oriented[points >> 16];
  return (
    (oriented[(points >> 8) & 255] << 8) | (symmetry < 8 ? outer | (inner << 16) : inner | (outer << 16))
  );
}

/**
 * @param {number} symmetry
 * @param {Side} ours
 * @param {Side} theirs
 */
function imageOf(symmetry, ours, theirs) {
  return transform(symmetry, ours.points) * 2 ** 24 + transform(symmetry, theirs.points);
}

/**
 * @param {Side} ours
 * @param {Side} theirs
 */
function symmetryToLeast(ours, theirs) {
  let best = 0;
  for (let symmetry = 1; symmetry < 16; symmetry++) {
    if (imageOf(symmetry, ours, theirs) < imageOf(best, ours, theirs)) best = symmetry;
  }
  return best;
}

// The order

/**
 * @param {Side} ours after our move
 * @param {Side} theirs
 * @param {Int8Array} weights
 * @param {Rules} rules
 */
function scoreOf(ours, theirs, weights, rules) {
  const ourCounts = countsOf(ours.points, theirs.points, goesAnywhere(ours, rules));
  const theirCounts = countsOf(theirs.points, ours.points, goesAnywhere(theirs, rules));
  let score = 0;
  for (let index = 0; index < COUNTS; index++) {
    score += weights[index] * ourCounts[index] + weights[COUNTS + index] * theirCounts[index];
  }
  return score;
}

/**
 * @param {number} pieces
 * @param {number} enemies
 * @param {boolean} placesOrFlies
 */
function countsOf(pieces, enemies, placesOrFlies) {
  const empty = ALL & ~(pieces | enemies);
  const watched = neighbours(enemies);
  const mills = inMills(pieces);
  const room = neighbours(pieces) & empty;
  const gaps = gapsBeside(pieces, ALL);
  const threats = empty & (placesOrFlies ? gaps : gapsBeside(pieces, pieces));
  return [
    count(pieces),
    count(pieces & MIDPOINTS),
    count(pieces & CROSSINGS),
    count(pieces & neighbours(empty)),
    count(room),
    count(mills),
    count(mills & watched),
    count(gaps & empty),
    count(gaps & enemies),
    count(threats),
    threats & ~watched ? 1 : 0,
    count(gapsBeside(pieces, room) & empty & ~threats),
    count(gapsBeside(pieces, mills) & empty),
  ];
}

/**
 * The points that would complete a line of `pieces`, and have one of the `feeders` as a neighbour off that line.
 * @param {number} pieces
 * @param {number} feeders
 */
function gapsBeside(pieces, feeders) {
  const afterPiece = clockwise(pieces) & MIDPOINTS;
  const beforePiece = anticlockwise(pieces) & MIDPOINTS;
  const [outer, middle, inner] = [pieces, pieces >> 8, pieces >> 16];
  const twoOnSpoke = ((outer & middle) | (outer & inner) | (middle & inner)) & 0x55;
  return (
    (afterPiece & beforePiece & alongSpokes(feeders)) |
    (clockwise(pieces & afterPiece) & anticlockwise(feeders)) |
    (anticlockwise(pieces & beforePiece) & clockwise(feeders)) |
    ((twoOnSpoke * EACH_RING) & alongRings(feeders))
  );
}

// Ribbons

/**
 * How many of a position's questions a ribbon answers with yes before its first no, up to `most`.
 * @param {DataView} ribbon
 * @param {number} ours
 * @param {number} theirs
 * @param {number} most
 */
function yeses(ribbon, ours, theirs, most) {
  for (let number = 0; number < most; number++) {
    const first = mix((number << 24) | ours);
    const pattern = mix(first ^ theirs);
    const start = mix(first + pattern) % (ribbon.byteLength - WINDOW_BYTES + 1);
    let picked = 0;
    for (let word = 0; word < 4; word++) {
      picked ^= ribbon.getUint32(start + 4 * word, true) & mix(pattern + (word + 1) * 0x9e3779b9);
    }
    if (count(picked) % 2 === 0) return number;
  }
  return most;
}

/** @param {number} word which is taken modulo 2^32 */
function mix(word) {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

// The file

/** @param {Uint8Array} bytes */
function readFile(bytes) {
  if (String.fromCharCode(...bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new StrategyError("not-a-strategy", "this is not a strategy file");
  }
  const end = bytes.length - 4;
  if (crc32(bytes.subarray(0, end)) !== viewOf(bytes).getUint32(end, true)) {
    throw new StrategyError(
      "damaged-strategy",
      "the strategy file is damaged or cut short: it fails its checksum",
    );
  }

  let offset = MAGIC.length;
  const take = (/** @type {number} */ length) => {
    if (length > end - offset) throw senseless();
    offset += length;
    return bytes.subarray(offset - length, offset);
  };
  const takeLength = () => Number(viewOf(take(8)).getBigUint64(0, true));
  const takeRibbon = () => {
    const ribbon = viewOf(take(takeLength()));
    if (ribbon.byteLength < WINDOW_BYTES) throw senseless();
    return ribbon;
  };

  const version = viewOf(take(4)).getUint32(0, true);
  if (version !== VERSION) {
    const message = `the strategy file has format version ${version}, which this reader does not know`;
    throw new StrategyError("newer-strategy", message);
  }
  const [men, flying] = take(2);
  /** @type {Map<string, Section>} */
  const sections = new Map();
  for (let left = takeLength(); left > 0; left--) {
    const table = take(4).join();
    const weights = Int8Array.from(take(2 * COUNTS));
    sections.set(table, { weights, depths: take(GRADES), sieve: takeRibbon(), ranks: takeRibbon() });
  }
  if (offset !== end || men < FEWEST_MEN || men > MOST_MEN || flying > 1) throw senseless();
  return { rules: { men, flying: flying === 1 }, sections };
}

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++)
    crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[index]) & 255];
  return ~crc >>> 0;
}
