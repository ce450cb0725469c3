//! Reads what the player types: with editing and history at a terminal, and plainly from a pipe.
//!
//! No signal ends a read. So a thread of its own reads, and the dialogue can stop waiting for it.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::notation::{Lines, printable};
use crate::stop::Stop;

pub struct Prompt {
    questions: Sender<String>,
    answers: Receiver<Result<Option<String>>>,
    stop: Stop,
}

impl Prompt {
    pub fn new(stop: Stop) -> Result<Prompt> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut editor = is_terminal.then(DefaultEditor::new).transpose()?;
        let (questions, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut piped = Lines::new(io::stdin());
            asked.iter().try_for_each(|question| {
                answered.send(match &mut editor {
                    Some(editor) => read_edited(editor, &question),
                    None => read_piped(&mut piped, &question),
                })
            })
        })?;
        Ok(Prompt { questions, answers, stop })
    }

    /// The next line, or `None` at the end of the input or on Ctrl-C and the like.
    pub fn ask(&self, question: String) -> Result<Option<String>> {
        if !self.stop.is_requested() {
            self.questions.send(question)?;
        }
        match self.stop.receive(&self.answers) {
            Ok(Some(answer)) => answer,
            Ok(None) | Err(_) => {
                // The question's line is still open.
                writeln!(io::stdout())?;
                Ok(None)
            }
        }
    }
}

fn read_edited(editor: &mut DefaultEditor, question: &str) -> Result<Option<String>> {
    match editor.readline(question) {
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
    }
}

fn read_piped(lines: &mut Lines<io::Stdin>, question: &str) -> Result<Option<String>> {
    let mut output = io::stdout();
    write!(output, "{question}")?;
    output.flush()?;
    let line = lines.next().transpose()?.map(|(_, line)| line);
    // The echo that a terminal would give keeps the transcript readable.
    writeln!(output, "{:.80}", printable(line.as_deref().unwrap_or_default()))?;
    Ok(line)
}
