//! A job as a few *tasks*, each of which reads some *items* in memory and makes others.
//!
//! ```text
//! an input --Remove--> Removals --.                .-- with no cycle --.
//!                                  >-- Seed ------<                     >--> Solved --Pack--> Packed --Write--> disk
//! an input -----------------------'                `-> Seeded -Iterate-'
//! ```
//!
//! A table whose exits start bans is seeded from its inputs directly, and reads files too.
//!
//! Nothing else passes between tasks. So the memory in use is the sum of the items that are still to be
//! read and of the running tasks' own, and any tasks whose items are there can run at once.

use std::collections::BTreeSet;

use super::jobs::{Job, Round, RoundOfJobs, inputs_of};
use super::passes::starts_bans;
use crate::game::{Rules, StepKind, Table};
use crate::storage::Stream;

/// The files that a solve has to write. It may solve other tables on the way, whose files are there.
pub type WantedFiles = BTreeSet<(Table, Stream)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub rules: Rules,
    pub round: Round,
    pub table: Table,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// What the table's mills by one kind of step lead to, with the best pieces removed.
    Removals { step: StepKind, count: u8 },
    /// A cyclic table with only its exits followed.
    Seeded,
    /// Its values, or its scores.
    Solved,
    /// The longest DTZ of a cyclic table, and the deep wins if they are to be stored.
    Distances { with_deep_wins: bool },
    /// Its files, coded.
    Packed,
    /// A derived table in temporary files.
    Spilled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    /// From the table's files, or from the temporary ones if it reads those.
    Load,
    Spill,
    Remove {
        count: u8,
    },
    Seed,
    /// The plies of the table and its pair.
    Iterate {
        with_deep_wins: bool,
    },
    Pack,
    /// The files of the table and its pair.
    Write,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub kind: TaskKind,
    /// The solved table that the task works towards, or on.
    pub subject: Item,
    pub reads: Vec<Item>,
    pub makes: Vec<Item>,
}

impl Task {
    pub fn solves_its_job(&self) -> bool {
        self.kind != TaskKind::Load && self.makes.contains(&self.subject)
    }
}

impl Item {
    pub fn with_form(self, form: Form) -> Item {
        Item { form, ..self }
    }

    fn of_table(self, table: Table) -> Item {
        Item { table, ..self }
    }

    pub fn job(self) -> Job {
        Job::making(self.rules, self.table)
    }

    pub fn is_cyclic(self) -> bool {
        self.table.is_cyclic(self.rules)
    }

    pub fn starts_bans(self) -> bool {
        starts_bans(self.rules, self.table)
    }

    /// The files that are packed from a solved table.
    pub fn streams(self) -> &'static [Stream] {
        match (self.round, self.is_cyclic()) {
            (Round::Values, true) => &[Stream::Dtz, Stream::Values],
            (Round::Values, false) => &[Stream::Values],
            (Round::Scores, true) => &[Stream::Dtm],
            (Round::Scores, false) => &[Stream::Dtm, Stream::Values],
        }
    }
}

/// The tasks of some jobs, as if memory had no end: nothing is loaded or spilled yet.
pub fn tasks_of(rounds: &[RoundOfJobs], wanted: &WantedFiles) -> Vec<Task> {
    let mut tasks = Vec::new();
    for RoundOfJobs { round, jobs } in rounds {
        for job in jobs {
            let solved = |table| Item { rules: job.rules, round: *round, table, form: Form::Solved };
            let sides: Vec<Item> = job.tables().into_iter().map(solved).collect();
            let with_deep_wins = sides.iter().any(|side| wanted.contains(&(side.table, Stream::Dtz)));
            for &side in &sides {
                add_seeding(side, &mut tasks);
            }
            if job.is_cyclic() {
                tasks.push(iteration(&sides, with_deep_wins));
            }
            let is_wanted =
                |side: &Item| side.streams().iter().any(|&stream| wanted.contains(&(side.table, stream)));
            let stored: Vec<Item> = sides.into_iter().filter(is_wanted).collect();
            add_storing(&stored, with_deep_wins, &mut tasks);
        }
    }
    tasks
}

fn add_seeding(subject: Item, tasks: &mut Vec<Task>) {
    let reads = if subject.starts_bans() {
        inputs_of(subject.rules, subject.table).into_iter().map(|table| subject.of_table(table)).collect()
    } else {
        add_removals(subject, tasks)
    };
    let made = if subject.is_cyclic() { subject.with_form(Form::Seeded) } else { subject };
    tasks.push(Task { kind: TaskKind::Seed, subject, reads, makes: vec![made] });
}

/// Gives what each exit leads to.
fn add_removals(subject: Item, tasks: &mut Vec<Task>) -> Vec<Item> {
    let mut outcomes = Vec::new();
    for edge in subject.table.exits(subject.rules) {
        let Some(input) = edge.leads_to.map(|table| subject.of_table(table)) else { continue };
        if edge.removes() {
            let count = edge.removals;
            let removals = subject.with_form(Form::Removals { step: edge.step, count });
            tasks.push(Task {
                kind: TaskKind::Remove { count },
                subject,
                reads: vec![input],
                makes: vec![removals],
            });
            outcomes.push(removals);
        } else {
            outcomes.push(input);
        }
    }
    outcomes
}

fn iteration(sides: &[Item], with_deep_wins: bool) -> Task {
    let mut reads: Vec<Item> = sides.iter().map(|side| side.with_form(Form::Seeded)).collect();
    let mut makes = sides.to_vec();
    for &side in sides {
        match side.round {
            Round::Values => makes.push(side.with_form(Form::Distances { with_deep_wins })),
            Round::Scores => reads.push(Item { round: Round::Values, ..side }),
        }
    }
    Task { kind: TaskKind::Iterate { with_deep_wins }, subject: sides[0], reads, makes }
}

fn add_storing(sides: &[Item], with_deep_wins: bool, tasks: &mut Vec<Task>) {
    let packed = |side: &Item| side.with_form(Form::Packed);
    for &subject in sides {
        let mut reads = vec![subject];
        if subject.round == Round::Values && subject.is_cyclic() {
            reads.push(subject.with_form(Form::Distances { with_deep_wins }));
        }
        tasks.push(Task { kind: TaskKind::Pack, subject, reads, makes: vec![packed(&subject)] });
    }
    if let Some(&subject) = sides.first() {
        let reads = sides.iter().map(packed).collect();
        tasks.push(Task { kind: TaskKind::Write, subject, reads, makes: Vec::new() });
    }
}
