// Putting the server's problems into words. Each is a code with arguments, and one may be the cause of another.

/** @import { Problem } from "../server/replies.js" */

/**
 * What a sentence may need besides its problem's arguments.
 * @typedef {object} Context
 * @property {(inner: Problem) => string | undefined} word another problem, if the language has words for it
 * @property {(ply: number) => { number: number, isBlack: boolean }} moveAt a ply, counted from 1, as players count
 * @property {(options: Record<string, string>) => string} rules a set of them, from the text of each option
 */

/**
 * A sentence for each code. It starts in lower case and has no full stop, so that it fits inside another.
 * @typedef {Record<string, ((problem: Problem, context: Context) => string | undefined) | undefined>} Sentences
 */

/**
 * @param {Problem} problem
 * @param {Sentences} sentences
 * @param {Omit<Context, "word">} context
 * @returns {string | undefined}
 */
export function wordProblem(problem, sentences, context) {
  return sentences[problem.code]?.(problem, {
    ...context,
    word: (inner) => wordProblem(inner, sentences, context),
  });
}
