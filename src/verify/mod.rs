//! Checks that stored tables are whole and right.
