//! What follows from the tables for a game: ranked moves, lines, reviews and bots.
