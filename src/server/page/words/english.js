// Every sentence of the page in English. Other languages have the same shape, which the type check enforces.

import { englishProblems } from "./english-problems.js";

/** @import { Colour, Rules } from "../server/replies.js" */

/** @typedef {{ mover: Colour, limit: number, moments: string[] }} EndingFacts */
/** @typedef {Record<string, string | undefined>} ByCode */
/** @typedef {{ label: string, words: (value: any, rules: Rules) => string | false }} OptionWords */

const colour = { white: "White", black: "Black" };

const plies = (/** @type {number} */ count) => (count === 1 ? "1 ply" : `${count} plies`);

export const english = {
  tag: "en",
  problems: englishProblems,

  /** For the `data-text`, `data-aria-label`, `data-title` and `data-placeholder` of index.html. */
  labels: {
    modes: "Mode",
    explore: "Explore",
    play: "Play",
    train: "Train",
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
    bans: "Banned steps, as in d6-d7",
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
    cancel: "Cancel",
    myGames: "My games",
    noGames: "None yet. Every game, line, record and room is kept here, in this browser.",
    latestGame: "Kept in My games",
    storageFull:
      "This browser's storage is full or switched off, so what is new will be lost when the page closes. " +
      "Save it as PGN, or delete something in My games.",
    judgeByOwnRules: "Judge by its own rules",
    ownRules: "Put rules together",
    useRules: "Use these rules",
    invite: "Invite a friend on another screen",
    invitation: "Invitation link",
    invitationWorksOnce: "The first person to open it gets the other seat. Anyone else can only watch.",
    onlyThisMachine:
      "This address works only on this computer. For another device, start “trilha serve --host 0.0.0.0” " +
      "and open the page at this computer's address on the network.",
    resign: "Resign",
    rematch: "Rematch",
    reviewPrevious: "Review the previous game",
    copyForWatchers: "Copy a link for watchers",
    leaveRoom: "Leave the room",
    puzzle: "Puzzle",
    retryPuzzle: "Try another move",
    showAnswer: "Show the answer",
    nextPuzzle: "Next puzzle",
    difficulty: "Difficulty",
    theme: "Theme",
    anyGames: "Puzzles from other games",
    progress: "Your progress",
    tried: "Tried",
    solved: "Solved",
    firstTime: "At first try",
    warnings: "Warnings",
    unread: "Games that cannot be read",
    report: "Players",
    accuracyMeans: "Accuracy is how often a player kept a win or a draw when some move would have lost it.",
    trainOnGames: "Train on these games",
  },

  colour,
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
    placingOrMoving: "place a piece, or move one",
    sliding: "slide a piece",
    flying: "choose a piece to fly",
    landing: "choose where it goes",
    removing: "mill! Remove a piece",
  },
  removeSeveral: (/** @type {number} */ count) => `mills! Remove ${count} pieces`,
  removeMore: (/** @type {number} */ count) =>
    count === 1 ? "remove one more piece" : `remove ${count} more pieces`,
  mayNotReturn: (/** @type {string} */ to) => `may not go straight back to ${to}`,
  banned: (/** @type {Colour} */ side, /** @type {string} */ from, /** @type {string} */ to) =>
    `${colour[side]} may not go straight back from ${from} to ${to}.`,
  allSafe: (/** @type {Colour} */ side) =>
    `All of ${colour[side]}'s pieces are safe in mills, so a mill removes none of them.`,
  illegal: {
    protected: (/** @type {string} */ point) => `${point} is protected by its mill. Remove a marked piece`,
    mustRemove: "You have closed a mill. Remove one of the marked pieces",
    taken: (/** @type {string} */ point) => `${point} is taken. Choose an empty point`,
    mustPlace: "Pieces move only once all are placed. Choose an empty point",
    nothingInHand: "No piece is left to place. Choose one of yours to move",
    blocked: (/** @type {string} */ point) => `The piece on ${point} is blocked. Choose another`,
    notYours: (/** @type {string} */ point, /** @type {Colour} */ mover) =>
      `It is ${colour[mover]}'s turn, and ${point} is the opponent's`,
    straightBack: (/** @type {string} */ from, /** @type {string} */ to) =>
      `The piece on ${from} has just left ${to} to close a mill, and may not go straight back to close another`,
    tooFar: (/** @type {string} */ from, /** @type {string} */ to) =>
      `${to} is not next to ${from}. Choose a marked point`,
  },
  gameIsOver: "The game is over, so no more moves can be made.",
  played: (/** @type {Colour} */ who, /** @type {string} */ move) => `${colour[who]} played ${move}.`,
  inHand: (/** @type {number} */ count) => `${count} in hand`,

  value: { win: "win", draw: "draw", loss: "loss", unknown: "unknown" },
  letter: { win: "W", draw: "D", loss: "L", unknown: "?" },
  wins: { white: "White wins", black: "Black wins" },
  won: { white: "White has won", black: "Black has won" },
  drawn: "Draw",
  valueUnknown: "Unknown",
  withBestPlay: "with best play",
  toEnd: (/** @type {number} */ count) => `${plies(count)} to the end`,
  toRemoval: (/** @type {number} */ count) => `${plies(count)} to a removal or the end`,
  traps: (/** @type {number} */ losing, /** @type {number} */ replies) =>
    `${losing} of ${replies} ${replies === 1 ? "reply" : "replies"} ${losing === 1 ? "loses" : "lose"}`,
  rankedMoves: "Legal moves, best first",
  legend: (/** @type {Colour} */ mover) =>
    `W win, D draw, L loss, for ${colour[mover]}. A ply is one player's turn.`,

  /** @type {ByCode} by the `kind` of a query's note */
  notes: {
    clock: "Only the clock makes this a draw: the move limit comes before the win.",
    repetition: "Only the repetition rule makes this a draw.",
    detour: "The win takes longer than usual, to avoid a third occurrence of a position.",
    repetition_unknown: "So many positions have occurred twice that some values cannot be worked out.",
    limit: "Only the move limit makes this a draw.",
    values_only: "These tables hold no distances, so winning moves may go round in circles.",
  },

  ending: {
    two_pieces: (/** @type {EndingFacts} */ { mover }) => `${colour[mover]} has only two pieces left.`,
    blocked: (/** @type {EndingFacts} */ { mover }) => `${colour[mover]} cannot move.`,
    full_board: (/** @type {EndingFacts} */ { mover }) =>
      `The board is full, and ${colour[mover]} cannot move.`,
    move_limit: (/** @type {EndingFacts} */ { limit }) =>
      `The limit of ${plies(limit)} without a mill is reached.`,
    repetition: (/** @type {EndingFacts} */ { moments: [first, second, third] }) =>
      `The same position occurred three times: ${first}, ${second} and ${third}.`,
  },
  atTheStart: "at the start",
  after: (/** @type {string} */ move) => `after ${move}`,

  copied: "Copied",
  fileName: "game",
  setUpPrompt: "Choose a point to put a piece on it, and again to take it off",

  you: "You",
  bot: (/** @type {number} */ level) => `Bot, level ${level}`,
  player: (/** @type {number} */ number) => `Player ${number}`,
  friend: "A friend here",
  easiest: "easiest",
  perfect: "perfect",
  youPlay: "You play",
  firstPlayerPlays: "Player 1 plays",
  thinking: "The bot is thinking…",
  botCannotMove: "The bot cannot move",
  levelNeedsTables: "This level needs them. To get them, run:",
  playLevel: (/** @type {number} */ level) => `Play level ${level}`,
  lookingBack: "You are looking back at the game",
  goToTheEnd: "Go to the end of the game to play on.",
  hint: (/** @type {string} */ move, /** @type {string} */ verdict) => `Hint: ${move} (${verdict})`,
  removeAt: (/** @type {string} */ point) => `remove ${point}`,
  botsTurn: "It is the bot's turn.",
  thisGame: "This game",
  nextGame: "Next game",

  /** @type {ByCode} what each mode keeps, where its players do not say it */
  kept: { explore: "Line", setup: "Position", room: "Room", review: "Record" },
  plies,
  unfinished: "not finished",
  otherLines: (/** @type {number} */ count) => (count === 1 ? "1 other line" : `${count} other lines`),
  saveRecord: "Save as a file",
  delete: "Delete",

  questions: {
    delete: { question: "Delete this from the browser, for good?", yes: "Yes, delete" },
    resign: { question: "Resign this game?", yes: "Yes, resign" },
  },

  yourFriend: "Your friend",
  sendInvitation: "Send this link to your friend, who joins by opening it",
  friendsTurn: "It is your friend's turn",
  watching: (/** @type {Colour} */ mover) => `You are watching. ${colour[mover]} to move`,
  resigned: (/** @type {Colour} */ who) => `${colour[who]} resigned.`,
  rematchAsked: "Waiting for your friend to accept the rematch.",
  rematchOffered: "Your friend wants a rematch, with colours swapped.",
  friendIsAway: "Your friend does not have the room open just now.",
  notTheInvitation: "This address is only for watching. To play, ask for the invitation link.",
  invitationUsed: "This invitation has been used. Its seat stays with the browser that opened it first.",
  seatsAreTaken: "Both seats are taken. Each stays with the browser that took it.",
  willBeSent: (/** @type {string} */ move) => `Your move ${move} will be sent then.`,
  reconnecting: "The game is saved, and goes on as soon as the server is back.",

  goal: {
    win: (/** @type {Colour} */ solver) => `${colour[solver]} to play and win`,
    draw: (/** @type {Colour} */ solver) => `${colour[solver]} to play and hold the draw`,
  },
  rightMove: "Right!",
  keepGoing: "Right so far. Find the next move",
  opponentsTurn: "The opponent is about to reply.",
  wrongTry: (/** @type {string} */ move, /** @type {string} */ cost) => `Not ${move}: it ${cost}.`,
  notTheAnswer: (/** @type {string} */ move) => `${move} spoils nothing, but it is not the answer.`,
  pressRetry: "Press “Try another move” first.",
  puzzleSolved: "Solved!",
  theAnswer: "The answer:",
  puzzleIsOver: "This puzzle is finished. Go on to the next.",
  noPuzzle: "There is no puzzle to show",
  puzzlesNeedTables: "To get puzzles, run:",
  noneFound: "No such puzzle was found.",
  noneAtAll: "These games have no puzzles. Try other games.",
  widenTheSearch: "Choose another difficulty or theme.",
  any: "Any",
  difficultyOf: (/** @type {number} */ level) => `Difficulty ${level} of 5`,
  fromYourGames: (/** @type {number} */ number, /** @type {number} */ count) =>
    `Puzzle ${number} of ${count} from your games`,
  lastPuzzle: (/** @type {number} */ solved, /** @type {number} */ count) =>
    `This is the last puzzle of these games. You have solved ${solved} of ${count}.`,
  /** @type {ByCode} the first three are also the phases of a game */
  themes: {
    placing: "Placing",
    sliding: "Sliding",
    flying: "Flying",
    mill: "Mill",
    "double-threat": "Double threat",
    block: "Blocking in",
    defence: "Defence",
    "quiet-move": "Quiet move",
    sacrifice: "Sacrifice",
    "right-piece": "The right piece to take",
    finish: "Finishing",
  },

  pastePrompt: "Paste a game to see where it was won and lost",
  exploreToMove: "To try moves of your own, press “Explore from here”.",
  gameNumber: (/** @type {number} */ number) => `Game ${number}`,
  unreadGame: (/** @type {number} */ number) => `Game ${number} cannot be read. `,
  result: (/** @type {string} */ result) => `Result: ${result}`,
  recordEnds: (/** @type {string} */ result) => `The record ends here. Result: ${result}`,
  /** @type {ByCode} */
  results: { "1-0": "White won", "0-1": "Black won", "1/2-1/2": "drawn" },
  noResult: "not recorded",
  plot: "The game's value after each move",
  notJudged: "No move could be judged",
  partlyJudged: (/** @type {number} */ mistakes, /** @type {number} */ unjudged) =>
    mistakes === 0
      ? `Not judged: ${plies(unjudged)}`
      : `At least ${mistakes} ${mistakes === 1 ? "mistake" : "mistakes"}`,
  judgeBy: (/** @type {string} */ rules) => `Judge by ${rules}`,
  judgedByChoice: (/** @type {string} */ rules) => `Judged by rules of your choice. ${rules}`,
  playedUnder: (/** @type {string} */ rules) => `The game was played under ${rules}.`,
  lacksRules: "This game is not judged, as it has rules that trilha lacks:",
  /** @type {ByCode} by the code of such a rule */
  lacked: {
    passing: "passing when blocked",
    "blocked-removal": "a removal when a player is blocked",
    "full-board-removal": "a removal when the board fills",
    "removal-without-mill": "a removal without a mill",
    "one-time-mills": "mills that count only once",
    "black-slides-first": "Black sliding first",
    "other-placing-mills": "another reward for a mill while placing",
    "marked-points": "marking a piece as out of play",
    "early-loss": "losing with three pieces or more",
    "early-end-of-placing": "ending the placing with two points empty",
    "custodian-capture": "capture by surrounding",
    "intervention-capture": "capture by moving between two pieces",
    "leap-capture": "capture by leaping",
    "endless-repetition": "repetition that does not draw",
    "white-loses-full-board": "White losing a full board, whoever is to move",
    "endgame-by-board": "an endgame limit that counts only the pieces on the board",
    unstated: "rules of its own that the record does not state",
  },
  deciding: "decided the game",
  decidingMistake: (/** @type {string} */ move) => `The deciding mistake: ${move}`,
  missedWinShort: "missed a win in 1",
  missedWin: (/** @type {string} */ move, /** @type {string} */ best) =>
    `${move} was played, but ${best} wins at once.`,
  mistakes: (/** @type {number} */ count) =>
    count === 0 ? "No mistakes found" : `${count} ${count === 1 ? "mistake" : "mistakes"}`,
  better: (/** @type {string} */ move) => `best:\u00a0${move}`,
  mistake: (/** @type {string} */ move, /** @type {string} */ cost, /** @type {string} */ best) =>
    `${move} ${cost}. The best move is ${best}.`,
  /** @type {ByCode} by a move's `mistake` */
  costs: {
    win_to_loss: "turns a win into a loss",
    win_to_draw: "gives away the win",
    draw_to_loss: "loses a drawn game",
  },
  /** @type {ByCode} by a mistake's `kind` */
  kinds: {
    "mill-not-blocked": "a mill not blocked",
    "mill-allowed": "a mill allowed",
    "double-threat-allowed": "a double threat allowed",
    "wrong-piece-taken": "the wrong piece taken",
    "piece-lost": "a piece lost",
    "mill-missed": "a mill missed",
    "double-threat-missed": "a double threat missed",
    "blocked-in": "pieces blocked in",
    "draw-by-rule": "a draw by rule allowed",
  },
  punishedBy: "Refutation:",
  /** @type {ByCode} by what a line `shows` */
  shows: {
    "piece-won": "wins a piece",
    "double-threat": "makes a double threat",
    block: "leaves no move",
    "game-won": "wins the game",
  },
  unjudged: (/** @type {number} */ count) =>
    `${count} ${count === 1 ? "move" : "moves"} could not be judged. To solve more, run:`,
  /** @type {ByCode} what the report calls the players of a record that names none */
  unnamed: { White: "White", Black: "Black" },
  tally: (/** @type {number} */ wins, /** @type {number} */ draws, /** @type {number} */ losses) =>
    `won ${wins}, drew ${draws}, lost ${losses}`,
  accuracy: (/** @type {number} */ percent) => `accuracy ${percent}%`,
  leftUnjudged: (/** @type {number} */ count) => `${plies(count)} not judged`,
  noDecisions: "nothing to decide",
  outOf: (/** @type {number} */ mistakes, /** @type {number} */ decisions) =>
    `${mistakes} of ${decisions} wrong`,
  commonest: (/** @type {string} */ kinds) => `Commonest mistakes: ${kinds}`,
  worstMoments: "Worst moments",

  /** @type {ByCode} */
  presets: {
    trilha: "Trilha",
    classic: "Classic",
    twelve: "Twelve",
    morabaraba: "Morabaraba",
    lasker: "Lasker",
  },
  solved: { whole: "Solved", part: "Partly solved", none: "Not solved" },
  otherRules: "Other rules…",
  menOf: { white: "White's men", black: "Black's men" },
  none: "none",
  /** @type {ByCode} */
  choices: {
    loss: "Loses",
    draw: "Draws",
    none: "None",
    federation: "Federation",
    sanmill: "Sanmill",
  },
  /** @type {Record<string, OptionWords | undefined>} each option's field, and its mention in a set of rules */
  options: {
    men: {
      label: "Men",
      words: (_, { men_of: { white, black } }) => `${white} men${white === black ? "" : ` against ${black}`}`,
    },
    diagonals: { label: "The board has diagonals", words: (on) => on && "diagonals" },
    place_or_move: { label: "Pieces may move before all are placed", words: (on) => on && "place or move" },
    flying: { label: "The last few pieces fly", words: (on) => !on && "no flying" },
    fly_at: { label: "Pieces left when flying starts", words: (men) => men !== "3" && `flying at ${men}` },
    empty_hand_flying: {
      label: "Flying needs an empty hand",
      words: (on) => on && "no flying with pieces in hand",
    },
    return_ban: {
      label: "Ban on going straight back into a mill",
      words: (reading) =>
        reading === "sanmill" ? "Sanmill's return ban" : reading === "federation" && "return ban",
    },
    multiple_removals: {
      label: "Each mill closed removes a piece",
      words: (on) => on && "a removal for each mill",
    },
    unprotected_mills: { label: "A piece in a mill may be taken", words: (on) => on && "unprotected mills" },
    safe_mills: { label: "A piece in a mill is never taken", words: (on) => on && "safe mills" },
    blocked: {
      label: "A player with no move",
      words: (result) => result === "draw" && "a blocked player draws",
    },
    limit: {
      label: "Draw after plies without a mill",
      words: (count, rules) => (count ? `limit ${count}` : !rules.endgame_limit && "no limit"),
    },
    endgame_limit: {
      label: "The same, with three men left",
      words: (count) => count !== null && `endgame limit ${count}`,
    },
    full_board: {
      label: "The mover on a full board",
      words: (result) => result === "loss" && "a full board loses",
    },
  },

  missingTitle: "Tables are missing.",
  notSolvedYet: "To get values here, run:",
  switchToSolved: "Switch to solved rules",
  tryAgain: "Try again",
  startAgain: "Start again",
  badInput: "That cannot be used.",
  unreachable: "The server does not answer.",
  nothingLost: "Nothing is lost. Start “trilha serve” if it has stopped, and try again.",
  failed: "The server could not answer.",
  waiting: "Waiting for the server…",
  stillWaiting: "The server is taking long. You can keep waiting, or check that it is running and try again.",
};
