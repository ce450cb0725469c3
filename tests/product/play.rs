//! `trilha play`, with its input from a pipe.

use std::path::Path;

use crate::dialogue::{assert_in_order, mangled, typing};
use crate::support::{failure, solved, stdout, trilha};

/// The longest line that the manual allows.
const LINE_BYTES: usize = 1 << 20;

/// White closes a7-d7-g7 with the last of these, which wins a game of three men.
const QUICK_WIN: &str = "a7\nb6\nd7\nd6\ng7\n";

/// Plays in `directory`, which is also where the tables are. `/` stands for a space within a flag's value.
fn play(directory: &Path, flags: &str, script: impl AsRef<[u8]>) -> String {
    let mut command = trilha(directory, &["play", "--no-solve"]);
    command.args(flags.split_whitespace().map(|flag| flag.replace('/', " "))).current_dir(directory);
    stdout(typing(&mut command, script))
}

fn without_tables(flags: &str, script: impl AsRef<[u8]>) -> String {
    play(tempfile::tempdir().unwrap().path(), flags, script)
}

#[test]
fn friends_swap_colours_and_keep_the_score() {
    let script = format!("{QUICK_WIN}xb6\na1\nnew\n{QUICK_WIN}d6\nnew\nd6\nnew\ndraw\nnew\nresign\n");
    let parts = [
        "Game 1: Player 1 (White) against Player 2 (Black)",
        "White (Player 1): 3 on the board",
        "A mill! Remove one of b6 d6.",
        "White wins: for Black, only two pieces are left.\nPlayer 1: 1, Player 2: 0, drawn: 0\nType review",
        "The game is over.",
        "Game 2: Player 2 (White) against Player 1 (Black)",
        "Player 1: 1, Player 2: 1, drawn: 0",
        "This game is not over",
        "Draw: by agreement.",
        "Black wins: White resigns.\nPlayer 1: 2, Player 2: 1, drawn: 1",
    ];
    assert_in_order(&without_tables("--friend --men 3", script), &parts);
}

#[test]
fn a_mistyped_move_is_explained_and_asked_again() {
    let script = "d4\nundo\nA7\na7\nb6-d6\nb6xa7\nb6\nd7\nd6\ng7\na7\nhello\nundo\ng7 x d6\n";
    let parts = [
        "\"d4\"",
        "White> undo\nThere is no move of yours",
        "a7 is taken. Type moves for a list.\nBlack> ",
        "Black must place",
        "it closes no mill",
        "Black has no piece on a7. Type moves for a list.\nWhite removes> ",
        "Name the piece to remove",
        "Moves played: a7 b6 d7 d6 g7xd6\n",
    ];
    assert_in_order(&without_tables("--friend", script), &parts);
}

#[test]
fn the_clock_and_repetitions_are_shown_and_end_the_game() {
    let shuffle = "a7-d7\ng7 g4\nd7a7\nG4-G7\n".repeat(2);
    let flags = "--friend --position W.B...B...W......W..BB.W/w/0/0";
    let parts = ["without a mill: 4 of 50", "Second time", "Draw: the same position", "plies 0, 4 and 8"];
    assert_in_order(&without_tables(flags, &shuffle), &parts);
    assert_in_order(
        &without_tables(&format!("{flags}/49"), "a7-d7\n"),
        &["Draw: the move limit is reached."],
    );
}

#[test]
fn the_seed_repeats_a_game_whatever_is_taken_back() {
    let moves = |seed: u8, script: &str| {
        let transcript = without_tables(&format!("--level 3 --colour black --seed {seed}"), script);
        transcript.lines().last().unwrap().to_owned()
    };
    assert_eq!(moves(1, "c5\ng1\n").split(' ').count(), 2 + 5);
    assert_eq!(moves(1, "c5\ng1\n"), moves(1, "g1\nhint\nundo\nc5\ng1\n"));
    assert_ne!(moves(1, ""), moves(2, ""));
}

#[test]
fn the_bot_begins_the_second_game() {
    let parts =
        ["Game 1: You (White)", "You: 0, Level 1: 1", "Game 2: Level 1 (White)", "Level 1 plays ", "Black> "];
    assert_in_order(&without_tables("--level 1", "resign\nnew\n"), &parts);
}

