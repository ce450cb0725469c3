//! Who may call the server: names of the host, and pages of other origins.

use super::nowhere;
use crate::http::{Reply, Server};
use crate::support::{failure, trilha};

const ALLOWED: &str = "http://localhost:3000";

fn ask(server: &Server, request: &str, headers: &str) -> Reply {
    server.send(&format!("{request} HTTP/1.1\r\nHost: localhost:8724\r\n{headers}"), b"")
}

#[test]
fn only_loopback_names_are_served() {
    let server = Server::start(nowhere(), "");
    let with_host = |host: &str| server.send(&format!("GET /api/rules HTTP/1.1\r\nHost: {host}"), b"");
    for host in
        ["localhost", "LOCALHOST:80", "127.0.0.1:9", "[::1]", "[::1]:8724", &server.address.to_string()]
    {
        with_host(host).json(200);
    }
    for host in
        ["example.org", "localhost.example.org", "127.0.0.1.example.org:80", "localhost:80@example.org", ""]
    {
        with_host(host).refuses(403, "Host");
    }
    server.send("GET / HTTP/1.1", b"").refuses(403, "Host");
}

#[test]
fn allowed_origins_may_read_replies_and_refusals() {
    let flags = format!("--allow-origin {ALLOWED} --allow-origin HTTPS://Example.org:443/");
    let server = Server::start(nowhere(), &flags);
    for origin in [ALLOWED, "https://example.org"] {
        let headers = format!("Origin: {origin}\r\nSec-Fetch-Site: cross-site");
        for (request, status) in [("GET /api/rules", 200), ("GET /api/query", 400), ("POST /api/query", 200)]
        {
            let reply = ask(&server, request, &headers);
            assert_eq!((reply.status, reply.header("access-control-allow-origin")), (status, Some(origin)));
            assert_eq!(reply.header("access-control-allow-credentials"), None);
        }
        let permission =
            ask(&server, "OPTIONS /api/query", &format!("{headers}\r\nAccess-Control-Request-Method: POST"));
        assert_eq!(permission.header("access-control-allow-origin"), Some(origin));
        assert_eq!(permission.header("access-control-allow-headers"), Some("authorization,content-type"));
    }
}

#[test]
fn no_other_origin_is_let_in() {
    for flags in [String::new(), format!("--allow-origin {ALLOWED}")] {
        let server = Server::start(nowhere(), &flags);
        for headers in [
            "Origin: http://localhost:3001",
            "Origin: https://localhost:3000",
            "Origin: http://localhost:3000.example.org",
            "Origin: null",
            "Sec-Fetch-Site: same-site\r\nSec-Fetch-Dest: image",
        ] {
            for request in ["GET /api/rules", "POST /api/query", "POST /api/analyse"] {
                let reply = ask(&server, request, headers);
                reply.refuses(403, "--allow-origin");
                assert_eq!(reply.header("access-control-allow-origin"), None);
            }
            assert_eq!(
                ask(&server, "OPTIONS /api/query", headers).header("access-control-allow-origin"),
                None
            );
        }
    }
}

#[test]
fn our_own_page_and_links_need_no_permission() {
    let server = Server::start(nowhere(), "");
    for headers in [
        "Origin: http://localhost:8724",
        "Origin: https://proxy.example.org\r\nSec-Fetch-Site: same-origin",
        "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document",
    ] {
        ask(&server, "GET /api/rules", headers).json(200);
    }
}

#[test]
fn what_is_no_origin_is_refused_at_the_start() {
    for text in ["*", "null", "example.org", "https://*.example.org", "https://example.org/app", "http://a@b"]
    {
        let message = failure(&mut trilha(nowhere(), &["serve", "--port", "0", "--allow-origin", text]), 2);
        assert!(message.contains("scheme, host and port"), "{message}");
    }
}
