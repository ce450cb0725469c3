//! Names and tokens that cannot be guessed.

use std::fmt;

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::RoomProblem;

const DIGITS: usize = 32;

/// 128 bits from the operating system, in hexadecimal. That makes it safe as a file's name too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Secret(String);

impl Secret {
    pub fn new() -> Result<Secret, RoomProblem> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|cause| RoomProblem::NoRandomness { cause: cause.to_string() })?;
        Ok(Secret(format!("{:0DIGITS$x}", u128::from_le_bytes(bytes))))
    }

    /// `None` unless the text has the form of a secret.
    pub fn read(text: &str) -> Option<Secret> {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        (text.len() == DIGITS && text.bytes().all(is_digit)).then(|| Secret(text.to_owned()))
    }
}

/// Looks at every digit, so that the time it takes does not tell how many of a guess were right.
impl PartialEq for Secret {
    fn eq(&self, other: &Secret) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