#[test]
fn a_saved_game_reads_back_and_other_files_are_safe() {
    let directory = tempfile::tempdir().unwrap();
    let file = |name: &str| directory.path().join(name);
    std::fs::write(file("game-1.pgn"), "precious").unwrap();
    let script = format!("save game-1.pgn\nsave no/such/place\nsave\n{QUICK_WIN}b6\nresign\nsave\n");
    let parts = ["exists already", "Cannot write", "Saved as \"game-2.pgn\"", "Saved as \"game-2.pgn\""];
    assert_in_order(&play(directory.path(), "--friend", script), &parts);
    assert_eq!(std::fs::read_to_string(file("game-1.pgn")).unwrap(), "precious");
    assert!(std::fs::read_to_string(file("game-2.pgn")).unwrap().contains("[Result \"1-0\"]"));
    let review =
        crate::support::json(trilha(directory.path(), &["analyse", "--json"]).arg(file("game-2.pgn")));
    assert_eq!(review["games"][0]["final"], "WWW.B................... b 6 7");
}

#[test]
fn hints_and_reviews_come_from_the_tables() {
    let flags = "--level 6 --position ......B..W...B..B..W..W./w/0/0";
    assert_in_order(&play(&solved("--pieces 8"), flags, "hint\n"), &["d2-a1 wins."]);
    assert_in_order(&without_tables("", "hint\n"), &["A short search likes", "is missing"]);
    assert_eq!(without_tables("--friend", "d6\nreview\n").matches("`trilha solve").count(), 1);

    let script = format!("{QUICK_WIN}hint\nb6\nreview\n");
    let parts = ["g7xb6 wins.", "White wins", "> review\n", "d6", "g7", "lost"];
    assert_in_order(&play(&solved("--men 4"), "--friend --men 3", script), &parts);
}

#[test]
fn what_cannot_be_played_is_refused_at_once() {
    let empty = tempfile::tempdir().unwrap();
    let refused = |flags: &[&str], code| failure(trilha(empty.path(), &["play"]).args(flags), code);
    assert_in_order(
        &refused(&["--level", "4", "--no-solve"], 3),
        &["Levels 1 to 3 need no tables", "trilha solve"],
    );
    assert!(refused(&["--level", "0"], 2).contains("levels run from 1 to 6"));
    assert!(refused(&["--friend", "--level", "2"], 2).contains("cannot be used with"));
    assert!(refused(&["--json"], 2).contains("--json"));
    let endless = vec![b'a'; 2 * LINE_BYTES];
    assert!(failure(typing(&mut trilha(empty.path(), &["play"]), endless), 2).contains("longer than"));
}

#[test]
fn mangled_input_never_ends_the_dialogue() {
    let points: Vec<String> = trilha::Point::all().map(|point| point.to_string()).collect();
    let commands = ["undo", "hint", "moves", "new", "resign", "draw", "review", "a7-d7", "d7-g7xa1", "xd6"];
    let lines: Vec<&str> = points.iter().map(String::as_str).chain(commands).collect();
    let mut random = fastrand::Rng::with_seed(5);
    for flags in ["--men 4 --friend", "--men 4 --level 5 --seed 1"] {
        let mut script = b"help\n".to_vec();
        for _ in 0..500 {
            script.extend(mangled(&mut random, &lines));
            script.push(b'\n');
        }
        script.extend(b"help\n");
        let transcript = play(&solved("--men 4"), flags, script);
        assert_in_order(&transcript, &["Game 2", "> help\nd6 "]);
        assert!(!transcript.contains(|character: char| character.is_control() && character != '\n'));
    }
}

#[test]
fn in_lasker_a_player_places_or_moves() {
    let output = without_tables("--friend --rules lasker --limit 50", "a7\nb6\na7-d7\nb6-d6\n");
    assert_in_order(
        &output,
        &["Plies without a mill or a placement: 2 of 50", "Moves played: a7 b6 a7-d7 b6-d6"],
    );
}

#[test]
fn openspiels_actions_can_be_typed() {
    let output = without_tables("--friend --notation openspiel", "0\n3\n1\n4\n2\n600\n4\n");
    assert_in_order(&output, &["A mill!", "0 to 599", "Moves played: a7 b6 d7 d6 g7xd6"]);
}

/// On a pipe or a dumb terminal, Ctrl-C is a signal and not a key.
#[cfg(unix)]
#[test]
fn a_signal_ends_the_dialogue_with_the_moves_played() {
    use std::io::{BufRead, BufReader, Write, read_to_string};
    use std::process::{Command, Stdio};

    let empty = tempfile::tempdir().unwrap();
    let mut command = trilha(empty.path(), &["play", "--friend"]);
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = game.stdin.take().unwrap();
    keyboard.write_all(b"d6\nf4\nhelp\n").unwrap();
    let mut screen = BufReader::new(game.stdout.take().unwrap());
    assert!((&mut screen).lines().any(|line| line.unwrap().starts_with("quit")));
    stdout(Command::new("sh").args(["-c", &format!("kill -TERM {}", game.id())]));
    assert!(read_to_string(screen).unwrap().ends_with("\nMoves played: d6 f4\n"));
    assert!(game.wait().unwrap().success());
}
