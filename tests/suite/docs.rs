//! Runs every command that the manual and `--help` show.
//!
//! In a `console` block, `$ ` starts a command and the lines after it are its output, stderr
//! included. A `cat` of a file that is not there yet creates it. The commands of one page share
//! a folder. The `sh` blocks hold only commands that start with `cargo`, which `.ci/run` runs. It
//! also runs the `shell` and `pycon` blocks' commands, since `cargo test` needs no Node and no Python.

use std::fs;
use std::path::PathBuf;

use crate::support::{Sandbox, blocks, in_repository};

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file()).chain(["README.md", "CHANGELOG.md"].map(in_repository))
}

/// Output without what differs from run to run: the time taken and the place of the tables.
fn steady(output: &str, sandbox: &Sandbox) -> String {
    let line = |line: &str| match line
        .split_once("built in ")
        .and_then(|(before, rest)| Some((before, rest.split_once(" s, ")?.1)))
    {
        Some((before, after)) => format!("{before}built, {after}\n"),
        None => format!("{line}\n"),
    };
    output.replace(sandbox.path("tables").to_str().unwrap(), "~/.cache/puztab").lines().map(line).collect()
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let mut commands = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let sandbox = Sandbox::new();
        assert!(
            blocks(&page, "sh").flat_map(str::lines).all(|line| line.starts_with("cargo ")),
            "{}",
            path.display()
        );
        for exchange in
            blocks(&page, "console").flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ "))
        {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            if let Some(file) = command.strip_prefix("cat ").filter(|file| !sandbox.path(file).exists()) {
                sandbox.write(file, format!("{}\n", shown.trim_end()));
            }
            let printed = sandbox.shell(&format!("exec 2>&1; {command}")).stdout;
            assert_eq!(steady(&printed, &sandbox), steady(shown, &sandbox), "{}: {command}", path.display());
            commands += 1;
        }
    }
    assert!(commands > 30);
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept =
        heading.trim_start_matches('#').trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", path.display());
        }
    }
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    let sandbox = Sandbox::new();
    for (file, query) in [("clocks.svg", "clocks 330222212"), ("hourglass.svg", "hourglass 13 11 27 -d 12")] {
        sandbox.run(&format!("puzq {query} --svg {file}")).exits(0);
        assert_eq!(
            fs::read(sandbox.path(file)).unwrap(),
            fs::read(in_repository("docs/images").join(file)).unwrap(),
            "{file}"
        );
    }
}

#[test]
fn every_command_has_examples_that_run() {
    let sandbox = Sandbox::new();
    for binary in ["puzgen", "puzq"] {
        let help = sandbox.run(&format!("{binary} --help")).exits(0);
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .map_while(|line| line.split_whitespace().next());
        for command in listed.filter(|command| *command != "help") {
            let help = sandbox.run(&format!("{binary} {command} --help")).exits(0);
            let examples = help
                .split_once("Examples:\n")
                .unwrap_or_else(|| panic!("{binary} {command} has no examples"))
                .1;
            // The shell has `pipefail` set, so a failure anywhere in a pipeline counts.
            examples.lines().for_each(|example| _ = sandbox.shell(example).exits(0));
            assert!(sandbox.run(&format!("{binary} completions bash")).exits(0).contains(command));
        }
    }
    for page in ["puzq.1", "puzq-hourglass.1", "puzgen-build.1"] {
        assert!(fs::read_to_string(sandbox.path("man1").join(page)).unwrap().contains(".SH OPTIONS"));
    }
}

#[test]
fn help_puts_every_flag_under_a_heading_and_hides_those_that_cannot_apply() {
    let help = |command: &str| Sandbox::new().run(&format!("{command} -h")).exits(0);
    for command in ["clocks", "dials", "hourglass", "times", "explain", "stats", "pick"]
        .map(|name| format!("puzq {name}"))
    {
        let help = help(&command);
        assert_eq!(
            help.split("Options:\n").nth(1).unwrap().split("\n\n").next().unwrap().lines().count(),
            1,
            "{help}"
        );
    }
    for (command, flag) in [
        ("puzq clocks", "--grid"),
        ("puzq clocks", "--wca"),
        ("puzq times", "--dir"),
        ("puzq man", "--json"),
        ("puzgen man", "--dir"),
    ] {
        assert!(!help(command).contains(flag) && help("puzq dials").contains(flag), "{command} {flag}");
    }
}
