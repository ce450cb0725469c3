//! Reading and writing positions, moves and games as text.
