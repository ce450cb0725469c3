//! Games between friends on two screens.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::nowhere;
use crate::http::{Reply, Server};

/// A room, by default of three men a side, on a server with no tables.
struct Meeting {
    tables: TempDir,
    server: Server,
    room: String,
    invitation: String,
    host: String,
}

fn text(reply: &Value, field: &str) -> String {
    reply[field].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_refused(reply: Reply, status: u16, code: &str) {
    assert_eq!(reply.json(status)["problem"]["code"], code);
}

impl Meeting {
    fn open() -> Meeting {
        Meeting::under("men=3")
    }

    fn under(rules: &str) -> Meeting {
        let tables = tempfile::tempdir().unwrap();
        let server = Server::start(tables.path(), "");
        let opened = server.post(&format!("/api/rooms?{rules}"), b"").json(200);
        Meeting {
            tables,
            server,
            room: text(&opened, "room"),
            invitation: text(&opened, "invitation"),
            host: text(&opened, "token"),
        }
    }

    /// Gives the guest's token.
    fn join(&self) -> String {
        text(&self.act("", &format!("join?invitation={}", self.invitation)).json(200), "token")
    }

    fn request(&self, method: &str, token: &str, rest: &str) -> Reply {
        let line = format!("{method} /api/rooms/{}{rest} HTTP/1.1", self.room);
        self.server.send(&format!("{line}\r\nHost: localhost\r\nAuthorization: Bearer {token}"), b"")
    }

    fn act(&self, token: &str, action: &str) -> Reply {
        self.request("POST", token, &format!("/{action}"))
    }

    fn look(&self, token: &str) -> Reply {
        self.request("GET", token, "")
    }

    fn file_named(&self, name: &str) -> std::path::PathBuf {
        self.tables.path().join("rooms").join(name)
    }
}

#[test]
fn only_the_invited_get_a_seat_and_nobody_sees_another_secret() {
    let meeting = Meeting::open();
    let stranger = "0".repeat(32);
    assert_refused(meeting.act(&meeting.host, "move?move=d6"), 409, "no-opponent");
    assert_refused(meeting.act("", &format!("join?invitation={stranger}")), 403, "wrong-invitation");
    let watched = meeting.look(&stranger).body;
    assert!(!watched.contains(&meeting.invitation) && !watched.contains(&meeting.host));

    let guest = meeting.join();
    assert!(guest.len() == 32 && guest != meeting.host && guest != meeting.invitation);
    assert_refused(meeting.act("", &format!("join?invitation={}", meeting.invitation)), 409, "seat-taken");
    assert!(!meeting.look(&meeting.host).body.contains(&guest));
    for token in ["", &stranger, &meeting.invitation, &meeting.room] {
        assert_eq!(meeting.look(token).json(200)["you"], Value::Null);
        for action in ["move?move=d6", "resign", "rematch"] {
            assert_refused(meeting.act(token, action), 403, "no-seat");
        }
    }
    for name in [&stranger, "..%2Frooms.lock", "%FF"] {
        assert_refused(meeting.server.get(&format!("/api/rooms/{name}")), 404, "no-such-room");
    }
}

#[test]
fn the_server_checks_every_move_and_swaps_colours_for_the_rematch() {
    let meeting = Meeting::open();
    let host = &meeting.host;
    let guest = &meeting.join();
    assert_refused(meeting.act(guest, "move?move=d6"), 409, "not-your-turn");
    assert_refused(meeting.act(host, "move?move=d4"), 400, "not-a-move");
    assert_refused(meeting.act(host, "move?move=d6&version=0"), 409, "room-moved-on");
    assert_refused(meeting.act(host, "rematch"), 409, "room-game-goes-on");
    for (token, played) in [(host, "a7"), (guest, "a1"), (host, "d7"), (guest, "d1")] {
        meeting.act(token, &format!("move?move={played}")).json(200);
    }
    for illegal in ["a1", "g7", "a7-a4"] {
        assert_refused(meeting.act(host, &format!("move?move={illegal}")), 400, "illegal-ply");
    }
    assert_eq!(meeting.act(host, "move?move=g7xa1").json(200)["game"]["winner"], "white");
    assert_refused(meeting.act(guest, "resign"), 409, "room-game-over");

    meeting.act(guest, "rematch").json(200);
    assert_eq!(meeting.act(guest, "rematch").json(200)["rematch_asked_by"], "black");
    let next = meeting.act(host, "rematch").json(200);
    assert_eq!(
        json!([next["you"], next["game"]["history"], next["previous"][4]]),
        json!(["black", [], "g7xa1"])
    );
    let resigned = meeting.act(host, "resign").json(200);
    assert_eq!(resigned["resigned"], "black");
    assert!(text(&resigned["game"], "pgn").contains("[Result \"1-0\"]"));

    meeting.act(host, "rematch").json(200);
    let third = meeting.act(guest, "rematch").json(200);
    assert_eq!(
        json!([third["resigned"], third["previous_resigned"], third["rematches"]]),
        json!([null, "black", 2])
    );
}

#[test]
fn joining_again_gives_the_same_seat() {
    let meeting = Meeting::open();
    let join = format!("join?invitation={}", meeting.invitation);
    let as_host = meeting.act(&meeting.host, &join).json(200);
    assert_eq!(json!([as_host["you"], as_host["is_full"]]), json!(["white", false]));

    let own = "a".repeat(32);
    let joined = meeting.act(&own, &join).json(200);
    assert_eq!(json!([joined["you"], joined["token"]]), json!(["black", own]));
    assert_eq!(meeting.act(&own, &join).json(200), joined);
    assert_refused(meeting.act(&"b".repeat(32), &join), 409, "seat-taken");
}

#[test]
fn a_player_learns_whether_the_other_has_the_room_open() {
    let meeting = Meeting::open();
    let guest = meeting.join();
    assert_eq!(meeting.look("").json(200)["friend_is_here"], Value::Null);
    assert_eq!(meeting.look(&guest).json(200)["friend_is_here"], false);
    assert_eq!(meeting.look(&meeting.host).json(200)["friend_is_here"], true);
}

/// Rules as 1.x stored them, without the options that it lacked.
fn rules_of_1_x(men: &str, diagonals: &str, limit: &str) -> Value {
    json!({
        "blocked": "loss", "diagonals": diagonals, "empty-hand-flying": "false", "endgame-limit": "none",
        "fly-at": "3", "flying": "true", "full-board": "draw", "limit": limit, "men": men,
        "place-or-move": "false", "unprotected-mills": "false"
    })
}

#[test]
fn a_room_of_1_x_opens() {
    let meeting = Meeting::open();
    let (host, guest) = ("a".repeat(32), "b".repeat(32));
    let rules = rules_of_1_x("5", "false", "50");
    let file = json!({
        "name": meeting.room, "version": 9, "host_token": host, "guest": {"seated": {"token": guest}},
        "rules": rules, "white": "guest", "moves": ["d6"], "resigned": null, "rematch_asked_by": null,
        "previous": ["a1", "a4"]
    });
    fs::write(meeting.file_named(&format!("{}.room", meeting.room)), file.to_string()).unwrap();
    let room = meeting.act(&host, "move?move=f4&version=9").json(200);
    assert_eq!(
        json!([room["you"], room["game"]["history"], room["game"]["rules"]["men"], room["previous"]]),
        json!(["black", ["d6", "f4"], 5, ["a1", "a4"]])
    );
}

#[test]
fn a_room_from_before_the_ban_stays_without_it() {
    let meeting = Meeting::open();
    let path = meeting.file_named(&format!("{}.room", meeting.room));
    let mut file: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    file["rules"] = rules_of_1_x("12", "true", "none");
    fs::write(path, file.to_string()).unwrap();
    let room = meeting.look(&meeting.host).json(200);
    assert_eq!(room["game"]["rules"]["parameters"], json!({"rules": "twelve", "limit": "none"}));
}

#[test]
fn a_room_keeps_several_removals_in_the_order_of_their_making() {
    let meeting = Meeting::under("rules=morabaraba&multiple_removals=true");
    let guest = meeting.join();
    let moves = "d7 c4 g7 e4 a4 d3 a1 d5 a7xd3xc4".split(' ');
    for (played, token) in moves.zip([&meeting.host, &guest].into_iter().cycle()) {
        meeting.act(token, &format!("move?move={played}")).json(200);
    }
    let game = meeting.look(&guest).json(200)["game"].take();
    assert_eq!(json!([game["history"][8], game["rules"]["return_ban"]]), json!(["a7xd3xc4", "federation"]));
}

#[test]
fn what_a_killed_server_was_saving_is_removed_at_the_next_start() {
    let mut meeting = Meeting::open();
    let draft = meeting.file_named(".tmpA1b2C3");
    let users = [".tmp", ".tmp notes", "notes.tmp"].map(|name| meeting.file_named(name));
    for path in users.iter().chain([&draft]) {
        fs::write(path, "{").unwrap();
    }
    meeting.server = Server::start(meeting.tables.path(), "");
    meeting.look(&meeting.host).json(200);
    assert!(!draft.exists() && users.iter().all(|path| path.exists()));
}

#[test]
fn a_waiting_request_gets_the_next_move_and_a_restart_keeps_it() {
    let mut meeting = Meeting::open();
    let guest = meeting.join();
    let version = meeting.look(&guest).json(200)["version"].take();
    let heard = std::thread::scope(|scope| {
        let waiting = scope.spawn(|| meeting.request("GET", &guest, &format!("?after={version}")));
        std::thread::sleep(Duration::from_millis(100));
        meeting.act(&meeting.host, "move?move=d6").json(200);
        waiting.join().unwrap().json(200)
    });
    assert_eq!(heard["game"]["history"], json!(["d6"]));

    // The room's rules are its own, whatever the next server's are.
    meeting.server = Server::start(meeting.tables.path(), "--rules twelve");
    assert_eq!(meeting.look(&guest).json(200), heard);
}

#[test]
fn rooms_are_limited_in_number_and_expire() {
    let meeting = Meeting::open();
    for number in 1..1000 {
        fs::write(meeting.file_named(&format!("{number:032x}.room")), "").unwrap();
    }
    assert_refused(meeting.server.post("/api/rooms", b""), 429, "too-many-rooms");
    assert_refused(meeting.server.get(&format!("/api/rooms/{:032x}", 1)), 500, "room-damaged");

    let own = meeting.file_named(&format!("{}.room", meeting.room));
    let users = meeting.file_named("my notes.room");
    for path in [&own, &users] {
        let long_ago = SystemTime::now() - Duration::from_secs(8 * 24 * 60 * 60);
        File::options().create(true).append(true).open(path).unwrap().set_modified(long_ago).unwrap();
    }
    assert_refused(meeting.look(&meeting.host), 404, "no-such-room");
    meeting.server.post("/api/rooms", b"").json(200);
    assert!(!own.exists() && users.exists());
}

#[test]
fn a_folder_that_cannot_hold_rooms_is_named_with_the_remedy() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let server = Server::start(nowhere(), &format!("--rooms {}", file.path().display()));
    server.post("/api/rooms", b"").refuses(500, "--rooms DIR");
}
