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

use trilha::{Colour, Error, Move, Position, Rules, Tablebase, Value};

use failure::{Failure, needed, reporting};
pub use failure::{TrilhaError, TrilhaStatus};
pub use position::*;

/// The tables of one set of rules.
pub struct TrilhaTablebase {
    tables: Tablebase,
    has_return_ban: bool,
    has_multiple_removals: bool,
}

impl TrilhaTablebase {
    fn new(tables: Tablebase) -> TrilhaTablebase {
        let has = |name| tables.rules().option(name) != Rules::default().option(name);
        TrilhaTablebase {
            has_return_ban: has("return-ban"),
            has_multiple_removals: has("multiple-removals"),
            tables,
        }
    }

    /// Puts a question about a position. A caller that knows nothing of the rules' ban gets no answer.
    #[inline]
    fn ask<T>(
        &self,
        position: Option<&TrilhaPosition>,
        bans: Option<&TrilhaBans>,
        question: impl FnOnce(&Tablebase, &Position) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        if self.has_return_ban && bans.is_none() {
            let reason = "these rules have a return ban, so a position needs its TrilhaBans";
            return Err(Failure::new(TrilhaStatus::TrilhaInvalidRules, "bans-needed", reason));
        }
        needed(position, "position")?
            .ask(self.tables.rules(), bans, |position| question(&self.tables, position))
    }
}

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
        *opened = Some(Box::new(TrilhaTablebase::new(tables)));
        Ok(())
    })
}

/// Closes a tablebase, which no thread may use any longer. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_close(tablebase: Option<Box<TrilhaTablebase>>) {
    drop(tablebase);
}

/// The value of a position: the fastest look-up. It refuses rules with a return ban.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_value(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    value: Option<&mut MaybeUninit<TrilhaValue>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    trilha_value_with_bans(tablebase, position, None, value, error)
}

/// As trilha_value, under any rules. `bans` may be NULL if they have no return ban.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_value_with_bans(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    bans: Option<&TrilhaBans>,
    value: Option<&mut MaybeUninit<TrilhaValue>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    reporting(error, || {
        needed(tablebase, "tablebase")?.ask(position, bans, |tables, position| {
            needed(value, "value")?.write(tables.value(position)?.into());
            Ok(())
        })
    })
}

/// The value of a position, with its distances. It refuses rules with a return ban.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_probe(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    verdict: Option<&mut MaybeUninit<TrilhaVerdict>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    trilha_probe_with_bans(tablebase, position, None, verdict, error)
}

/// As trilha_probe, under any rules. `bans` may be NULL if they have no return ban.
#[unsafe(no_mangle)]
pub extern "C" fn trilha_probe_with_bans(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    bans: Option<&TrilhaBans>,
    verdict: Option<&mut MaybeUninit<TrilhaVerdict>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    reporting(error, || {
        needed(tablebase, "tablebase")?.ask(position, bans, |tables, position| {
            needed(verdict, "verdict")?.write(tables.probe(position)?.into());
            Ok(())
        })
    })
}

/// Writes every legal move to `moves`, in no stated order, and their number to `*count`. A finished
/// game has none. It refuses rules with a return ban or multiple-removals.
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
        let tablebase = needed(tablebase, "tablebase")?;
        if tablebase.has_multiple_removals {
            let reason = "a TrilhaMove has no room for multiple-removals; call trilha_turn_values";
            return Err(Failure::new(TrilhaStatus::TrilhaInvalidRules, "turns-needed", reason));
        }
        tablebase.ask(position, None, |tables, position| {
            // SAFETY: the caller promises NULL, or room for `capacity` moves.
            unsafe { write_moves(tables, position, TrilhaMove::new, moves, capacity, count) }
        })
    })
}

/// As trilha_move_values, under any rules. `bans` may be NULL if they have no return ban. With
/// multiple-removals there may be more turns than TRILHA_MAX_MOVES.
///
/// # Safety
///
/// `turns` must be NULL, or have room for `capacity` turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trilha_turn_values(
    tablebase: Option<&TrilhaTablebase>,
    position: Option<&TrilhaPosition>,
    bans: Option<&TrilhaBans>,
    turns: *mut TrilhaTurn,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<TrilhaError>>,
) -> TrilhaStatus {
    reporting(error, || {
        let count = needed(count, "count")?.write(0);
        needed(tablebase, "tablebase")?.ask(position, bans, |tables, position| {
            // SAFETY: the caller promises NULL, or room for `capacity` turns.
            unsafe { write_moves(tables, position, TrilhaTurn::new, turns, capacity, count) }
        })
    })
}

/// # Safety
///
/// `moves` must be NULL, or have room for `capacity` moves.
unsafe fn write_moves<T>(
    tables: &Tablebase,
    position: &Position,
    for_c: impl Fn(Move, Value) -> T,
    moves: *mut T,
    capacity: usize,
    count: &mut usize,
) -> Result<(), Failure> {
    let room = if moves.is_null() { 0 } else { capacity };
    let mut found = 0;
    for valued in tables.move_values(position) {
        let (played, value) = valued?;
        if found < room {
            // SAFETY: the caller promises room for `capacity` moves, and this is one of them.
            unsafe { moves.add(found).write(for_c(played, value)) };
        }
        found += 1;
    }
    *count = found;
    if found > room {
        let reason = format_args!("there are {found} moves, and room for {room}");
        return Err(Failure::new(TrilhaStatus::TrilhaTooManyMoves, "too-many-moves", reason));
    }
    Ok(())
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
    let rules = preset.map_or(Ok(Rules::default()), Rules::preset)?;
    // A switch needs no value, as on the command line.
    Ok(rules.with_options(words.map(|word| word.split_once('=').unwrap_or((word, "true"))))?)
}

/// Asks for the table of three against three, which every solve makes. A wrong directory is then
/// found at once, not in the middle of a search.
fn check_is_solved(tables: &Tablebase) -> Result<(), Error> {
    let three_each = Position::from_masks(tables.rules(), [0b00_1011, 0b11_0100], Colour::White, [0, 0])?;
    tables.value(&three_each).map(drop)
}
