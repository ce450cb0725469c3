//! Packs the choices that were made in a table into its section.

use crate::error::Result;
use crate::kernels::Kernel;
use crate::parallel;
use crate::stop::Stop;
use crate::strategy::arrangement::Arrangement;
use crate::strategy::order::{GRADES, Weights};
use crate::strategy::ribbon::{Question, Ribbon};
use crate::strategy::section::{CLOSED, Section, Sieve};

/// A position with the grade of its first move, and the rank of the move that we make. A table can
/// have hundreds of millions, so the three share a word.
///
/// ```text
/// bits 56..64   48..56   0..48
///      rank     grade    position
/// ```
#[derive(Clone, Copy)]
pub struct Decision(u64);

impl Decision {
    pub fn new(position: Arrangement, grade: u8, rank: u8) -> Decision {
        Decision(u64::from(rank) << 56 | u64::from(grade) << 48 | position.number())
    }

    #[inline(always)]
    fn position(self) -> Arrangement {
        Arrangement::unpacked(self.0)
    }

    #[inline(always)]
    fn grade(self) -> u8 {
        (self.0 >> 48) as u8
    }

    fn rank(self) -> u8 {
        (self.0 >> 56) as u8
    }
}

/// The section that gives every one of the `decisions` back, whatever their order.
pub fn section(
    kernel: Kernel,
    weights: Weights,
    decisions: &[Vec<Decision>],
    stop: &Stop,
) -> Result<Section> {
    let sieve = sieve(decisions);
    let passing = parallel::try_map(decisions, |batch| {
        stop.check()?;
        let graded = |index: usize| (batch[index].position(), batch[index].grade());
        let indices = sieve.passing(kernel, batch.len(), graded);
        Result::<Vec<Decision>>::Ok(indices.into_iter().map(|index| batch[index]).collect())
    })?;
    let spell_rank = |decision: Decision| {
        let rank = decision.rank();
        (0..=rank).map(move |number| (Question::new(decision.position(), number), number < rank))
    };
    let ranks = Ribbon::new(passing.into_iter().flatten().flat_map(spell_rank).collect());
    Ok(Section { weights, sieve, ranks })
}

fn sieve(decisions: &[Vec<Decision>]) -> Sieve {
    let mut departures = Vec::new();
    let mut departing = [0; GRADES];
    let mut others = [0; GRADES];
    for &decision in decisions.iter().flatten() {
        if decision.rank() == 0 {
            others[usize::from(decision.grade())] += 1;
        } else {
            departing[usize::from(decision.grade())] += 1;
            departures.push(decision);
        }
    }
    let depths = std::array::from_fn(|grade| best_depth(departing[grade], others[grade]));
    let let_through = |decision: Decision| {
        let depth = depths[usize::from(decision.grade())];
        (0..depth).map(move |number| (Question::new(decision.position(), number), true))
    };
    Sieve { depths, ribbon: Ribbon::new(departures.into_iter().flat_map(let_through).collect()) }
}

/// Each question costs a bit for every departure. It stops half of the other positions, each of which
/// would cost a bit among the ranks.
fn best_depth(departures: u64, others: u64) -> u8 {
    let bits = |depth: &u8| departures * u64::from(*depth) + (others >> depth);
    (0..32).min_by_key(bits).filter(|_| departures > 0).unwrap_or(CLOSED)
}
