//! The C library. `include/trilha.h` is generated from this crate, comments included.
//!
//! A pointer to one object is taken as an `Option` of a reference, which has the same form and makes
//! the check for NULL impossible to forget. Only strings and the array of moves need `unsafe`.

#![expect(unsafe_code, reason = "this crate is the C boundary")]

mod failure;
mod position;

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::path::Path;

use trilha::{Colour, Error, Position, Rules, Tablebase};

use failure::{Failure, needed, reporting};
pub use failure::{TrilhaError, TrilhaStatus};
pub use position::*;

/// The tables of one set of rules.
pub struct TrilhaTablebase(Tablebase);

/// C callers share a tablebase between threads, where the compiler cannot see them.
#[allow(dead_code, reason = "it only has to compile")]
trait Shareable: Send + Sync {}
impl Shareable for TrilhaTablebase {}

/// The library's version, such as "1.0.0".
#[unsafe(no_mangle)]
pub extern "C" fn trilha_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens the tables under a directory. `*tablebase` is NULL after a failure.
///
/// `rules` is a preset, options, or a preset and then options, between spaces and named as the flags
/// are: "classic", or "twelve limit=100 flying=false". NULL is the default game. It is
/// TRILHA_MISSING_TABLE if nothing is solved there for these rules.
///
/// # Safety
///
/// `directory` and `rules` must each be NULL or a string that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trilha_open(
    directory: *const c_char,
    rules: *const c_char,
    tablebase: Option<&mut MaybeUninit<Option<Box<TrilhaTablebase>>>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    // SAFETY: the caller promises a string or NULL, and it is not kept after this call.
    let directory = unsafe { string_at(directory) };
    // SAFETY: the same.
    let rules = unsafe { string_at(rules) };
    reporting(error, || {
        let opened = needed(tablebase, "tablebase")?.write(None);
        let directory = path_of(needed(directory, "directory")?)?;
        let rules = read_rules(&rules.unwrap_or_default().to_string_lossy())
            .map_err(|cause| Failure::of(TrilhaStatus::TrilhaInvalidRules, cause))?;
        let tables = Tablebase::open(directory, rules)?;
        check_is_solved(&tables)?;
        *opened = Some(Box::new(TrilhaTablebase(tables)));
        Ok(())
    })
}

/// Closes a tablebase, which no thread may use any longer. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_close(tablebase: Option<Box<TrilhaTablebase>>) {
    drop(tablebase);
}

/// The value of a position: the fastest look-up.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_value(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    value: Option<&mut MaybeUninit<TrilhaValue>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    reporting(error, || {
        let tables = &needed(tablebase, "tablebase")?.0;
        needed(position, "position")?.ask(tables.rules(), |position| {
            needed(value, "value")?.write(tables.value(position)?.into());
            Ok(())
        })
    })
}

/// The value of a position, with its distances.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_probe(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    verdict: Option<&mut MaybeUninit<TrilhaVerdict>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    reporting(error, || {
        let tables = &needed(tablebase, "tablebase")?.0;
        needed(position, "position")?.ask(tables.rules(), |position| {
            needed(verdict, "verdict")?.write(tables.probe(position)?.into());
            Ok(())
        })
    })
}

/// Writes every legal move to `moves`, in no stated order, and their number to `*count`. A finished
/// game has none.
///
/// A `capacity` of TRILHA_MAX_MOVES is always enough. After TRILHA_TOO_MANY_MOVES, `*count` is the
/// capacity that is needed, and after any other failure 0.
///
/// # Safety
///
/// `moves` must be NULL, or have room for `capacity` moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trilha_move_values(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    moves: *mut TrilhaMove,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    reporting(error, || {
        let count = needed(count, "count")?.write(0);
        let tables = &needed(tablebase, "tablebase")?.0;
        let position = needed(position, "position")?.ask(tables.rules(), |position| Ok(*position))?;
        let room = if moves.is_null() { 0 } else { capacity };
        let mut found = 0;
        for valued in tables.move_values(&position) {
            let (played, value) = valued?;
            if found < room {
                // SAFETY: the caller promises room for `capacity` moves, and this is one of them.
                unsafe { moves.add(found).write(TrilhaMove::new(played, value)) };
            }
            found += 1;
        }
        *count = found;
        if found > room {
            let reason = format_args!("there are {found} moves, and room for {room}");
            return Err(Failure::new(TrilhaStatus::TrilhaTooManyMoves, "too-many-moves", reason));
        }
        Ok(())
    })
}

/// # Safety
///
/// `text` must be NULL, or end in a zero byte and stay unchanged for `'a`.
unsafe fn string_at<'a>(text: *const c_char) -> Option<&'a CStr> {
    // SAFETY: it is not NULL, and the caller promises the rest.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

#[cfg(unix)]
fn path_of(text: &CStr) -> Result<&Path, Failure> {
    use std::os::unix::ffi::OsStrExt;
    Ok(Path::new(std::ffi::OsStr::from_bytes(text.to_bytes())))
}

#[cfg(not(unix))]
fn path_of(text: &CStr) -> Result<&Path, Failure> {
    text.to_str()
        .map(Path::new)
        .map_err(|_| Failure::new(TrilhaStatus::TrilhaInvalidArgument, "not-utf8", "directory is not UTF-8"))
}

fn read_rules(text: &str) -> Result<Rules, Error> {
    let mut words = text.split_whitespace().peekable();
    let preset = words.next_if(|word| !word.contains('='));
    let mut rules = preset.map_or(Ok(Rules::default()), Rules::preset)?;
    for word in words {
        // A switch needs no value, as on the command line.
        let (name, value) = word.split_once('=').unwrap_or((word, "true"));
        rules = rules.with_option(name, value)?;
    }
    Ok(rules)
}

/// Asks for the table of three against three, which every solve makes. A wrong directory is then
/// found at once, not in the middle of a search.
fn check_is_solved(tables: &Tablebase) -> Result<(), Error> {
    let three_each = Position::from_masks(tables.rules(), [0b00_1011, 0b11_0100], Colour::White, [0, 0])?;
    tables.value(&three_each).map(drop)
}
