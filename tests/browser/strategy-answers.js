// Answers the games on stdin from a strategy file, for tests/product/strategy.rs to compare with Rust's reader.

import { readFileSync } from "node:fs";

import { Strategy, StrategyError } from "../../bindings/js/strategy.js";

/** @type {Strategy | undefined} */
let strategy;

/** @param {string[]} moves */
function answer(moves) {
  try {
    strategy ??= new Strategy(readFileSync(process.argv[2]));
    return strategy.move(moves);
  } catch (error) {
    if (error instanceof StrategyError) return error.code;
    throw error;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
