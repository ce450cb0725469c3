//! `trilha export`.

mod arguments;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;

pub use arguments::ExportArguments;

use super::memory::human_memory;
use super::progress::Bar;
use super::{Misuse, Options, signals};
use crate::error::{Error, Shortage};
use crate::export::{
    Export, ExportForecast, ExportFormat, ExportProgress, ExportRequest, ExportStage, Exported, RowCount,
    SampleOrigin,
};
use crate::probe::Tablebase;
use crate::solve::free_memory;
use crate::stop::Stop;

pub fn run(arguments: &ExportArguments, options: &Options) -> anyhow::Result<()> {
    let request = arguments.request()?;
    if options.json && request.out.is_none() && !arguments.dry_run && !arguments.count {
        let reason = "--json describes an export to --out PATH; for rows as JSON, use --format jsonl";
        return Err(Misuse::because(reason));
    }
    let tablebase = match request.format {
        // What never loses without a move limit never loses under one.
        ExportFormat::Strategy => Tablebase::open(options.directory()?, options.rules().without_limits())?,
        _ => options.tablebase()?,
    };
    let flag = Arc::new(AtomicBool::new(false));
    let stop = Stop::from(flag.clone());
    let export = Export::plan(&tablebase, &request, &stop)?;
    if export.too_shallow() > 0 {
        let left_out = counted(export.too_shallow() as u64, "solved table");
        options.remark(format!("Leaving out {left_out} without the distances that this export needs."));
    }

    if request.is_folded() {
        options.remark(folding_in_words(&request));
    }
    if arguments.count {
        return print_count(&export, &request, options);
    }

    let forecast = export.forecast;
    let size = format!("{}; rules: {}", describe(forecast, request.format), tablebase.rules());
    if !arguments.dry_run {
        options.remark(format!("Exporting {size}."));
    } else if options.json {
        print_json(&request, forecast.tables, forecast.rows, Some(forecast.bytes))?;
    } else {
        writeln!(io::stdout(), "Would export {size}.")?;
    }
    let room = export.room()?;
    if let Some(free_bytes) = room.filter(|&room| room < forecast.disk) {
        return Err(Error::from(Shortage::DiskTooSmall { needed_bytes: forecast.disk, free_bytes }).into());
    }
    if let Some(needed_bytes) = forecast.memory {
        let free_bytes = free_memory();
        if free_bytes < needed_bytes {
            return Err(Error::from(Shortage::MemoryTooSmall { needed_bytes, free_bytes }).into());
        }
    }
    if arguments.dry_run {
        return Ok(());
    }

    // A stream leaves nothing to clean up, so there a signal may simply end the process.
    if room.is_some() {
        signals::stop_on_signals(flag);
    }
    let summary = export.run(&mut io::stdout(), &mut bar_for_each_stage(options))?;
    tell_result(&summary, &request, options);
    if options.json {
        print_json(&request, forecast.tables, RowCount::Exactly(summary.rows), summary.bytes)?;
    }
    Ok(())
}

fn folding_in_words(request: &ExportRequest) -> String {
    let advice = match request.selection.pattern {
        Some(_) => "For every arrangement that fits, give --all-symmetries",
        None => "To ask about points, give --pattern or --all-symmetries",
    };
    format!("The rows are folded: each stands for up to 16 symmetric positions, its weight. {advice}.")
}

fn print_count(export: &Export, request: &ExportRequest, options: &Options) -> anyhow::Result<()> {
    let rows = export.count(&mut bar_for_each_stage(options))?;
    if options.json {
        print_json(request, export.forecast.tables, RowCount::Exactly(rows), None)?;
    } else {
        writeln!(io::stdout(), "{rows}")?;
    }
    Ok(())
}

fn bar_for_each_stage(options: &Options) -> impl FnMut(ExportProgress) {
    let mut shown: Option<(ExportStage, Bar)> = None;
    move |ExportProgress { stage, done }| {
        let label = match stage {
            ExportStage::Exporting => "Exporting",
            ExportStage::Sampling => "Sampling",
            ExportStage::Searching => "Searching",
            ExportStage::Proving => "Proving",
            #[cfg(feature = "sqlite")]
            ExportStage::Indexing => "Indexing",
        };
        // The old bar clears its line before the new one draws.
        shown.take_if(|(earlier, _)| *earlier != stage);
        let (_, bar) = shown.get_or_insert_with(|| (stage, Bar::by_shares(options)));
        bar.reach(done, label.to_owned());
    }
}

fn describe(forecast: ExportForecast, format: ExportFormat) -> String {
    let rows_hedge = match forecast.rows {
        RowCount::Exactly(_) => "",
        RowCount::About(_) => "about ",
        RowCount::Under(_) => "probably under ",
        RowCount::UpTo(_) => "up to ",
    };
    let bytes_hedge = match forecast.rows {
        _ if format == ExportFormat::Malom => "",
        RowCount::Under(_) => "under ",
        _ => "about ",
    };
    let rows = counted(forecast.rows.count(), unit(format));
    let tables = counted(forecast.tables as u64, "table");
    let bytes = DecimalBytes(forecast.bytes);
    let memory =
        forecast.memory.map(|bytes| format!(", in {} of memory", human_memory(bytes))).unwrap_or_default();
    format!("{rows_hedge}{rows} from {tables}, {bytes_hedge}{bytes} as {}{memory}", format.name())
}

fn tell_result(summary: &Exported, request: &ExportRequest, options: &Options) {
    if let Some(sample) = request.selection.sample.filter(|sample| summary.rows < sample.rows) {
        options.remark(match sample.origin {
            SampleOrigin::Uniform => {
                "The selection has fewer rows than --sample asks for, so this is all of them."
            }
            SampleOrigin::Played => {
                "The games all but stopped giving new rows, so there are fewer than --played asks for."
            }
        });
    }
    if request.format == ExportFormat::Strategy {
        options.remark("Proved: the strategy loses no game, as White or as Black.");
    }
    let size = summary.bytes.map(|bytes| format!(", {}", DecimalBytes(bytes))).unwrap_or_default();
    options.remark(format!("Wrote {}{size}.", counted(summary.rows, unit(request.format))));
}

fn print_json(request: &ExportRequest, tables: usize, rows: RowCount, bytes: Option<u64>) -> io::Result<()> {
    let reply = json!({
        "format": request.format.name(),
        "tables": tables,
        "rows": rows.count(),
        "rows_exact": matches!(rows, RowCount::Exactly(_)),
        "folded": request.is_folded(),
        "bytes": bytes,
    });
    writeln!(io::stdout(), "{reply}")
}

fn unit(format: ExportFormat) -> &'static str {
    match format {
        ExportFormat::Malom => "slot",
        ExportFormat::Strategy => "position",
        _ => "row",
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
