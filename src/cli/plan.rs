//! `trilha plan`.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::Options;
use super::memory::human_memory;
use super::solve::Extent;
use crate::game::Table;
use crate::solve::{PlannedJob, critical_path, plan};

/// List the jobs of a solve and their dependencies, for running on many machines
#[derive(clap::Args)]
#[command(after_help = "Example:
  trilha plan --rules twelve --json")]
pub struct Arguments {
    #[command(flatten)]
    extent: Extent,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let solver = arguments.extent.solver(options)?;
    let request = solver.request();
    let jobs = plan(request)?;
    let path = critical_path(&jobs);
    let (total, longest): (f64, f64) =
        (jobs.iter().map(|job| job.seconds).sum(), path.iter().map(|job| job.seconds).sum());
    let names = |tables: &[Table]| tables.iter().map(Table::to_string).collect::<Vec<_>>();
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        let describe = |job: &PlannedJob| {
            json!({
                "name": job.name.to_string(), "tables": names(&job.tables), "dependencies": names(&job.dependencies),
                "memory": job.memory, "disk": job.disk, "seconds": job.seconds, "done": job.done,
            })
        };
        let report = json!({
            "rules": request.rules.to_string(), "jobs": jobs.iter().map(describe).collect::<Vec<_>>(), "total_seconds": total,
            "critical_path": {"jobs": path.iter().map(|job| job.name.to_string()).collect::<Vec<_>>(), "seconds": longest},
        });
        writeln!(out, "{report}")?;
    } else {
        writeln!(out, "{:<12} {:>9} {:>7}  {:<5} needs", "job", "memory", "CPU s", "done")?;
        for job in &jobs {
            let (done, needs) = (if job.done { "yes" } else { "no" }, names(&job.dependencies).join(" "));
            writeln!(
                out,
                "{}",
                format!(
                    "{:<12} {:>9} {:>7.2}  {done:<5} {needs}",
                    job.name,
                    human_memory(job.memory),
                    job.seconds
                )
                .trim_end()
            )?;
        }
        writeln!(
            out,
            "{} jobs, about {total:.1} CPU s; the critical path has {} jobs and {longest:.1} CPU s.",
            jobs.len(),
            path.len()
        )?;
    }
    Ok(out.flush()?)
}
