//! The codecs on made-up contents, which reach cases that no solved table has.

use std::collections::BTreeMap;

use super::bitstream::{BitWriter, bits_at, ones};
use super::{DeepWins, Statistics, Store, Stream, dtm, dtz, is_deep, values};
use crate::game::{Depth, Rules, Table, Value, Verdict};
use crate::kernels::Kernel;
use crate::tiles::{Layout, Place, Plane, Pool, Spot, Strip, UnitList, score};

/// The default rules with changes such as `men=9,7 limit=none`.
pub fn rules_with(changes: &str) -> Rules {
    let changes = changes.split_whitespace().map(|change| change.split_once('=').unwrap());
    Rules::TRILHA.with_options(changes).unwrap()
}

/// Writes a table's files as a solver would that believed in these verdicts, one for each class.
pub fn write_table(
    kernel: Kernel,
    store: &Store,
    (table, depth): (Table, Depth),
    verdicts: &[([u32; 2], Verdict)],
    edit: impl Fn(&mut Statistics),
) {
    let layout = Layout::of(table);
    let mut scores = Plane::unwritten(&Pool::default(), layout, score::BITS).unwrap();
    let mut strips = scores.part();
    strips.fill(Strip::EMPTY);
    let mut deep_wins: BTreeMap<u16, Vec<Vec<Spot>>> = BTreeMap::new();
    for &(pieces, verdict) in verdicts {
        let place @ Place { block, spot } = layout.locate(pieces).first_copy(layout.rings);
        let tiles = Strip::tiles_mut(&mut strips[block.start as usize * score::BITS..]);
        for bit in 0..score::BITS {
            tiles[8 * bit * block.shape.strips() + place.tile()] |=
                u64::from(score_of(verdict) >> bit & 1) << spot.bit();
        }
        if let Some(dtz) = stored_dtz(verdict) {
            let lists = deep_wins.entry(dtz).or_insert_with(|| vec![Vec::new(); layout.blocks.len()]);
            lists[usize::from(block.number)].push(spot);
        }
    }
    for block in &layout.blocks {
        let strips = &mut strips[block.start as usize * score::BITS..];
        kernel.spread_first_copies(
            block,
            &block.all_first_copies(layout.rings),
            &mut strips[..block.shape.strips() * score::BITS],
        );
    }
    let mut packed = values::pack_scores(kernel, &scores, true);
    edit(&mut packed.stats);
    store.write(table, Stream::Values, &packed).unwrap();
    let by_unit = |by_block: &[Vec<Spot>]| {
        layout.units.iter().map(|unit| UnitList::new(unit, &by_block[unit.blocks.clone()])).collect()
    };
    if depth >= Depth::Dtz && table.is_sliding() {
        let deep_wins = deep_wins.iter().map(|(&dtz, by_block)| DeepWins { dtz, by_unit: by_unit(by_block) });
        let of_dtz = dtz::pack(kernel, layout, &Vec::from_iter(deep_wins), packed.summary());
        store.write(table, Stream::Dtz, &of_dtz).unwrap();
    }
    if depth == Depth::Dtm {
        store.write(table, Stream::Dtm, &dtm::pack(kernel, &scores, packed.summary(), true)).unwrap();
    }
}

/// Leaves only the headers of a table's files, as a solve does with large tables.
pub fn make_derived(store: &Store, table: Table) {
    let kernel = Kernel::chosen().unwrap();
    let pool = Pool::default();
    let stored = store.require(table, Stream::Values).unwrap();
    if let Some(mates) = store.open(table, Stream::Dtm).unwrap() {
        let scores = dtm::load(kernel, &pool, &mates, &stored).unwrap();
        store.write(table, Stream::Dtm, &dtm::pack(kernel, &scores, stored.summary(), false)).unwrap();
    }
    let all_values = values::load(kernel, &pool, &stored).unwrap();
    store.write(table, Stream::Values, &values::pack(kernel, &all_values, false)).unwrap();
}

fn score_of(Verdict { value, dtm, .. }: Verdict) -> u16 {
    let plies = dtm.unwrap_or(u16::from(value == Value::Win));
    if value == Value::Draw { score::DRAW } else { score::of_mate_in(plies) }
}

fn stored_dtz(verdict: Verdict) -> Option<u16> {
    verdict.dtz.filter(|&dtz| verdict.value == Value::Win && is_deep(dtz))
}

