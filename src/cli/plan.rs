//! `trilha plan`.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::Options;
use super::memory::human_memory;
use super::solve::Extent;
use crate::game::{Rules, Table};
use crate::solve::{PlannedJob, critical_path, plan};

/// List the jobs of a solve, for running it on many machines
#[derive(clap::Args)]
#[command(after_help = "Example:
  trilha plan --rules twelve --json")]
pub struct PlanArguments {
    #[command(flatten)]
    extent: Extent,
}

pub fn run(arguments: &PlanArguments, options: &Options) -> anyhow::Result<()> {
    let solver = arguments.extent.solver(options)?;
    let jobs = plan(&solver)?;
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        writeln!(out, "{}", to_json(options.rules(), &jobs))?;
    } else {
        write_text(&mut out, &jobs)?;
    }
    Ok(out.flush()?)
}

fn to_json(rules: Rules, jobs: &[PlannedJob]) -> serde_json::Value {
    let path = critical_path(jobs);
    json!({
        "rules": rules.to_string(),
        "jobs": jobs.iter().map(job_json).collect::<Vec<_>>(),
        "total_seconds": seconds_of(jobs),
        "critical_path": {
            "jobs": path.iter().map(|job| job.name).collect::<Vec<_>>(),
            "seconds": seconds_of(path),
        },
    })
}

fn job_json(job: &PlannedJob) -> serde_json::Value {
    json!({
        "name": job.name,
        "tables": job.tables,
        "dependencies": job.dependencies,
        "memory": job.memory,
        "disk": job.disk,
        "seconds": job.seconds,
        "done": job.done,
    })
}

fn write_text(out: &mut impl Write, jobs: &[PlannedJob]) -> io::Result<()> {
    writeln!(out, "{:<12} {:>9} {:>7}  {:<5} needs", "job", "memory", "CPU s", "done")?;
    for job in jobs {
        let memory = human_memory(job.memory);
        let done = if job.done { "yes" } else { "no" };
        let needs = job.dependencies.iter().map(Table::to_string).collect::<Vec<_>>().join(" ");
        let line = format!("{:<12} {memory:>9} {:>7.2}  {done:<5} {needs}", job.name, job.seconds);
        writeln!(out, "{}", line.trim_end())?;
    }
    let path = critical_path(jobs);
    writeln!(
        out,
        "{} jobs, about {:.1} CPU s; the critical path has {} jobs and {:.1} CPU s.",
        jobs.len(),
        seconds_of(jobs),
        path.len(),
        seconds_of(path.iter().copied()),
    )
}

fn seconds_of<'a>(jobs: impl IntoIterator<Item = &'a PlannedJob>) -> f64 {
    jobs.into_iter().map(|job| job.seconds).sum()
}
