//! `trilha export`.

mod arguments;
mod progress;

use std::io::{self, Write};

use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;

pub use arguments::Arguments;

use super::Options;
use crate::Error;
use crate::export::{Export, Failure, Forecast, Format, Obstacle, Origin, Problem, Request, Rows, Summary};
use progress::Progress;

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let request = arguments.request()?;
    if options.json && request.out.is_none() && !arguments.dry_run {
        let reason = "--json describes an export to --out PATH; for rows as JSON, use --format jsonl";
        return Err(Error::invalid(reason).into());
    }
    let tablebase = options.tablebase()?;
    let export = Export::plan(&tablebase, &request).map_err(with_advice)?;
    if export.too_shallow() > 0 {
        let left_out = counted(export.too_shallow() as u64, "solved table");
        options.remark(format!("Leaving out {left_out} without the distances that this export needs."));
    }

    let forecast = export.forecast;
    let size = format!("{}; rules: {}", describe(forecast, request.format), tablebase.rules());
    if !arguments.dry_run {
        options.remark(format!("Exporting {size}."));
    } else if options.json {
        print_json(request.format, forecast.tables, forecast.rows, Some(forecast.bytes))?;
    } else {
        writeln!(io::stdout(), "Would export {size}.")?;
    }
    let room = export.room()?;
    check_room(forecast.disk, room)?;
    if arguments.dry_run {
        return Ok(());
    }

    let summary = {
        let progress = Progress::new(options);
        // A stream leaves nothing to clean up, so there a signal may simply end the process.
        if room.is_some() {
            progress.stop_on_signals();
        }
        export.run(&mut io::stdout(), &progress).map_err(with_advice)?
    };
    tell_result(&summary, &request, options);
    if options.json {
        print_json(request.format, forecast.tables, Rows::Exactly(summary.rows), summary.bytes)?;
    }
    Ok(())
}

/// Puts a refusal in words, with the flags that would help.
fn with_advice(failure: Failure) -> Error {
    let problem = match failure {
        Failure::Refused(problem) => problem,
        Failure::Failed(error) => return error,
    };
    let advice = match problem {
        Problem::FormatNeedsPath { .. } => "it needs --out PATH",
        Problem::DtmUnderLimit => "add --limit none, or select by --dtz",
        Problem::NotMalomRules { .. } => "use --rules classic, morabaraba or lasker",
        Problem::MalomHoldsWholeTables => "only --table, --pieces and --phase apply",
        Problem::BadDestination { obstacle: Obstacle::Exists, .. } => "--force replaces it",
        Problem::BadDestination { obstacle: Obstacle::NotEmpty, .. } => {
            "--force replaces an earlier export in it, and keeps the other files"
        }
        _ => return problem.into(),
    };
    Error::invalid(format!("{problem}; {advice}"))
}

fn check_room(needed: u64, room: Option<u64>) -> crate::Result<()> {
    let Some(room) = room.filter(|&room| room < needed) else { return Ok(()) };
    Err(Error::NoRoom(format!(
        "this export needs {} of disk, and {} is free; select less, or write to another disk",
        DecimalBytes(needed),
        DecimalBytes(room)
    )))
}

fn describe(forecast: Forecast, format: Format) -> String {
    let rows_hedge = match forecast.rows {
        Rows::Exactly(_) => "",
        Rows::About(_) => "about ",
        Rows::Under(_) => "probably under ",
        Rows::UpTo(_) => "up to ",
    };
    let bytes_hedge = match forecast.rows {
        _ if format == Format::Malom => "",
        Rows::Under(_) => "under ",
        _ => "about ",
    };
    let rows = counted(forecast.rows.count(), unit(format));
    let tables = counted(forecast.tables as u64, "table");
    let bytes = DecimalBytes(forecast.bytes);
    format!("{rows_hedge}{rows} from {tables}, {bytes_hedge}{bytes} as {}", format.name())
}

fn tell_result(summary: &Summary, request: &Request, options: &Options) {
    for name in &summary.set_aside {
        options.remark(format!("A file in the way was not just an export, so it is kept as {name:?}."));
    }
    if let Some(sample) = request.selection.sample.filter(|sample| summary.rows < sample.rows) {
        options.remark(match sample.origin {
            Origin::Uniform => "The selection has fewer rows than --sample asks for, so this is all of them.",
            Origin::Played => {
                "The games all but stopped giving new rows, so there are fewer than --played asks for."
            }
        });
    }
    let size = summary.bytes.map(|bytes| format!(", {}", DecimalBytes(bytes))).unwrap_or_default();
    options.remark(format!("Wrote {}{size}.", counted(summary.rows, unit(request.format))));
}

fn print_json(format: Format, tables: usize, rows: Rows, bytes: Option<u64>) -> io::Result<()> {
    let reply = json!({
        "format": format.name(),
        "tables": tables,
        "rows": rows.count(),
        "rows_exact": matches!(rows, Rows::Exactly(_)),
        "bytes": bytes,
    });
    writeln!(io::stdout(), "{reply}")
}

fn unit(format: Format) -> &'static str {
    if format == Format::Malom { "slot" } else { "row" }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_disk_that_is_too_small_is_refused() {
        assert!(check_room(5000, Some(5000)).is_ok() && check_room(5000, None).is_ok());
        let refusal = check_room(5000, Some(4000)).unwrap_err().to_string();
        assert!(refusal.contains("needs 5.00 kB of disk, and 4.00 kB is free"), "{refusal}");
    }
}
