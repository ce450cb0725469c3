//! Doing one task, by the passes or by storage.

use std::collections::HashMap;
use std::sync::Arc;

use super::jobs::Round;
use super::passes::{Distances, Results, Seeded, Seeds, Workspace, exits_under_ban, mate_too_long};
use super::tasks::{Item, Task, TaskKind, WantedFiles};
use crate::error::Result;
use crate::storage::{Packed, Spilled, Store, Stream, TableFile, dtm, dtz, values};
use crate::tiles::{Layout, Plane, Values, score};

/// What an [`Item`] holds.
pub enum ItemContents {
    Values(Values),
    Scores(Plane),
    Seeded(Seeded),
    Distances(Distances),
    Packed(Vec<(Stream, Packed)>),
    Spilled(HashMap<Stream, Spilled>),
}

/// Takes one kind of [`ItemContents`] apart. A task's items say which kind each is.
macro_rules! as_kind {
    ($kind:ident, $contents:expr) => {
        match $contents {
            ItemContents::$kind(inner) => inner,
            _ => unreachable!("the item has another form"),
        }
    };
}

pub struct Performer<'a> {
    pub workspace: Workspace,
    pub store: &'a Store,
    pub wanted: &'a WantedFiles,
}

impl Performer<'_> {
    /// From the contents of the items that a task reads, those of the items that it makes:
    ///
    /// ```text
    ///           reads                                          makes
    /// Load      nothing, or the spilled table                  the solved table
    /// Spill     the solved table                               the spilled table
    /// Remove    the table that a mill leads to                 its best removals
    /// Seed      what each exit leads to                        the seeded table, or with no cycle the solved one
    /// Iterate   the seeded sides; for scores, their values     the solved sides; for values, their distances
    /// Pack      the solved table, and its distances if any     its files
    /// Write     the files of each side                         nothing
    /// ```
    pub fn perform(&self, task: &Task, reads: Vec<Arc<ItemContents>>) -> Result<Vec<ItemContents>> {
        let subject = task.subject;
        let made = match task.kind {
            TaskKind::Iterate { with_deep_wins } => return self.iterate(subject, with_deep_wins, reads),
            TaskKind::Write => return self.write(&task.reads, &reads).map(|()| Vec::new()),
            TaskKind::Load => self.load(subject, reads.first().map(|files| as_kind!(Spilled, &**files)))?,
            TaskKind::Spill => self.spill(subject, &reads[0])?,
            TaskKind::Remove { count } => match &*reads[0] {
                ItemContents::Values(after) => {
                    ItemContents::Values(self.workspace.best_removals(after, count)?)
                }
                after => ItemContents::Scores(self.workspace.best_removals(as_kind!(Scores, after), count)?),
            },
            TaskKind::Seed => self.seed(task, &reads)?,
            TaskKind::Pack => {
                let mut files = match &*reads[0] {
                    ItemContents::Values(values) => {
                        self.pack_values(subject, values, reads.get(1).map(Arc::as_ref))
                    }
                    scores => self.pack_scores(subject, as_kind!(Scores, scores))?,
                };
                files.retain(|(stream, _)| self.wants(subject, *stream));
                ItemContents::Packed(files)
            }
        };
        Ok(vec![made])
    }

    fn load(&self, subject: Item, spilled: Option<&HashMap<Stream, Spilled>>) -> Result<ItemContents> {
        let Workspace { kernel, pool, stop, .. } = &self.workspace;
        stop.check()?;
        let open = |stream: Stream| -> Result<TableFile> {
            spilled.map_or_else(|| self.store.require(subject.table, stream), |files| files[&stream].open())
        };
        let of_values = open(Stream::Values)?;
        Ok(match subject.round {
            Round::Values => ItemContents::Values(values::load(*kernel, pool, &of_values)?),
            Round::Scores => ItemContents::Scores(dtm::load(*kernel, pool, &open(Stream::Dtm)?, &of_values)?),
        })
    }

    fn spill(&self, subject: Item, solved: &ItemContents) -> Result<ItemContents> {
        let kernel = self.workspace.kernel;
        let streams = match solved {
            ItemContents::Values(values) => vec![(Stream::Values, values::pack(kernel, values, true))],
            scores => {
                let scores = as_kind!(Scores, scores);
                let values = values::pack_scores(kernel, scores, true);
                vec![
                    (Stream::Dtm, dtm::pack(kernel, scores, values.summary(), true)),
                    (Stream::Values, values),
                ]
            }
        };
        let spill = |(stream, packed)| Ok((stream, self.store.spill(subject.table, stream, &packed)?));
        Ok(ItemContents::Spilled(streams.into_iter().map(spill).collect::<Result<_>>()?))
    }

    fn seed(&self, task: &Task, inputs: &[Arc<ItemContents>]) -> Result<ItemContents> {
        let Performer { workspace, .. } = self;
        let subject = task.subject;
        let table = subject.table;
        if subject.round == Round::Scores {
            let inputs: Vec<&Plane> = inputs.iter().map(|input| as_kind!(Scores, &**input)).collect();
            return Ok(ItemContents::Scores(if subject.starts_bans() {
                self.exits_under_ban(task, inputs)?
            } else {
                workspace.by_best_exits(&workspace.exits(table, &inputs))?
            }));
        }
        let inputs: Vec<&Values> = inputs.iter().map(|input| as_kind!(Values, &**input)).collect();
        let seeded = if subject.starts_bans() {
            workspace.seed_values(table, &Seeds::Known(&self.exits_under_ban(task, inputs)?))?
        } else {
            workspace.seed_values(table, &Seeds::Exits(workspace.exits(table, &inputs)))?
        };
        Ok(if subject.is_cyclic() {
            ItemContents::Seeded(seeded)
        } else {
            ItemContents::Values(seeded.into_values())
        })
    }

    fn exits_under_ban<T: Results>(&self, task: &Task, inputs: Vec<&T>) -> Result<T> {
        let solved: Vec<_> = task.reads.iter().map(|item| item.table).zip(inputs).collect();
        exits_under_ban(&self.workspace, self.store, task.subject.table, &solved)
    }

    fn iterate(
        &self,
        subject: Item,
        with_deep_wins: bool,
        mut reads: Vec<Arc<ItemContents>>,
    ) -> Result<Vec<ItemContents>> {
        // As `tasks::iteration` lists them: each side's seeded table and then, for scores, each side's values.
        let known_values = reads.split_off(subject.job().tables().len());
        let seeded =
            reads.into_iter().map(|side| Arc::into_inner(side).expect("no other task reads a seeded table"));
        if subject.round == Round::Scores {
            let exits = seeded.map(|side| as_kind!(Scores, side)).collect();
            let values: Vec<&Values> = known_values.iter().map(|side| as_kind!(Values, &**side)).collect();
            let scores = self.workspace.scores_of_cycle(subject.table, exits, &values)?;
            return Ok(scores.into_iter().map(ItemContents::Scores).collect());
        }
        let sides = seeded.map(|side| as_kind!(Seeded, side)).collect();
        let solved = self.workspace.values_of_cycle(sides, with_deep_wins, &mut |_, _| ())?;
        let (values, distances): (Vec<_>, Vec<_>) = solved.into_iter().unzip();
        Ok(values
            .into_iter()
            .map(ItemContents::Values)
            .chain(distances.into_iter().map(ItemContents::Distances))
            .collect())
    }

    fn pack_values(
        &self,
        subject: Item,
        values: &Values,
        distances: Option<&ItemContents>,
    ) -> Vec<(Stream, Packed)> {
        let kernel = self.workspace.kernel;
        let mut packed = values::pack(kernel, values, Store::keeps(subject.rules, subject.table));
        let mut files = Vec::new();
        if let Some(distances) = distances.map(|distances| as_kind!(Distances, distances)) {
            packed.stats.longest_win = distances.longest_win;
            packed.stats.longest_loss = distances.longest_loss;
            if self.wants(subject, Stream::Dtz) {
                let layout = Layout::of(subject.table);
                files.push((Stream::Dtz, dtz::pack(kernel, layout, &distances.deep_wins, packed.summary())));
            }
        }
        files.push((Stream::Values, packed));
        files
    }

    fn pack_scores(&self, subject: Item, scores: &Plane) -> Result<Vec<(Stream, Packed)>> {
        let kernel = self.workspace.kernel;
        let keep = Store::keeps(subject.rules, subject.table);
        let makes_values = !subject.is_cyclic() && self.wants(subject, Stream::Values);
        let values = makes_values.then(|| values::pack_scores(kernel, scores, keep));
        let summary = match &values {
            Some(values) => values.summary(),
            None => self.store.require(subject.table, Stream::Values)?.summary(),
        };
        let packed = dtm::pack(kernel, scores, summary, keep);
        if packed.stats.longest_win.is_some_and(|longest| longest.plies >= score::MOST_PLIES) {
            return Err(mate_too_long(subject.table));
        }
        Ok([(Stream::Dtm, packed)].into_iter().chain(values.map(|values| (Stream::Values, values))).collect())
    }

    fn write(&self, sides: &[Item], packed: &[Arc<ItemContents>]) -> Result<()> {
        let mut files = Vec::new();
        for (side, packed) in sides.iter().zip(packed) {
            files
                .extend(as_kind!(Packed, &**packed).iter().map(|(stream, file)| (side.table, *stream, file)));
        }
        // Values come last, so that whoever finds them finds the distances too. A DTZ takes those of both sides.
        files.sort_by_key(|&(_, stream, _)| stream == Stream::Values);
        files.into_iter().try_for_each(|(table, stream, file)| self.store.write(table, stream, file))
    }

    fn wants(&self, subject: Item, stream: Stream) -> bool {
        self.wanted.contains(&(subject.table, stream))
    }
}
