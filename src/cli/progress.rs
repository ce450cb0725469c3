//! Progress on stderr: a bar on a terminal, and otherwise a few plain lines.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::Options;

/// A log gets a line for each quarter of the work, unless that took less than this.
const BETWEEN_LINES: Duration = Duration::from_secs(2);

pub struct Bar {
    bar: ProgressBar,
    /// Present if progress shows as plain lines.
    last_line: Option<Mutex<ProgressMark>>,
}

#[derive(Clone, Copy, Default)]
struct ProgressMark {
    elapsed: Duration,
    done: f64,
}

impl ProgressMark {
    fn deserves_a_line_after(self, last: ProgressMark) -> bool {
        let quarters = |mark: ProgressMark| (4.0 * mark.done).floor();
        self.done < 1.0 && quarters(self) > quarters(last) && self.elapsed >= last.elapsed + BETWEEN_LINES
    }
}

impl Bar {
    pub fn new(options: &Options, total_work: u64, label: &str) -> Bar {
        let bar = if options.quiet { ProgressBar::hidden() } else { ProgressBar::new(total_work) };
        bar.set_style(style());
        bar.set_length(total_work);
        bar.set_message(label.to_owned());
        let writes_lines = bar.is_hidden() && !options.quiet;
        Bar { bar, last_line: writes_lines.then(Mutex::default) }
    }

    /// For work that is told only by the share that it has [reached](Self::reach).
    pub fn by_shares(options: &Options) -> Bar {
        Bar::new(options, 10_000, "")
    }

    pub fn advance(&self, work: u64) {
        self.bar.inc(work);
        self.write_line();
    }

    /// Sets the share of the work that is done, from 0 to 1, and what is being done now.
    pub fn reach(&self, done: f64, label: String) {
        self.bar.set_position((done * self.bar.length().unwrap_or(0) as f64) as u64);
        self.bar.set_message(label);
        self.write_line();
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    fn write_line(&self) {
        let Some(last_line) = &self.last_line else { return };
        let mut last_line = last_line.lock().unwrap_or_else(PoisonError::into_inner);
        let total = self.bar.length().unwrap_or(1).max(1);
        let done = self.bar.position().min(total) as f64 / total as f64;
        let now = ProgressMark { elapsed: self.bar.elapsed(), done };
        if now.deserves_a_line_after(*last_line) {
            *last_line = now;
            let left = time_left(now.elapsed, done);
            let label = self.bar.message();
            // Nobody is left to tell if stderr is closed.
            let _ = writeln!(io::stderr(), "{:3.0}%  {left} left  {label}", 100.0 * done);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.finish();
    }
}

fn style() -> ProgressStyle {
    let left = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        // The bar is drawn into a string, which cannot fail.
        let _ = out.write_str(&time_left(state.elapsed(), f64::from(state.fraction())));
    };
    let style = ProgressStyle::with_template("{bar:32} {percent:>3}%  {left} left  {wide_msg}");
    style.expect("the template is well formed").with_key("left", left)
}

/// From the pace so far, since work comes in steps too uneven for a moving average.
fn time_left(elapsed: Duration, done: f64) -> String {
    if done >= 0.01 { human_time(elapsed.as_secs_f64() * (1.0 - done) / done) } else { "?".to_owned() }
}

pub fn human_time(seconds: f64) -> String {
    match seconds {
        ..10.0 => format!("{:.1} s", seconds.max(0.1)),
        ..180.0 => format!("{seconds:.0} s"),
        _ => format!("{:.0} min", seconds / 60.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of_work_that_takes(seconds: f64) -> usize {
        let mut last = ProgressMark::default();
        let at = |done: f64| ProgressMark { elapsed: Duration::from_secs_f64(seconds * done), done };
        let moments = (0..=1000).map(|step| at(f64::from(step) / 1000.0));
        moments.filter(|&now| now.deserves_a_line_after(last).then(|| last = now).is_some()).count()
    }

    #[test]
    fn a_log_gets_three_lines_at_most_and_none_for_short_work() {
        assert_eq!([1.0, 3.0, 60.0, 36_000.0].map(lines_of_work_that_takes), [0, 1, 3, 3]);
    }
}
