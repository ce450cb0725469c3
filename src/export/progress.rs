//! What a running export tells its caller.

/// A report from a running export. Each comes on the thread that started the work.
#[derive(Clone, Copy, Debug)]
pub struct ExportProgress {
    pub stage: ExportStage,
    /// The share of the stage that is done, from 0 to 1.
    pub done: f64,
}

/// Takes those reports.
pub type OnProgress<'a> = &'a mut dyn FnMut(ExportProgress);

/// A stretch of work with its own measure of progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportStage {
    /// Whole tables are written out.
    Exporting,
    /// The rows of a sample are drawn.
    Sampling,
    /// Whole tables are read for a sample's rows.
    Searching,
    /// Every game of a finished strategy is walked.
    Proving,
    /// SQLite's index is written.
    #[cfg(feature = "sqlite")]
    Indexing,
}

impl ExportStage {
    pub(super) fn at(self, done: u64, total: u64) -> ExportProgress {
        ExportProgress { stage: self, done: done as f64 / total.max(1) as f64 }
    }
}
