//! The readers, on good input and bad.
