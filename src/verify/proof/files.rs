//! What the files claim: their scores, and what the headers say of those.

use super::Prover;
use super::score::{DTM, Score, VALUES};
use super::scores::Scores;
use super::tile::Tile;
use crate::error::Result;
use crate::game::board::bits;
use crate::game::{Position, Table, Value, Verdict};
use crate::kernels::dispatch;
use crate::storage::{Statistics, Stream, TableFile, dtm, dtz, fingerprint, values};
use crate::tiles::{Block, Rings, Scratch, Spot, Strip};
use crate::verify::wrong::{Halt, Wrong, in_words};

impl Prover<'_> {
    /// The scores of a stored table. A DTZ that its file leaves out is 0.
    pub(super) fn load<const N: usize>(&mut self, table: Table) -> Result<Scores<N>, Halt> {
        let of_values = self.store.require(table, Stream::Values)?;
        let file = self.store.require(table, stream_of::<N>())?;
        file.check_goes_with(&of_values)?;
        let mut scores = self.memory.unwritten(table)?;
        let kernel = self.runner.kernel;
        let blocks = scores.for_each_block(&self.runner, &|block, scores| -> Result<(), Halt> {
            let first = block.all_first_copies(Rings::get());
            // A plane for each word of a score, but with the distance from its lowest bit up.
            let mut planes = Scratch::empty((N + usize::from(N == DTM)) * first.len());
            let (unwon, rest) = planes.split_at_mut(first.len());
            let (lost, distance) = rest.split_at_mut(first.len());
            values::unpack(kernel, &of_values, block, &first, lost, unwon)?;
            match stream_of::<N>() {
                Stream::Values => {}
                Stream::Dtm => dtm::unpack(kernel, &file, &of_values, block, &first, distance)?,
                Stream::Dtz => self.add_deep_wins::<N>(table, &file, block, &first, &mut planes)?,
            }
            let planes = &mut planes[..N * first.len()];
            kernel.spread_first_copies(block, &first, planes);
            for (plane, tiles) in Strip::tiles(planes).chunks(scores.len()).enumerate() {
                let word = if plane < VALUES { plane } else { N + 1 - plane };
                scores.iter_mut().zip(tiles).for_each(|(score, &tile)| score[word] = tile);
            }
            Ok(())
        })?;
        blocks.into_iter().try_for_each(|block| block).map(|()| scores)
    }

    /// Fills in the `planes` of the distance, after the two of the values.
    fn add_deep_wins<const N: usize>(
        &self,
        table: Table,
        file: &TableFile,
        block: &Block,
        first: &[Strip],
        planes: &mut [Strip],
    ) -> Result<(), Halt> {
        let (wins, distances) = dtz::unpack(self.runner.kernel, file, block)?;
        let mut distances = distances.into_iter();
        let (first, planes) = (Strip::tiles(first), Strip::tiles_mut(planes));
        for (tile, (&wins, &first_copies)) in Strip::tiles(&wins).iter().zip(first).enumerate() {
            let values = Score([planes[tile], planes[first.len() + tile]]);
            let mut words = [values.lost(); N];
            // No look-up reads any copy but the first.
            for (lane, dtz) in
                bits(wins).zip(&mut distances).filter(|(lane, _)| first_copies >> lane & 1 == 1)
            {
                if values.won() >> lane & 1 == 0 || !(2..Score::<N>::FARTHEST).contains(&dtz) {
                    let in_row = block.shape.tile(1, 0);
                    let pieces = block.pieces(Rings::get(), Spot::new(tile / in_row, tile % in_row, lane));
                    let position = Some(Position::in_table(self.board.rules, table, pieces));
                    let stored = format!("a win in DTZ {dtz}");
                    let derived = format!("a {}, in a table with no such DTZ", values.verdict(lane).value);
                    return Err(Wrong { table, stream: Stream::Dtz, position, stored, derived }.into());
                }
                for (bit, word) in words[VALUES..].iter_mut().enumerate() {
                    *word |= u64::from(dtz >> bit & 1) << lane;
                }
            }
            (VALUES..N).for_each(|plane| planes[plane * first.len() + tile] = words[plane]);
        }
        Ok(())
    }

    /// Holds the headers of a table to its proved scores.
    pub(super) fn check_headers<const N: usize>(
        &self,
        table: Table,
        scores: &mut Scores<N>,
    ) -> Result<(), Halt> {
        // The longest DTZ is read from the header of the values.
        let own_stream = if N == DTM { Stream::Dtm } else { Stream::Values };
        let kernel = self.runner.kernel;
        let tallies = scores.for_each_block(
            &self.runner,
            &|block, scores| dispatch!(kernel, _simd => tally(block, scores)),
        )?;
        let counts = [0, 1, 2].map(|value| tallies.iter().map(|tally| tally[value]).sum::<u64>() / 64);
        for stream in [Stream::Values, Stream::Dtm].into_iter().filter(|&stream| stream <= own_stream) {
            let file = self.store.require(table, stream)?;
            let wrong =
                |stored, derived| Err(Wrong { table, stream, position: None, stored, derived }.into());
            let Statistics { wins, draws, losses, .. } = *file.stats();
            if counts != [wins, draws, losses] {
                let in_words = |[wins, draws, losses]: [u64; 3]| {
                    format!("{wins} wins, {draws} draws and {losses} losses")
                };
                return wrong(in_words([wins, draws, losses]), in_words(counts));
            }
            // That of a stored table is held to its body by `check_files`.
            if file.is_derived() {
                let derived = self.fingerprint(stream, scores)?;
                if derived != file.fingerprint() {
                    let in_words =
                        |fingerprint: u64| format!("positions with the fingerprint {fingerprint:016x}");
                    return wrong(in_words(file.fingerprint()), in_words(derived));
                }
            }
        }
        if N > VALUES { self.check_longest(table, own_stream, scores) } else { Ok(()) }
    }

    /// The examples must be as long as they say, and none longer: look-ups with a clock rely on that.
    fn check_longest<const N: usize>(
        &self,
        table: Table,
        stream: Stream,
        scores: &mut Scores<N>,
    ) -> Result<(), Halt> {
        let stats = *self.store.require(table, stream)?.stats();
        for (value, longest) in [(Value::Win, stats.longest_win), (Value::Loss, stats.longest_loss)] {
            let plies = longest.map(|longest| longest.plies);
            let longer = scores.update(&self.runner, |tile, score, found: &mut Option<[u32; 2]>| {
                let any = if value == Value::Win { score.won() } else { score.lost() };
                if let Some(lane) = bits(plies.map_or(any, |plies| score.takes_longer(value, plies))).next() {
                    *found = Some(tile.pieces(lane));
                }
                score
            })?;
            let example = longer.into_iter().flatten().next().or(longest.map(|longest| longest.pieces));
            let Some([mover, opponent]) = example else { continue };
            let Verdict { value: found, dtz, dtm } =
                scores.reader().read(Tile { mover, opponent }).verdict(0);
            if (found, dtz.or(dtm)) != (value, plies) {
                let unit = if N == DTM { "DTM" } else { "DTZ" };
                let position = Some(Position::in_table(self.board.rules, table, [mover, opponent]));
                let stored = format!("a longest {value} of {}", in_words(unit, plies));
                let derived = format!("a {found} with {}", in_words(unit, dtz.or(dtm)));
                return Err(Wrong { table, stream, position, stored, derived }.into());
            }
        }
        Ok(())
    }

    fn fingerprint<const N: usize>(&self, stream: Stream, scores: &mut Scores<N>) -> Result<u64> {
        // The words of a score that are the planes of `docs/format.md`, in its order.
        let words: &[usize] = if stream == Stream::Dtm { &[9, 8, 7, 6, 5, 4, 3, 2, 0] } else { &[1, 0] };
        let hashes = scores.for_each_block(&self.runner, &|block, scores| {
            let mut planes = Scratch::unwritten(words.len() * block.shape.strips());
            for (plane, &word) in Strip::tiles_mut(&mut planes).chunks_mut(scores.len()).zip(words) {
                plane.iter_mut().zip(&*scores).for_each(|(tile, score)| *tile = score[word]);
            }
            values::hash(self.runner.kernel, block, &Vec::from_iter(planes.chunks(block.shape.strips())))
        })?;
        Ok(fingerprint(hashes.into_iter()))
    }
}

/// The arrangements that a block has as won, drawn and lost, times 64: the lanes of a tile stand for
/// all the states of its three orbits, in equal shares.
#[inline(always)]
fn tally<const N: usize>(block: &Block, scores: &[[u64; N]]) -> [u64; 3] {
    let rings = Rings::get();
    let ways_round = if block.is_own_mirror() { 1 } else { 2 };
    let mut tally = [0; 3];
    for (row, outer) in rings.orbits_of(block.outer).iter().enumerate() {
        let states = ways_round * u64::from(rings.orbit(block.middle).states * outer.states);
        for (&score, inner) in scores[block.shape.tile(row, 0)..].iter().zip(rings.orbits_of(block.inner)) {
            let score = Score(score);
            for (sum, lanes) in tally.iter_mut().zip([score.won(), score.drawn(), score.lost()]) {
                *sum += states * u64::from(inner.states) * u64::from(lanes.count_ones());
            }
        }
    }
    tally
}

fn stream_of<const N: usize>() -> Stream {
    match N {
        VALUES => Stream::Values,
        DTM => Stream::Dtm,
        _ => Stream::Dtz,
    }
}
