//! `trilha query --batch`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::dialogue::typing;
use crate::query::{FOUR_A_SIDE, WIN_IN_3 as WIN, query};
use crate::support::{failure, json, trilha};

const LOSS: &str = "W.W............BBB.....W b 0 0";

/// The exit code and the lines of stdout.
fn batch(command: &mut Command, lines: &[impl AsRef<str>]) -> (i32, Vec<String>) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    lines.iter().for_each(|line| writeln!(file, "{}", line.as_ref()).unwrap());
    let Output { status, stdout, .. } = command.arg("--batch").arg(file.path()).output().unwrap();
    (status.code().unwrap(), stdout.lines().map(Result::unwrap).collect())
}

#[test]
fn each_line_gets_the_answer_of_a_single_query() {
    let positions = [WIN, LOSS, &format!("{WIN} 48"), "WWW...........BBB....... w 0 0 x"];
    for flags in [&["--json"][..], &["--json", "--value-only"]] {
        let (code, answers) = batch(&mut query("--pieces 6", flags), &positions);
        assert_eq!((code, answers.len()), (0, positions.len()));
        for (position, answer) in positions.iter().zip(answers) {
            let answer: Value = serde_json::from_str(&answer).unwrap();
            assert_eq!(answer, json(query("--pieces 6", flags).arg(position)));
            assert_eq!(answer.get("moves").is_some(), flags.len() == 1);
        }
    }
}

#[test]
fn order_is_kept_over_many_rounds_and_threads() {
    let line = |index: usize| format!("{} {}", [WIN, LOSS][index % 3 % 2], 1 + index % 47);
    let positions: Vec<_> = (0..10_000).map(line).collect();
    let (code, answers) = batch(&mut query("--pieces 6", &["--value-only", "--threads", "4"]), &positions);
    let expected = |position: &String| {
        format!("{position}\t{}\t-\t-\t-", if position.starts_with(WIN) { "win\t3" } else { "loss\t2" })
    };
    assert_eq!(code, 0);
    assert!(answers.into_iter().eq(positions.iter().map(expected)));
}

#[test]
fn bad_lines_get_an_error_in_their_place_and_the_gravest_sets_the_exit_code() {
    let (code, answers) = batch(&mut query("--pieces 6", &["--json"]), &[WIN, "nonsense", LOSS]);
    let answers: Vec<Value> = answers.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((code, &answers[0]["value"], &answers[2]["value"]), (2, &"win".into(), &"loss".into()));
    assert!(answers[1]["error"].as_str().unwrap().contains("line 2"));

    let (code, answers) = batch(&mut query("--pieces 6", &[]), &[WIN, "\u{1b}[2J", FOUR_A_SIDE, WIN]);
    let failed: Vec<_> = answers.iter().map(|line| line.starts_with("error: ")).collect();
    assert_eq!((code, failed), (3, vec![false, true, true, false]));
    assert!(answers[2].contains("4v4") && !answers[1].contains('\u{1b}'));
}

#[test]
fn a_batch_without_a_position_says_so() {
    let warning = "warning: the batch holds no position\n";
    for (text, expected) in [("", warning), ("# none\n\n", warning), ("id,position\n", warning), (WIN, "")] {
        let output = typing(&mut query("--pieces 6", &["--batch", "-"]), text).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), expected, "{text:?}");
        assert!(output.status.success());
        assert_eq!(output.stdout.is_empty(), text != WIN);
    }
}

#[test]
fn small_tables_are_solved_on_the_spot_for_every_line_that_needs_them() {
    let directory = tempfile::tempdir().unwrap();
    let (code, answers) = batch(&mut trilha(directory.path(), &["query"]), &[WIN, LOSS, WIN]);
    assert_eq!((code, answers.len()), (0, 3));
    assert_eq!(answers[2], format!("{WIN}\twin\t3\t3\td2-a1\t-"));
}

#[test]
fn a_program_gets_each_answer_before_it_asks_again() {
    let mut command = query("--pieces 6", &["--batch", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [(WIN, "\twin\t"), ("nonsense", "error: "), (LOSS, "\tloss\t")] {
        writeln!(questions, "{question}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(answer));
    }
    // With its reader gone, it ends quietly at the next answer although stdin is still open.
    drop(answers);
    // One question is not enough: a process that another test is just starting holds the pipe for a moment.
    while writeln!(questions, "{WIN}").is_ok() {}
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn an_endless_line_is_refused() {
    assert!(failure(&mut query("--pieces 6", &["--batch", "/dev/zero"]), 2).contains("line 1"));
}

#[test]
fn a_tables_rows_are_answered_as_they_come_and_after_their_moves() {
    let mut command = query("--pieces 6", &["--batch", "-", "--value-only"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    writeln!(rows, "note,position,moves").unwrap();
    for (moves, answer) in [("", "\twin\t3\t"), ("d2-a1", "\tloss\t2\t")] {
        writeln!(rows, "\"two\nlines\",{WIN},{moves}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(answer));
    }
    drop(rows);
    assert!(answers.next().is_none() && child.wait().unwrap().success());
}
