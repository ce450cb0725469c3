//! Reads what the player types: with editing and history at a terminal, and plainly from a pipe.

use std::io::{self, IsTerminal, Stdin, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::notation::{Lines, printable};

pub enum Prompt {
    Terminal(Box<DefaultEditor>),
    Pipe(Lines<Stdin>),
}

impl Prompt {
    pub fn new() -> anyhow::Result<Prompt> {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            return Ok(Prompt::Terminal(Box::new(DefaultEditor::new()?)));
        }
        Ok(Prompt::Pipe(Lines::new(io::stdin())))
    }

    /// The next line, or `None` at the end of the input or on Ctrl-C.
    pub fn ask(&mut self, question: &str) -> anyhow::Result<Option<String>> {
        match self {
            Prompt::Terminal(editor) => match editor.readline(question) {
                Ok(line) => {
                    editor.add_history_entry(&line)?;
                    Ok(Some(line))
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                // Bytes that are not UTF-8 are a mistyped line, and should not end the game.
                Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                    Ok(Some(char::REPLACEMENT_CHARACTER.to_string()))
                }
                Err(other) => Err(other.into()),
            },
            Prompt::Pipe(lines) => {
                let mut output = io::stdout();
                write!(output, "{question}")?;
                output.flush()?;
                let line = lines.next().transpose()?.map(|(_, line)| line);
                // The echo that a terminal would give keeps the transcript readable.
                writeln!(output, "{:.80}", printable(line.as_deref().unwrap_or_default()))?;
                Ok(line)
            }
        }
    }
}
