// Every sentence of the page in English. Other languages have the same shape, which the type check enforces.

/** @typedef {{ mover: string, limit: number, plies: number[] }} EndingFacts */

const plies = (/** @type {number} */ count) => (count === 1 ? "1 ply" : `${count} plies`);

export const english = {
  tag: "en",

  /** For the `data-text`, `data-aria-label`, `data-title` and `data-placeholder` of index.html. */
  labels: {
    modes: "Mode",
    explore: "Explore",
    play: "Play",
    review: "Review",
    rules: "Rules",
    language: "Language",
    game: "Game",
    board: "Board: the arrow keys move between points, and Enter chooses one",
    status: "Status",
    first: "To the start (Home)",
    back: "Back (←)",
    forward: "Forward (→)",
    last: "To the end (End)",
    hint: "Hint",
    takeBack: "Take back",
    newGame: "New game",
    coloursSwap: "Colours swap with each new game.",
    clock: "Plies without a mill",
    occurrences: "Position seen",
    verdict: "Value",
    setUp: "Set up a position",
    brush: "Piece to put",
    white: "White",
    black: "Black",
    turn: "To move",
    whiteInHand: "White in hand",
    blackInHand: "Black in hand",
    positionText: "As text (or paste a FEN)",
    clear: "Clear",
    reset: "Start position",
    opponent: "Opponent",
    whichGame: "Game to review",
    findings: "Findings",
    record: "Game record",
    recordExample: "Paste a PGN, a PlayOK record or a list of moves:\n1. d6 f4 2. d2 b4 …",
    openFile: "Open a file",
    analyse: "Review",
    moves: "Moves",
    noMoves: "None yet.",
    copyLink: "Copy link",
    playFromHere: "Play from here",
    exploreFromHere: "Explore from here",
    reviewGame: "Review game",
    save: "Save as PGN",
  },

  colour: { white: "White", black: "Black" },
  piece: { white: "white piece", black: "black piece" },
  empty: "empty",
  action: {
    place: "place here",
    lift: "can move",
    selected: "selected",
    land: "move here",
    remove: "remove",
  },
  toMove: { white: "White to move", black: "Black to move" },
  task: {
    placing: "place a piece",
    sliding: "slide a piece",
    flying: "choose a piece to fly",
    landing: "choose where it goes",
    removing: "mill! Remove a piece",
  },
  protectedByMill: (/** @type {string} */ point) =>
    `${point} is protected by its mill. Remove a marked piece`,
  played: (/** @type {string} */ who, /** @type {string} */ move) => `${who} played ${move}.`,
  inHand: (/** @type {number} */ count) => `${count} in hand`,

  value: { win: "win", draw: "draw", loss: "loss", unknown: "unknown" },
  letter: { win: "W", draw: "D", loss: "L" },
  wins: { white: "White wins", black: "Black wins" },
  won: { white: "White has won", black: "Black has won" },
  drawn: "Draw",
  withBestPlay: "with best play",
  toEnd: (/** @type {number} */ count) => `${plies(count)} to the end`,
  toRemoval: (/** @type {number} */ count) => `${plies(count)} to a removal or the end`,
  traps: (/** @type {number} */ losing, /** @type {number} */ replies) =>
    `${losing} of ${replies} ${replies === 1 ? "reply" : "replies"} ${losing === 1 ? "loses" : "lose"}`,
  rankedMoves: "Legal moves, best first",
  legend: (/** @type {string} */ mover) => `W win, D draw, L loss, for ${mover}. A ply is one player's turn.`,

  /** @type {Record<string, string | undefined>} by the `kind` of a query's note */
  notes: {
    clock: "Only the clock makes this a draw: the move limit comes before the win.",
    repetition: "Only the repetition rule makes this a draw.",
    detour: "The win takes longer than usual, to avoid a third occurrence of a position.",
    repetition_ignored: "Positions have occurred twice, so a win or loss shown here may yet be a draw.",
    limit: "Only the move limit makes this a draw.",
    values_only: "These tables hold no distances, so winning moves may go round in circles.",
    clock_ignored: "This is the value at clock 0. The move limit may yet make it a draw.",
  },

  ending: {
    two_pieces: (/** @type {EndingFacts} */ { mover }) => `${mover} has only two pieces left.`,
    blocked: (/** @type {EndingFacts} */ { mover }) => `${mover} cannot move.`,
    full_board: () => "The board is full, so the full-board rule decides.",
    move_limit: (/** @type {EndingFacts} */ { limit }) =>
      `The limit of ${plies(limit)} without a mill is reached.`,
    repetition: (/** @type {EndingFacts} */ { plies: [first, second, third] }) =>
      `The same position occurred three times, after plies ${first}, ${second} and ${third}.`,
  },

  copied: "Copied",
  fileName: "game",
  setUpPrompt: "Choose a point to put a piece on it, and again to take it off",
  countRule: (/** @type {number} */ men) =>
    `Each side needs 3 to ${men} pieces, on the board and in hand together. The side to move has as many in ` +
    "hand as the other, or one more.",

  you: "You",
  bot: (/** @type {number} */ level) => `Bot, level ${level}`,
  player: (/** @type {number} */ number) => `Player ${number}`,
  friend: "A friend",
  easiest: "easiest",
  perfect: "perfect",
  youPlay: "You play",
  firstPlayerPlays: "Player 1 plays",
  thinking: "The bot is thinking…",
  botCannotMove: "The bot cannot move",
  playFriend: "Play a friend",
  hint: (/** @type {string} */ move, /** @type {string} */ verdict) => `Hint: ${move} (${verdict})`,

  pastePrompt: "Paste a game to see where it was won and lost",
  gameNumber: (/** @type {number} */ number) => `Game ${number}`,
  unreadGame: (/** @type {number} */ number) => `Game ${number} cannot be read: `,
  plot: "The game's value after each ply",
  notJudged: "No move could be judged",
  deciding: "decided the game",
  missedWinShort: "missed a win in 1",
  missedWin: (/** @type {string} */ who, /** @type {string} */ move, /** @type {string} */ best) =>
    `${who} played ${move} here, but ${best} wins at once`,
  mistakes: (/** @type {number} */ count) =>
    count === 0 ? "No mistakes found" : count === 1 ? "1 mistake" : `${count} mistakes`,
  change: (/** @type {string} */ before, /** @type {string} */ after) => `${before} → ${after}`,
  better: (/** @type {string} */ move) => `best: ${move}`,
  mistake: (/** @type {string} */ who, /** @type {string} */ move, /** @type {string} */ best) =>
    `${who} played ${move} here, a mistake. The best move is ${best}`,
  unjudged: (/** @type {number} */ count) =>
    `The solved tables cannot judge ${plies(count)}. This command solves more:`,

  /** @type {Record<string, string | undefined>} */
  presets: { trilha: "Trilha", classic: "Classic", twelve: "Twelve", morabaraba: "Morabaraba" },
  solved: { whole: "Solved", part: "Partly solved", none: "Not solved" },
  men: (/** @type {number} */ count) => `${count} men`,
  diagonals: "diagonals",
  noFlying: "no flying",
  noLimit: "no limit",
  limit: (/** @type {number} */ count) => `limit ${count}`,
  fullBoardLoses: "a full board loses",

  missingTitle: "Tables are missing",
  missing: (/** @type {string} */ table) => `Table ${table} is not solved yet. To make it, run:`,
  switchTo: (/** @type {string} */ rules) => `Switch to solved rules (${rules})`,
  tryAgain: "Try again",
  startAgain: "Start again",
  badInput: "That cannot be used",
  unreachable: "The server does not answer. Is “trilha serve” still running?",
  failed: "The server could not answer",
};
