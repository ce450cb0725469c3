//! `trilha serve`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::Context;

use super::Options;
use crate::probe::Tablebases;
use crate::server::{self, WebOrigin};

/// Explore, play and review in a browser, and answer over HTTP
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  trilha serve
  curl 'http://127.0.0.1:8724/api/query?position=start'
  curl --data-binary @positions.txt 'http://127.0.0.1:8724/api/query?value_only=true'

The server only reads tables. Where one is missing, it gives the command that makes it.")]
pub struct ServeArguments {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8724)]
    port: u16,

    /// The IP address to listen on. Any but loopback lets other machines in, with no password
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,

    /// Let pages of this origin call the API, such as http://localhost:3000. May be repeated
    #[arg(long, value_name = "ORIGIN")]
    #[allow(rustdoc::bare_urls, reason = "this is the text of --help")]
    allow_origin: Vec<WebOrigin>,

    /// The folder that keeps games between friends on two screens [default: `rooms` among the tables]
    #[arg(long, value_name = "DIR")]
    rooms: Option<PathBuf>,
}

pub fn run(arguments: &ServeArguments, options: &Options) -> anyhow::Result<()> {
    let tablebases = Tablebases::open(options.directory()?, options.rules())?;
    let rooms = arguments.rooms.clone().unwrap_or_else(|| tablebases.directory().join("rooms"));
    let wanted = SocketAddr::new(arguments.host, arguments.port);
    let listener = TcpListener::bind(wanted)
        .with_context(|| format!("cannot listen on {wanted} (--port 0 picks a free port)"))?;
    let url = format!("http://{}", listener.local_addr()?);
    let mut stdout = io::stdout();
    if options.json {
        writeln!(stdout, "{}", serde_json::json!({ "url": url }))?;
    } else {
        writeln!(stdout, "{url}")?;
    }
    stdout.flush()?;
    options.remark("Open that address in a browser. Ctrl-C stops the server.");
    server::run(listener, tablebases, rooms, &arguments.allow_origin).context("the server cannot run")
}
