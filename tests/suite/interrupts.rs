//! Ctrl-C, or a request to terminate, while a file is being written.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::support::Sandbox;

/// Signals a command once it has begun a hidden file in `folder`, and gives the files that are left there.
fn left_after(sandbox: &Sandbox, line: &str, signal: i32, folder: &str) -> Vec<String> {
    fs::create_dir_all(sandbox.path(folder)).unwrap();
    let names = || Vec::from_iter(sandbox.files(folder).into_iter().filter(|name| name != ".puztab.lock"));
    let mut command = sandbox.command(line).stdout(Stdio::null()).spawn().unwrap();
    while !names().iter().any(|name| name.starts_with('.')) {
        assert!(command.try_wait().unwrap().is_none(), "{line}");
    }
    sandbox.shell(&format!("kill -{signal} {}", command.id())).exits(0);
    let output = command.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), &output.stderr[..]), (Some(signal), &b""[..]), "{line}");
    names()
}

#[test]
fn a_stopped_worksheet_leaves_the_old_one_and_nothing_else() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let sandbox = Sandbox::new();
        sandbox.write("sheet.html", "old");
        let line = "puzq pick clocks --length 10..17 --count 10000 --sheet sheet.html";
        assert_eq!(left_after(&sandbox, line, signal, "."), ["sheet.html"]);
        assert_eq!(fs::read_to_string(sandbox.path("sheet.html")).unwrap(), "old");
    }
}

#[test]
fn a_stopped_batch_of_pictures_leaves_only_whole_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("states", "330222212\n".repeat(100_000));
    for name in left_after(&sandbox, "puzq clocks --batch states --svg out/plan.svg", libc::SIGINT, "out") {
        let picture = fs::read_to_string(sandbox.path("out").join(&name)).unwrap();
        assert!(name.starts_with("plan-") && picture.trim_end().ends_with("</svg>"), "{name}");
    }
}

#[test]
fn a_stopped_build_leaves_no_partial_table() {
    let left = left_after(&Sandbox::new(), "puzgen build hourglass --max 500", libc::SIGINT, "tables");
    assert_eq!(left, [""; 0]);
}
