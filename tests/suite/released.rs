//! What was written against a release, or stored by one, still works.

// The program stays as its user wrote it.
#[rustfmt::skip]
#[allow(clippy::type_complexity)]
mod program {
    include!("../data/released/program.rs");

    #[test]
    fn a_program_written_against_them_runs() {
        main().unwrap();
    }
}

/// Each line of `commands.txt` is the start of the SHA-256 of some output, and the shell command that
/// gives it. They run in order, beside the stored files.
#[cfg(all(unix, feature = "parquet"))]
#[test]
fn their_commands_give_the_same_bytes() {
    use std::process::{Command, Stdio};

    use sha2::{Digest, Sha256};

    use crate::common::{Sandbox, data};

    let (sandbox, release) = (Sandbox::new(), data("released"));
    let copy =
        Command::new("cp").arg("-R").arg(release.join("stored/.")).arg(sandbox.path("")).status();
    assert!(copy.unwrap().success());
    let cases = std::fs::read_to_string(release.join("commands.txt")).unwrap();
    assert_eq!(cases.lines().count(), 47);
    for (digest, command) in cases.lines().map(|line| line.split_once(' ').unwrap()) {
        let script = format!(r#"set -e; mill() {{ "$0" "$@"; }}; {command}"#);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_sudokumill")]);
        let output = shell.current_dir(sandbox.path("")).stdin(Stdio::null()).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        let found: String =
            Sha256::digest(output.stdout)[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(found, digest, "{command}");
    }
}
