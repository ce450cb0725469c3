//! Where rows come from: every selected one, or a sample.

mod deal;
mod neighbourhood;
mod numbering;
mod played;
mod player;
mod sample;
mod shuffle;
mod source;

pub use numbering::opponent_placings;
pub use sample::Shuffled;
pub use source::{OnRows, RowSource};

use super::progress::{ExportStage, OnProgress};
use super::selection::SampleOrigin;
use crate::error::Result;
use deal::{Stratum, deal};
use played::PlayedSupply;
use sample::{Narrowed, UniformSupply};

/// Hands over the rows that a source's selection asks for.
pub fn produce(source: RowSource, on_progress: OnProgress, receive: OnRows) -> Result<()> {
    let Some(sample) = source.selection.sample else {
        return source.scan(ExportStage::Exporting, on_progress, receive);
    };
    let wanted = sample.rows.min(source.population());
    let strata = if sample.balanced { Stratum::each_of(source.selection) } else { vec![Stratum::WHOLE] };
    match sample.origin {
        SampleOrigin::Uniform => {
            let narrowed = strata.iter().map(|&stratum| Narrowed::new(source, stratum));
            let narrowed = narrowed.collect::<Result<Vec<_>>>()?;
            let mut supply = UniformSupply::new(source, &narrowed, sample.seed);
            deal(&mut supply, strata.len(), wanted, source.stop, on_progress, receive)
        }
        SampleOrigin::Played => {
            let mut supply = PlayedSupply::new(source, &strata, sample.seed);
            deal(&mut supply, strata.len(), wanted, source.stop, on_progress, receive)
        }
    }
}
