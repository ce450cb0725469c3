//! Starts `trilha serve` and talks to it. The load benchmark shares this file.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// A server on a free loopback port, stopped when dropped.
pub struct Server {
    pub process: Child,
    pub address: SocketAddr,
}

impl Server {
    pub fn start(tables: &Path, flags: &str) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trilha"));
        command
            .args(["serve", "--port", "0", "--quiet", "--tables"])
            .arg(tables)
            .args(flags.split_whitespace());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address = url.trim_end().strip_prefix("http://").and_then(|address| address.parse().ok());
        let server = Server { process, address: address.expect("the server prints its URL") };
        assert!(server.address.ip().is_loopback());
        server
    }

    pub fn connect(&self) -> io::Result<Connection> {
        let stream = TcpStream::connect(self.address)?;
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        Ok(Connection(BufReader::new(stream)))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Connection(BufReader<TcpStream>);

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Connection {
    pub fn get(&mut self, target: &str) -> io::Result<Reply> {
        self.send(format!("GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes())
    }

    /// Sends a whole request as it is given.
    pub fn send(&mut self, request: &[u8]) -> io::Result<Reply> {
        self.write(request)?;
        self.reply()
    }

    /// Sends bytes, and waits for no reply.
    pub fn write(&mut self, request: &[u8]) -> io::Result<()> {
        self.0.get_mut().write_all(request)
    }

    /// Whether a reply has begun to arrive.
    pub fn has_reply(&mut self) -> bool {
        let stream = self.0.get_ref();
        stream.set_nonblocking(true).unwrap();
        let has_bytes = stream.peek(&mut [0]).is_ok();
        stream.set_nonblocking(false).unwrap();
        has_bytes
    }

    /// The next reply, with its chunks joined and its compression undone.
    pub fn reply(&mut self) -> io::Result<Reply> {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if self.0.read_line(&mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let status =
            head.split(' ').nth(1).and_then(|code| code.parse().ok()).ok_or(io::ErrorKind::InvalidData)?;
        let mut reply = Reply { status, head, body: String::new() };
        let bytes = match reply.header("content-length") {
            Some(length) => self.bytes(length.parse().map_err(io::Error::other)?)?,
            None if status == 204 => Vec::new(),
            None => self.chunks()?,
        };
        reply.body = match reply.header("content-encoding") {
            Some("gzip") => io::read_to_string(flate2::read::GzDecoder::new(&bytes[..]))?,
            _ => String::from_utf8(bytes).map_err(io::Error::other)?,
        };
        Ok(reply)
    }

    fn bytes(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn chunks(&mut self) -> io::Result<Vec<u8>> {
        let mut joined = Vec::new();
        loop {
            let mut line = String::new();
            self.0.read_line(&mut line)?;
            let length = usize::from_str_radix(line.trim_end(), 16).map_err(io::Error::other)?;
            joined.extend(self.bytes(length)?);
            self.bytes("\r\n".len())?;
            if length == 0 {
                return Ok(joined);
            }
        }
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}
