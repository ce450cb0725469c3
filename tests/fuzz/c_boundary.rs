//! The C functions, with any numbers for a position, any text for the rules, and any pointers NULL.

#![no_main]

mod common;

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use trilha_c::*;

static DIRECTORY: LazyLock<CString> =
    LazyLock::new(|| CString::new(common::solved_endgame().into_os_string().into_encoded_bytes()).unwrap());

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&DIRECTORY); }, |bytes: &[u8]| {
    let Some((numbers, rules)) = bytes.split_first_chunk::<15>() else { return };
    let Ok(rules) = CString::new(rules) else { return };
    let [.., capacity, nulls] = *numbers;
    let is_given = |argument: u8| nulls >> argument & 1 == 0;

    let opened = open(&rules);
    let tables = opened.as_deref();
    let position = position_of(numbers);
    let position = is_given(0).then_some(&position);

    checked(|error| trilha_value(tables, position, is_given(1).then_some(&mut MaybeUninit::uninit()), error));
    checked(|error| trilha_probe(tables, position, is_given(2).then_some(&mut MaybeUninit::uninit()), error));

    // Exactly as large as it is said to be, so that the sanitizer sees a write past its end.
    let mut room = Box::<[TrilhaMove]>::new_uninit_slice(capacity.into());
    let moves = if is_given(3) { room.as_mut_ptr().cast() } else { std::ptr::null_mut() };
    let mut count = MaybeUninit::new(0);
    // SAFETY: `moves` is NULL, or has room for `capacity` moves.
    checked(|error| unsafe {
        trilha_move_values(tables, position, moves, capacity.into(), is_given(4).then_some(&mut count), error)
    });
    // SAFETY: it began as a number, and only numbers are written to it.
    assert!(unsafe { count.assume_init() } <= TRILHA_MAX_MOVES);
    trilha_close(opened);
});

fn open(rules: &CStr) -> Option<Box<TrilhaTablebase>> {
    let mut opened = MaybeUninit::new(None);
    // SAFETY: both are strings that outlive the call.
    checked(|error| unsafe { trilha_open(DIRECTORY.as_ptr(), rules.as_ptr(), Some(&mut opened), error) });
    // SAFETY: it began as `None`, and only a whole value is written to it.
    unsafe { opened.assume_init() }
}

fn position_of(numbers: &[u8; 15]) -> TrilhaPosition {
    let word = |start: usize| u32::from_le_bytes(*numbers[start..].first_chunk().unwrap());
    TrilhaPosition {
        white: word(0),
        black: word(4),
        white_in_hand: numbers[8],
        black_in_hand: numbers[9],
        turn: numbers[10],
        clock: u16::from_le_bytes([numbers[11], numbers[12]]),
    }
}

/// A call may fail, but not by a panic, and its message must be UTF-8 that ends within the buffer.
fn checked(call: impl FnOnce(Option<&mut MaybeUninit<TrilhaError>>) -> TrilhaStatus) {
    let mut error = MaybeUninit::new(TrilhaError { message: [1; _], code: [1; _] });
    let status = call(Some(&mut error));
    assert!(!matches!(status, TrilhaStatus::TrilhaInternalError));
    if !matches!(status, TrilhaStatus::TrilhaOk) {
        // SAFETY: every byte was given a value above.
        let message = unsafe { error.assume_init() }.message.map(|byte| byte as u8);
        assert!(!CStr::from_bytes_until_nul(&message).unwrap().to_str().unwrap().is_empty());
    }
}
