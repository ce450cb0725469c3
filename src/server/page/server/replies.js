// Those fields of the server's replies that the page reads.

/** @import { Fields } from "../state/address.js" */

/** @typedef {"white" | "black"} Colour */
/** @typedef {"win" | "draw" | "loss" | "unknown"} Value */
/** @typedef {{ value: Value, dtz?: number | null, dtm?: number | null }} Verdict */
/** @typedef {{ kind: string, text: string }} Note */
/** @typedef {{ kind: "two_pieces" | "blocked" | "full_board" | "move_limit" | "repetition" }} Ending */

/**
 * An error or a warning: a code, and the arguments that go with it.
 * @typedef {{ code: string } & Record<string, any>} Problem
 */

/**
 * @typedef {object} Traps
 * @property {number | null} replies
 * @property {number | null} losing_replies how many of them lose
 * @property {string[] | null} traps those that lose, the most tempting first
 */

/** @typedef {Verdict & Traps & { move: string }} RankedMove */
/** @typedef {Verdict & { best: string | null, moves: RankedMove[], notes: Note[] }} Ranking */

/**
 * Besides these, it has a field for each option.
 * @typedef {{ preset: string | null, men_of: Record<Colour, number>, parameters: Fields } & Record<string, any>} Rules
 */

/** @typedef {Rules & { solved: "whole" | "part" | "none" }} RuleSet */
/** @typedef {{ name: string, kind: "switch" | "choice" | "plies" | "men", choices: string[] }} RuleOption */

/**
 * @typedef {object} Catalogue
 * @property {RuleSet[]} rule_sets those asked for first
 * @property {number} levels
 * @property {number} levels_without_tables
 * @property {RuleOption[]} options
 * @property {string[]} themes
 */

/**
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {string[][]} lines
 * @property {string} start
 * @property {string[]} history
 * @property {string} position
 * @property {Colour} turn
 * @property {"placing" | "sliding" | "flying" | "removing"} phase
 * @property {boolean} may_move
 * @property {boolean} flies
 * @property {Record<string, Colour>} pieces
 * @property {Record<Colour, number>} in_hand
 * @property {string[][]} mills
 * @property {string[]} bans steps that may not be made
 * @property {number} removals_owed
 * @property {number} clock
 * @property {number | null} limit
 * @property {number[]} occurrences
 * @property {Ending | null} ending
 * @property {Colour | null} winner
 * @property {{ move: string, closes: string[][], other_orders?: string[] }[]} legal_moves
 * @property {string | null} pgn
 */

/**
 * @typedef {object} JudgedMove
 * @property {string} move
 * @property {Value} before
 * @property {Value} after
 * @property {string | null} mistake
 * @property {string | null} kind
 * @property {string[] | null} refutation
 * @property {string | null} shows what the refutation ends in
 */

/** @typedef {JudgedMove & { ply: number, turn: Colour, better: string[], position: string }} Ply */

/**
 * @typedef {object} Review
 * @property {Record<string, string | undefined>} tags
 * @property {Rules} rule_set those that it is judged by
 * @property {Rules} record_rule_set those that it was played by
 * @property {"record" | "default" | "choice"} rules_from
 * @property {string[]} lacked its rules that trilha has not, and that leave it unjudged
 * @property {number} unjudged how many plies lack their tables
 * @property {string} start
 * @property {Ply[]} plies
 * @property {string | null} result as the record gives it
 * @property {number | null} deciding
 * @property {string[]} warnings
 * @property {Problem[]} warning_codes the same warnings, in the same order
 * @property {string | null} missing_command
 */

/** @typedef {{ error: string, problem?: Problem }} Failure */
/** @typedef {{ decisions: number, mistakes: number, accuracy: number | null }} Accuracy */

/**
 * @typedef {object} Results
 * @property {string} name
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} unjudged plies that the accuracy leaves out
 * @property {(Accuracy & { phase: string })[]} phases
 * @property {{ kind: string, count: number }[]} kinds
 * @property {{ game: number, ply: number, move: string, kind: string | null }[]} worst
 */

/** @typedef {Results & Accuracy} Player */
/** @typedef {{ games: (Review | Failure)[], players: Player[] }} Reviews */

/**
 * @typedef {object} Puzzle
 * @property {Rules} rule_set
 * @property {string} position
 * @property {"win" | "draw"} goal
 * @property {string[]} solution both sides' moves
 * @property {string[][]} accepted the moves that are right at each of the solver's turns
 * @property {number} difficulty
 * @property {string[]} themes
 * @property {string | null} shows what the solution ends in
 */

/**
 * @typedef {object} Room
 * @property {string} room
 * @property {number} version grows with every change
 * @property {Colour | null} you null for a watcher
 * @property {string | null} invitation only for the host, and only while the other seat is free
 * @property {boolean} is_full
 * @property {boolean} [friend_is_here]
 * @property {Game} game
 * @property {Colour | null} resigned
 * @property {Colour | null} rematch_asked_by
 * @property {string[] | null} previous the moves of the game before this one
 * @property {Colour | null} previous_resigned
 * @property {number} rematches
 */

export {};
