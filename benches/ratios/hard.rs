//! Times searches with no table, most of them of states that have very many solutions, as whole runs of `puzq`. Every answer is replayed.
//!
//! The yardstick is a random 39x39 board, which has 2^32 solutions. `PUZQ_BASELINE` may name another `puzq`, such
//! as an earlier release's, to time on it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use puztab::dials::{Changes, Definition, EdgeList, Grid, State};
use puztab::text::joined;
use serde_json::Value;

use crate::lookups::scattered;
use crate::timing::{command, compare, is_quick, output, scaled, time, time_process};

/// A state of Lights Out in a file, with the flags that give its rules.
struct Query {
    puzzle: Definition,
    scramble: Vec<i32>,
    state: State,
    file: PathBuf,
    flags: String,
}

impl Query {
    /// Scrambles the goal by random counts, or else by so many `presses`.
    fn new(changes: &Changes, presses: Option<usize>, flags: String, folder: &Path) -> Self {
        let puzzle = Definition::built_in("lights-out").unwrap().changed(changes).unwrap();
        let (moves, positions) = (puzzle.move_count(), puzzle.positions()[0].into());
        let mut scramble = Vec::from_iter(scattered(positions).take(moves).map(|count| count as i32));
        if let Some(presses) = presses {
            scramble.fill(0);
            let mut cells = scattered(moves as u64);
            for _ in 0..presses {
                let cell = cells.find(|&cell| scramble[cell as usize] == 0).unwrap();
                scramble[cell as usize] = 1;
            }
        }
        let undoing = Vec::from_iter(scramble.iter().map(|count| -count));
        let state = puzzle.play(&State::from_iter(vec![0; moves]), &undoing).unwrap();
        let file = folder.join(format!("{}-{presses:?}.txt", flags.replace(' ', "")));
        fs::write(&file, joined(state.iter(), "")).unwrap();
        Self { puzzle, scramble, state, file, flags }
    }

    fn board(side: usize, positions: u64, wrap: bool, presses: Option<usize>, folder: &Path) -> Self {
        let mut changes = Changes::default();
        changes.grid = Some(Grid { rows: side, columns: side });
        changes.positions = Some(vec![positions]);
        changes.wrap = wrap;
        let flags =
            format!("--grid {side}x{side} --positions {positions}{}", if wrap { " --wrap" } else { "" });
        Self::new(&changes, presses, flags, folder)
    }

    /// A tree in which each vertex hangs from a random earlier one.
    fn tree(vertices: usize, folder: &Path) -> Self {
        let edge = |(vertex, random): (u64, u64)| [random % vertex, vertex];
        let edges = Vec::from_iter((1..vertices as u64).zip(scattered(1 << 30)).map(edge));
        let name = format!("tree-{vertices}.edges");
        fs::write(folder.join(&name), joined(edges.iter().map(|edge| joined(edge, " ")), "\n")).unwrap();
        let mut changes = Changes::default();
        changes.edges = Some(EdgeList::of_pairs(&edges).unwrap().into());
        Self::new(&changes, None, format!("--edges {name}"), folder)
    }

    fn command(&self, more: &str) -> Command {
        let line = format!("puzq dials lights-out {} --json{more}", self.flags);
        let mut command = command(&line, self.file.parent().unwrap());
        command.stdin(File::open(&self.file).unwrap()).stderr(Stdio::null());
        command
    }

    /// The reply and its time. Its answer must reach the goal, and if it is proved, be no longer than the scramble.
    fn solve(&self, more: &str) -> (Value, Duration) {
        let mut stdout = Vec::new();
        let time = time(|| stdout = self.command(more).output().unwrap().stdout);
        let reply: Value = serde_json::from_slice(&stdout).unwrap();
        let counts: Vec<i32> = serde_json::from_value(reply["counts"].clone()).unwrap();
        assert!(self.puzzle.goal().is_met_by(&self.puzzle.play(&self.state, &counts).unwrap()));
        assert!(reply["status"] != "solved" || counts.iter().sum::<i32>() <= self.scramble.iter().sum());
        (reply, time)
    }

    fn time_proof(&self, more: &str) -> Duration {
        let (reply, time) = self.solve(more);
        assert_eq!(reply["status"], "solved", "{}", self.flags);
        time
    }

    fn time_baseline(&self) -> Duration {
        time_process(baseline(&self.command("")).stdin(File::open(&self.file).unwrap()))
    }
}

/// The same command for the `puzq` that is the baseline.
fn baseline(own: &Command) -> Command {
    let mut baseline = Command::new(std::env::var_os("PUZQ_BASELINE").unwrap_or(own.get_program().into()));
    baseline.args(own.get_args()).arg("--dir").arg(own.get_current_dir().unwrap()).stderr(Stdio::null());
    baseline
}

