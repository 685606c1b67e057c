//! Times boards of up to a million cells, as whole runs of `puzq` that read a file and write the counts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use puztab::dials::{Changes, Definition, Grid, State};
use puztab::text::joined;

use crate::lookups::scattered;
use crate::processes::compile;
use crate::timing::{command, compare, scaled, time_process};

/// Random solvable boards in a file, of a size where each has one solution.
struct Boards {
    file: PathBuf,
    query: String,
    answers: String,
}

impl Boards {
    fn new(grid: Grid, positions: u64, count: usize, folder: &Path) -> Self {
        let mut changes = Changes::default();
        changes.grid = Some(grid);
        changes.positions = Some(vec![positions]);
        let board = Definition::built_in("lights-out").unwrap().changed(&changes).unwrap();
        let solved = State::from_iter(board.positions().iter().map(|_| 0));
        let mut random = scattered(positions);
        let mut states = String::new();
        let mut answers = String::new();
        for _ in 0..count {
            let counts = Vec::from_iter(random.by_ref().take(solved.len()).map(|count| count as i32));
            let state = board.play(&solved, &Vec::from_iter(counts.iter().map(|count| -count))).unwrap();
            states.extend(state.chunks(grid.columns).map(|row| joined(row, "") + "\n"));
            let rows = counts.chunks(grid.columns).map(|row| joined(row, " "));
            answers += &(joined(rows, if count == 1 { "\n" } else { "/" }) + "\n");
        }
        let file = folder.join(format!("{grid}-{positions}.txt"));
        fs::write(&file, states).unwrap();
        let size = match (count, grid.rows) {
            // A single line shows no rows, so it cannot give its own size.
            (1, 1) => grid.to_string(),
            (1, _) => "auto".into(),
            _ => format!("{grid} --batch -"),
        };
        let boards = Self {
            file,
            query: format!("puzq dials lights-out --positions {positions} --counts --grid {size}"),
            answers,
        };
        boards.check(&mut command(&boards.query, folder));
        boards
    }

    fn check(&self, program: &mut Command) {
        let output = program.stdin(File::open(&self.file).unwrap()).output().unwrap();
        assert!(output.stdout == self.answers.as_bytes(), "{program:?}");
    }

    fn time_of(&self, program: &mut Command) -> Duration {
        time_process(program.stdin(File::open(&self.file).unwrap()).stderr(std::process::Stdio::null()))
    }

    fn time(&self) -> Duration {
        self.time_of(&mut command(&self.query, self.file.parent().unwrap()))
    }
}

pub fn run(folder: &Path) {
    let one = |rows, columns, positions| Boards::new(Grid { rows, columns }, positions, 1, folder);
    let million = one(1000, 1000, 2);
    // Compiling for this CPU speeds the chaser up on some machines and slows it on others, so the faster build counts.
    let mut chasers = [("portable", &[][..]), ("native", &["-Ctarget-cpu=native"])]
        .map(|(name, flags)| compile(include_str!("chaser.rs"), name, flags, folder));
    chasers.iter_mut().for_each(|chaser| million.check(chaser));
    compare(
        "1000x1000, against a chaser for that one rule",
        31,
        || million.time(),
        || chasers.iter_mut().map(|chaser| million.time_of(chaser)).min().unwrap(),
    );
    let tenth = one(316, 316, 2);
    compare("1000x1000, against 316x316", 31, || million.time(), || tenth.time());
    let [two, three] = [2, 3].map(|positions| one(996, 996, positions));
    compare("996x996 with three positions, against two", 15, || three.time(), || two.time());
    let row = one(1, 1_000_000, 2);
    compare("1x1000000, against 1000x1000", 31, || row.time(), || million.time());
    let batch = Boards::new(Grid { rows: 100, columns: 100 }, 2, scaled(1000), folder);
    compare(
        "1,000 boards of 100x100, against 10 of 1000x1000",
        7,
        || batch.time(),
        || (0..10).map(|_| million.time()).sum(),
    );
}