/// Each block gets a mix of values and a range of distances of its own, up to the longest.
fn made_up_verdicts(layout: &Layout) -> Vec<([u32; 2], Verdict)> {
    let mut random = fastrand::Rng::with_seed(6);
    let verdict = |Place { block, spot }: Place<'_>| {
        let mut style = fastrand::Rng::with_seed(block.number.into());
        let (usual, one_in, bits) = (style.usize(..3), 1 << style.u8(..10), style.u8(..13));
        let value = [Value::Loss, Value::Draw, Value::Win]
            [if random.u32(..one_in) == 0 { random.usize(..3) } else { usual }];
        let plies = random.u16(..1 << bits.min(9)).min(score::MOST_PLIES);
        let dtm = if value == Value::Win { plies | 1 } else { plies & !1 };
        let decided =
            Verdict { dtz: Some(random.u16(1..=1 << bits)), dtm: Some(dtm), ..Verdict::plain(value) };
        (block.pieces(layout.rings, spot), if value == Value::Draw { Verdict::DRAW } else { decided })
    };
    layout.first_places().map(verdict).collect()
}

#[test]
fn every_kernel_writes_the_same_streams_and_reads_back_what_was_written() {
    let table = Table::sliding(3, 3);
    let (layout, pool, mut written) = (Layout::of(table), Pool::default(), Vec::new());
    let verdicts = made_up_verdicts(layout);
    for kernel in Kernel::available() {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::new(directory.path(), Rules::CLASSIC);
        store.prepare().unwrap();
        write_table(kernel, &store, (table, Depth::Dtm), &verdicts, |_| ());
        written.push(Stream::ALL.map(|stream| std::fs::read(store.path(table, stream)).unwrap()));

        let [of_values, of_dtz, of_dtm] = Stream::ALL.map(|stream| store.require(table, stream).unwrap());
        let all_values = values::load(kernel, &pool, &of_values).unwrap();
        let all_scores = dtm::load(kernel, &pool, &of_dtm, &of_values).unwrap();
        for &(pieces, verdict) in &verdicts {
            let (any_copy, value) = (layout.locate(pieces), verdict.value);
            assert_eq!((all_values.get(any_copy), all_scores.get(any_copy)), (value, score_of(verdict)));
            let place = any_copy.first_copy(layout.rings);
            assert_eq!(values::get(&of_values, place).unwrap(), value);
            assert_eq!(dtz::get(&of_dtz, place).unwrap(), stored_dtz(verdict));
            if value != Value::Draw {
                assert_eq!(dtm::get(kernel, &of_dtm, &of_values, place, value).ok(), verdict.dtm);
            }
        }
        assert_eq!(values::decoded_fingerprint(kernel, &of_values).unwrap(), of_values.fingerprint());
        assert_eq!(dtz::decoded_fingerprint(kernel, &of_dtz).unwrap(), of_dtz.fingerprint());
        assert_eq!(dtm::decoded_fingerprint(kernel, &of_dtm, &of_values).unwrap(), of_dtm.fingerprint());
        let Statistics { longest_win, longest_loss, .. } = *of_dtm.stats();
        let longest = [longest_win, longest_loss].map(|longest| longest.unwrap().plies);
        assert_eq!(longest, [score::MOST_PLIES, score::MOST_PLIES - 1]);
    }
    assert!(written.iter().all(|files| *files == written[0]));
}

#[test]
fn bits_come_back_as_written_and_as_zeros_beyond_the_end() {
    let (mut random, mut bytes, mut plain) = (fastrand::Rng::with_seed(7), Vec::new(), Vec::new());
    let mut writer = BitWriter::new(&mut bytes);
    for _ in 0..300 {
        let count = random.u32(..=64);
        let bits = random.u64(..).unbounded_shr(64 - count);
        writer.write(bits, count);
        plain.extend((0..count).map(|bit| bits >> bit & 1));
    }
    writer.finish();
    assert_eq!(bytes.len(), plain.len().div_ceil(8));
    for start in 0..plain.len() + 100 {
        let (rest, count) = (plain.iter().skip(start), random.usize(..=64));
        let expected: u64 = rest.clone().take(count).zip(0..).map(|(bit, place)| bit << place).sum();
        assert_eq!(bits_at(&bytes, start, count as u32), expected);
        assert_eq!(ones(&bytes, start, 7 * count) as u64, rest.take(7 * count).sum::<u64>());
    }
}
