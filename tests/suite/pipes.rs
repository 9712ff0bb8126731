//! A pause in a pipe changes no answer.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use sudokumill::{Engine, Error, InputOptions, Job, Labeller, Reader, Source};

use crate::common::*;
use crate::reading::fill;

/// Gives a line at a time, with a pause before each.
struct Slow(io::Cursor<String>);

impl Read for Slow {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        std::thread::sleep(Duration::from_millis(40));
        let rest = self.0.fill_buf()?;
        let line = rest.iter().position(|&byte| byte == b'\n').map_or(rest.len(), |end| end + 1);
        let length = line.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn values(source: Source, keep: bool) -> Vec<String> {
    let (reader, mut values) = (Reader::new([source], InputOptions::default()).unwrap(), vec![]);
    let labeller = Labeller::new(Engine::new(), Job::solve()).keep(keep);
    let outcome = labeller.for_each(reader, &(), |table| {
        for row in 0..table.len() {
            values.extend(table.columns().map(|(_, column)| column.value(row).to_string()));
        }
        Ok::<(), Error>(())
    });
    outcome.map(|_| values).unwrap()
}

#[test]
fn a_slow_pipe_is_read_as_a_file_is() {
    for (template, expected) in [
        ("puzzle,solution\n{0},\n{1},{s2}\n", "the supplied solution is wrong"),
        ("{0}\n{1},{s2}\n{2},{s2}\n", "the supplied solution is wrong"),
        ("{0}\n\n{s0}\n{1} {s2}\n{2} {s2}\n", "the supplied solution is wrong"),
        ("{\"puzzle\": \"{0}\"}\n{\"puzzle\": \"{1}\", \"by\": \"Ann\"}\n", "Ann"),
        ("{0}\n{1}77\n# a comment\n{1} {s2}\n{2} {s2}\n", "83 cells"),
        ("{0}\nid,puzzle\n1,{1}\n2,{2}\n3,{2}\n", SOLUTIONS[0]),
    ] {
        let mut seen = String::new();
        for keep in [false, true] {
            let whole = values(Source::bytes(fill(template)), keep);
            assert_eq!(values(Source::stream(Slow(io::Cursor::new(fill(template)))), keep), whole);
            seen += &whole.concat();
        }
        assert!(seen.contains(expected), "{template}: {seen}");
    }
}

#[test]
fn a_plain_puzzle_of_any_board_is_answered_at_once() {
    for puzzle in ["..343412.14..3..".to_owned(), format!("1G{}", ".".repeat(254))] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("solve -q --columns puzzle");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{puzzle}").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.nth(1).unwrap().unwrap(), puzzle);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_damaged_puzzle_is_answered_at_once_too() {
    let sandbox = Sandbox::new();
    for (options, damaged) in [("", &PUZZLES[0][1..]), ("--layout lines", "junk")] {
        let mut command = sandbox.command(&format!("solve -q --columns status {options}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
        for (line, status) in
            [(PUZZLES[0], "unique"), (damaged, "malformed"), (PUZZLES[1], "unique")]
        {
            writeln!(child.stdin.as_mut().unwrap(), "{line}\n# a comment").unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), status);
        }
        assert!(child.wait().unwrap().success());
    }
}
