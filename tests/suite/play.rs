//! The server's guards. The page itself is tested in a browser, from `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::common::*;

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(sandbox: &Sandbox, options: &str) -> Server {
        let mut child = sandbox
            .command(&format!("play awkward.csv --port 0 --no-open --threads 1 {options}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(address.starts_with("http://127.0.0.1:"));
        Server { child, host: address["http://".len()..].trim_end_matches('/').to_owned() }
    }

    /// The status and the rest of the response. `{}` in the headers stands for the server's own host.
    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let (headers, length) = (headers.replace("{}", &self.host), body.len());
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\nConnection: close"
        );
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        // A server that refuses a body may reset the connection after its answer.
        _ = stream.read_to_string(&mut response);
        (response[9..12].parse().unwrap(), response)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let status = |request, headers| server.ask(request, headers, "").0;
    assert_eq!(status("GET /", "Host: {}"), 200);
    assert_eq!(status("GET /api/file", "Host: {}\r\nOrigin: http://{}"), 200);
    assert_eq!(status("GET /api/file", "Host: other.example"), 403);
    assert_eq!(status("GET /api/file", "Host: {}\r\nOrigin: http://other.example"), 403);
    assert_eq!(status("GET /api/file", "Host: {}\r\nOrigin: null"), 403);
    assert_eq!(status("GET /awkward.csv", "Host: {}"), 404);
    assert!(server.ask("GET /api/file", "Host: {}", "").1.contains("\"count\":5"));

    let port = server.host.rsplit(':').next().unwrap();
    sandbox
        .run(&format!("play --no-open --port {port}"))
        .exits(2, &format!("port {port} is in use; choose another with --port"));
}

#[test]
fn the_size_and_the_work_of_a_request_are_capped() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let post = |path: &str, body: &str| server.ask(&format!("POST /api/{path}"), "Host: {}", body);
    assert_eq!(post("read", &format!(r#"{{"size": 9, "text": "{}"}}"#, ".".repeat(33_000))).0, 413);
    assert_eq!(post("new", r#"{"size": 25, "difficulty": "expert"}"#).0, 422);
    assert_eq!(post("grade", r#"{"box": [3, 3], "clues": [1, 2]}"#).0, 422);
    assert_eq!(post("grade", r#"{"box": [900, 900], "clues": []}"#).0, 422);
    assert!(
        post("new", r#"{"size": 9, "difficulty": "hard"}"#).1.contains(r#""difficulty":"hard""#)
    );
}

#[test]
fn requests_keep_to_the_steps_that_were_given() {
    let (sandbox, blank) = (Sandbox::new(), r#"{"size": 16, "text": ""}"#);
    for (options, status) in [("", "multiple"), ("--max-steps 3 --backend portable", "unknown")] {
        let (_, answer) = Server::start(&sandbox, options).ask("POST /api/read", "Host: {}", blank);
        assert!(answer.contains(&format!(r#""status":"{status}""#)), "{options}");
    }
}
