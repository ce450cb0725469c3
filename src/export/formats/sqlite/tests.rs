//! SQLite itself reads the pages back, and checks the index against the table.

use fastrand::Rng;

use super::*;
use crate::export::board_key::BoardKey;
use crate::export::record::Row;
use crate::game::{Colour, Position, Table, Value, Verdict};

type ReadRow = (u64, String, String, u8, Option<u16>);

/// Different rows, which come in pairs that only the turn tells apart.
fn random_rows(count: usize, random: &mut Rng) -> Vec<FullRow> {
    let mut rows = Vec::new();
    while rows.len() < count {
        let board = BoardKey::least(Position::random(Rules::TRILHA, Table::sliding(8, 8), random).pieces());
        let hand = random.u8(0..=12);
        let table = Table { mover_hand: hand, opponent_hand: hand, ..Table::sliding(8, 8) };
        let dtz = random.bool().then(|| random.u16(..) >> random.u16(..16));
        let verdict = Verdict { dtz, ..Verdict::plain(Value::Win) };
        rows.extend(Colour::BOTH.map(|turn| FullRow::without_moves(Row { board, table, turn, verdict })));
    }
    rows.truncate(count);
    rows
}

fn write_and_read(rows: &[FullRow], first_rowid: u64) -> Vec<ReadRow> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.db");
    let at_odds = Rules::TRILHA.with_option("men", "9,7").unwrap();
    let mut writer = SqliteWriter::create(&path, at_odds, MoveColumns::default(), &[]).unwrap();
    writer.sorter = Sorter::new(tempfile::tempfile().unwrap(), 5000);
    for (block, rows_before) in rows.chunks(1000).zip((first_rowid - 1..).step_by(1000)) {
        writer.append(writer.encoder()(rows_before, block).unwrap()).unwrap();
    }
    writer.finish(&Stop::default(), &mut |_| ()).unwrap();

    let database = Connection::open(&path).unwrap();
    let check: String = database.query_one("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(check, "ok", "{} rows", rows.len());
    let mut query = database.prepare("SELECT rowid, board, turn, white_in_hand, dtz FROM positions").unwrap();
    let read = query.query_map([], |row| {
        Ok((row.get::<_, i64>(0)? as u64, row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?))
    });
    read.unwrap().map(Result::unwrap).collect()
}

#[test]
fn trees_are_sound_wherever_their_pages_end() {
    let rows = random_rows(30_000, &mut Rng::with_seed(1));
    // The first leaves; the first parent of an index, at every number of leaves; and that of a table.
    let counts = (0..230).chain((7_000..10_000).step_by(90)).chain([30_000]);
    for count in counts {
        // Rowids of every length.
        let first_rowid = 1 << (count % 47);
        let expected = rows[..count].iter().zip(first_rowid..).map(|(FullRow { row, .. }, rowid)| {
            let board = String::from_utf8(row.board.text().to_vec()).unwrap();
            let turn = if row.turn == Colour::White { "w" } else { "b" };
            (rowid, board, turn.to_owned(), row.table.mover_hand, row.verdict.dtz)
        });
        assert!(write_and_read(&rows[..count], first_rowid).into_iter().eq(expected), "{count} rows");
    }
}
