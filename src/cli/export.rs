//! `trilha export`.

mod arguments;
mod progress;

use std::io::{self, Write};

use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;

pub use arguments::Arguments;

use super::Options;
use crate::cli::Misuse;
use crate::error::{Error, Shortage};
use crate::export::{Export, Forecast, Format, Origin, Request, Rows, Summary};
use progress::Progress;

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let request = arguments.request()?;
    if options.json && request.out.is_none() && !arguments.dry_run {
        let reason = "--json describes an export to --out PATH; for rows as JSON, use --format jsonl";
        return Err(Misuse::because(reason));
    }
    let tablebase = options.tablebase()?;
    let export = Export::plan(&tablebase, &request)?;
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
    if let Some(free_bytes) = room.filter(|&room| room < forecast.disk) {
        return Err(Error::from(Shortage::DiskTooSmall { needed_bytes: forecast.disk, free_bytes }).into());
    }
    if arguments.dry_run {
        return Ok(());
    }

    let summary = {
        let progress = Progress::new(options);
        // A stream leaves nothing to clean up, so there a signal may simply end the process.
        if room.is_some() {
            progress.stop_on_signals();
        }
        export.run(&mut io::stdout(), &progress)?
    };
    tell_result(&summary, &request, options);
    if options.json {
        print_json(request.format, forecast.tables, Rows::Exactly(summary.rows), summary.bytes)?;
    }
    Ok(())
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
