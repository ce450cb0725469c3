"""Shows that the check of the public API fails when it should, on a small crate that is changed."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from public_api import broken, promises_of

RELEASED = """
mod inner {
    #[derive(Clone, Copy)]
    pub struct Open { pub near: u8 }
    #[non_exhaustive]
    pub struct Growing { pub far: u16, secret: i8 }
    pub enum Closed { One }
    #[non_exhaustive]
    pub enum Error { Bad(String) }
    impl Open {
        pub const fn twice(self, number: u32) -> Option<u64> { None }
    }
}
pub use inner::{Closed, Error, Growing, Open};
#[doc(hidden)]
pub fn back_door() {}
"""

BREAKING = {
    "a parameter's type": ("number: u32", "number: i32"),
    "a result's type": ("Option<u64>", "Option<u32>"),
    "a field's type": ("far: u16", "far: u32"),
    "a variant's content": ("Bad(String)", "Bad(Box<str>)"),
    "a private method": ("pub const fn", "const fn"),
    "no longer const": ("pub const fn", "pub fn"),
    "a lost trait": ("Clone, Copy", "Clone"),
    "no longer Send": ("secret: i8", "secret: std::rc::Rc<i8>"),
    "a lost export": ("Closed, Error", "Error"),
    "a field where users name them all": ("near: u8", "near: u8, pub more: u8"),
    "a variant where users match them all": ("One", "One, Two"),
}

HARMLESS = {
    "a private module's name": ("inner", "moved"),
    "a parameter's name": ("number", "count"),
    "a new trait": ("Clone, Copy", "Clone, Copy, Debug"),
    "a field that was allowed for": ("far: u16", "far: u16, pub more: u8"),
    "a variant that was allowed for": ("Bad(String)", "Bad(String), Worse"),
    "a hidden item": ("back_door", "trapdoor"),
}


def promises(source: str) -> list[str]:
    with tempfile.TemporaryDirectory() as directory:
        command = ["rustdoc", "-", "--crate-name=sample", "--edition=2024", "--out-dir", directory]
        command += ["-Zunstable-options", "--output-format=json"]
        subprocess.run(
            command, input=source, text=True, check=True, env=os.environ | {"RUSTC_BOOTSTRAP": "1"}
        )
        return promises_of(Path(directory, "sample.json"))


class Changes(unittest.TestCase):
    def test_only_breaking_changes_fail(self) -> None:
        released = promises(RELEASED)
        for change, (old, new) in (BREAKING | HARMLESS).items():
            with self.subTest(change):
                assert old in RELEASED
                lost = broken(released, promises(RELEASED.replace(old, new)))
                assert bool(lost) == (change in BREAKING), lost
