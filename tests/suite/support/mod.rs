//! What the tests share: a sandbox for the binaries, and solvers that owe nothing to the product.

pub mod chaser;
pub mod dial_rules;
pub mod lights;
pub mod step_rules;
pub mod torus;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use puztab::dials::{Changes, Definition, Goal};
use puztab::{Request, Tables, hourglass};
use serde_json::Value;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The contents of each fenced block of one language, in a page of the manual.
#[cfg(unix)]
pub fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

pub fn hourglass_table(max: u64, max_target: u64) -> Request {
    Request::Hourglass(hourglass::Range::new(max, max_target).unwrap())
}

pub fn with_goal(definition: Definition, goal: Goal) -> Definition {
    let mut changes = Changes::default();
    changes.goal = Some(match goal {
        Goal::State(state) => puztab::text::joined(state.iter(), " "),
        _ => "same".into(),
    });
    definition.changed(&changes).unwrap()
}

pub fn dial_table(definition: &Definition) -> Request {
    Request::Dials(definition.clone().into())
}

/// A working folder, with its tables in `tables`.
pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Checks the exit code, and gives stdout.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "{self:?}");
        self.stdout
    }

    /// Checks the exit code, and that stderr has each of `parts`.
    #[track_caller]
    pub fn says(self, code: i32, parts: &[&str]) -> String {
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{parts:?} in {self:?}");
        self.exits(code)
    }

    #[track_caller]
    pub fn json(self, code: i32) -> Value {
        serde_json::from_str(&self.exits(code)).unwrap()
    }

    /// The objects of JSON Lines output.
    #[track_caller]
    pub fn objects(self, code: i32) -> Vec<Value> {
        self.exits(code).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each dial reply's length, or else its status, with spaces between.
    #[track_caller]
    pub fn lengths(self, code: i32) -> String {
        let word = |row: Value| {
            row["status"]
                .as_str()
                .filter(|_| row["length"].is_null())
                .map_or(row["length"].to_string(), String::from)
        };
        Vec::from_iter(self.objects(code).into_iter().map(word)).join(" ")
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The names of the files in a folder, in order.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    pub fn tables(&self) -> Tables {
        Tables::at(self.path("tables"))
    }

    /// Builds a table, and gives its path.
    pub fn build(&self, request: &Request) -> PathBuf {
        self.tables().build(request, |_| {}).unwrap().table.path
    }

    /// A command line, split at spaces; an underscore in it stands for a space within an argument.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ').map(|word| word.replace('_', " "));
        let mut command = Command::new(match words.next().as_deref() {
            Some("puzq") => env!("CARGO_BIN_EXE_puzq"),
            Some("puzgen") => env!("CARGO_BIN_EXE_puzgen"),
            other => panic!("no such binary: {other:?}"),
        });
        command.args(words);
        self.confine(command)
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        let binaries = Path::new(env!("CARGO_BIN_EXE_puzq")).parent().unwrap();
        let mut command = Command::new("bash");
        command
            .args(["-o", "pipefail", "-c", script])
            .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        finish(self.confine(command), Vec::new())
    }

    fn confine(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path()).env("PUZTAB_DIR", self.path("tables"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.feed(line, "")
    }

    pub fn feed(&self, line: &str, stdin: impl AsRef<[u8]>) -> Outcome {
        finish(self.command(line), stdin.as_ref().to_vec())
    }
}

fn finish(mut command: Command, input: Vec<u8>) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // The program may rightly stop before it has read everything.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: output.status.code().expect("no crash"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// How many puzzles have each length, where those counts are small.
pub fn by_length<P>(distribution: &puztab::Distribution<P>) -> Vec<u64> {
    distribution.counts().map(|count| count.parse().unwrap()).collect()
}