/// Times searches that are not hard, whose output must be the baseline's.
fn ordinary(folder: &Path) {
    let batch = |puzzle: &str, count: usize| {
        let file = folder.join(format!("{count}.txt"));
        fs::write(&file, output(&format!("puzq pick {puzzle} --count {}", scaled(count)), folder)).unwrap();
        format!("puzq dials {puzzle} --batch {}", file.display())
    };
    for (title, line) in [
        ("40 states of Rubik's Clock", batch("rubiks-clock", 40)),
        ("20,000 boards of 9x9", batch("lights-out --grid 9x9", 20_000)),
        ("2,000 boards of 19x19", batch("lights-out --grid 19x19", 2000)),
        ("200 boards of 30x30", batch("lights-out --grid 30x30", 200)),
        ("picking 20 Rubik's Clocks of 7 moves", "puzq pick rubiks-clock --length 7 --count 20".into()),
        ("picking 2,000 9x9 of 20 moves", "puzq pick lights-out --grid 9x9 --length 20 --count 2000".into()),
    ] {
        let own = || command(&line, folder);
        assert!(output(&line, folder).as_bytes() == baseline(&own()).output().unwrap().stdout, "{line}");
        let time_own = || time_process(own().stderr(Stdio::null()));
        compare(&format!("{title}, against the baseline"), 15, time_own, || {
            time_process(&mut baseline(&own()))
        });
    }
}

/// The least length of all solutions, by adding one quiet pattern at a time to counts in byte lanes.
fn odometer(start: &[i32], patterns: &[Vec<i32>], positions: u8) -> u32 {
    let bytes = |counts: &[i32]| Vec::from_iter(counts.iter().map(|&count| count as u8));
    let mut counts = bytes(start);
    let patterns = Vec::from_iter(patterns.iter().map(|pattern| bytes(pattern)));
    // The patterns are in echelon form, so the first count of each tells how many multiples it has.
    let radices = Vec::from_iter(
        patterns.iter().map(|pattern| positions / pattern.iter().find(|&&count| count != 0).unwrap()),
    );
    let mut digits = vec![1; patterns.len()];
    let mut least = u32::MAX;
    loop {
        least = least.min(counts.iter().map(|&count| u32::from(count)).sum());
        let Some(next) = (0..digits.len()).rfind(|&row| digits[row] < radices[row]) else { return least };
        digits[next] += 1;
        digits[next + 1..].fill(1);
        for (count, added) in counts.iter_mut().zip(&patterns[next]) {
            *count = (*count + added).min((*count + added).wrapping_sub(positions));
        }
    }
}

pub fn run(folder: &Path) {
    ordinary(folder);
    let board = |side, positions, presses| Query::board(side, positions, false, presses, folder);
    let four = board(if is_quick() { 9 } else { 19 }, 4, None);
    let mut solver = puztab::dials::Solver::new(&puztab::Tables::none(), four.puzzle.clone());
    let patterns = solver.explain(None).unwrap().quiet.unwrap();
    let length = four.solve("").0["length"].clone();
    let plain = || time(|| assert_eq!(length, odometer(&four.scramble, &patterns, 4)));
    compare("19x19 with four positions, against an odometer", 5, || four.time_proof(""), plain);

    let yardstick = board(39, 2, None);
    let against = |title: &str, rounds, query: &Query| {
        compare(
            &format!("{title}, against the baseline's 39x39"),
            rounds,
            || query.time_proof(""),
            || yardstick.time_baseline(),
        )
    };
    against("39x39", 9, &yardstick);
    against("61x61", 5, &board(61, 2, None));
    against("65x65", 5, &board(65, 2, None));
    against("79x79, 300 presses", 5, &board(79, 2, Some(scaled(300))));
    against("159x159, 300 presses", 5, &board(159, 2, Some(scaled(300))));
    against("40x40 with three positions", 5, &board(if is_quick() { 17 } else { 40 }, 3, None));
    against("a tree of 2,000", 9, &Query::tree(2000, folder));
    against("a tree of 100,000", 5, &Query::tree(scaled(100_000), folder));
}

/// Random boards that need more than the usual effort.
pub fn large_proofs(folder: &Path) {
    let yardstick = Query::board(39, 2, false, None, folder);
    for side in [79, 95] {
        let query = Query::board(side, 2, false, None, folder);
        let [(found, time), (proved, _)] = [" --best-effort", " --effort 20"].map(|more| query.solve(more));
        println!(
            "  {side}x{side}: {} found in {time:.2?}; the shortest is {}",
            found["length"], proved["length"]
        );
        let title = format!("{side}x{side} with --effort 20, against the baseline's 39x39");
        compare(&title, 3, || query.time_proof(" --effort 20"), || yardstick.time_baseline());
    }
}

/// A random state of each of 364 boards: squares of two positions up to 100x100, and of three to six up to
/// 40x40, and tori of two, three and five positions up to 38x38.
pub fn large_survey(folder: &Path) {
    let squares = (1..=100)
        .map(|side| (side, 2, false))
        .chain((3..=6).flat_map(|positions| (2..=40).map(move |side| (side, positions, false))));
    let tori = [2, 3, 5].into_iter().flat_map(|positions| (3..=38).map(move |side| (side, positions, true)));
    let (mut proved, mut unproved) = (Vec::new(), Vec::new());
    for (side, positions, wrap) in squares.chain(tori) {
        let query = Query::board(side, positions, wrap, None, folder);
        let (reply, time) = query.solve(" --best-effort");
        if reply["status"] == "solved" { &mut proved } else { &mut unproved }.push((time, query.flags));
    }
    proved.sort();
    println!("  {} of {} are proved. The slowest:", proved.len(), proved.len() + unproved.len());
    proved.iter().rev().take(5).for_each(|(time, flags)| println!("    {flags:40} {time:.2?}"));
    println!("  The others get an answer:");
    unproved.iter().for_each(|(time, flags)| println!("    {flags:40} {time:.2?}"));
}
