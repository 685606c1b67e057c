//! The verifier can fail: for each thing that it claims, a table with right checksums and only that fault.

use std::fs;
use std::path::PathBuf;

use crate::format::{body, reseal, routes, word};
use crate::support::Sandbox;

/// A sound table to make forgeries of.
struct Original {
    sandbox: Sandbox,
    path: PathBuf,
    file: Vec<u8>,
}

impl Original {
    fn new(puzzle: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("puzgen build {puzzle}")).exits(0);
        let path = sandbox.tables().files().unwrap().remove(0);
        Self { file: fs::read(&path).unwrap(), sandbox, path }
    }

    fn body(&self) -> Vec<u8> {
        self.file[body(&self.file)].into()
    }

    /// Puts a table in its place whose header has lost so many bytes at its end, and gained these.
    fn forge(&self, dropped: usize, header_end: &[u8], contents: &[u8]) -> &Sandbox {
        let header = [&self.file[24..body(&self.file).start - 4 - dropped], header_end].concat();
        let lengths =
            [&(header.len() as u32).to_le_bytes()[..], &(contents.len() as u64).to_le_bytes()].concat();
        let checksums = vec![0; 4 * contents.len().div_ceil(4096)];
        let mut file = [&self.file[..12], &lengths, &header, &[0; 4], contents, &checksums].concat();
        let place = body(&file);
        reseal(&mut file, place);
        fs::write(&self.path, file).unwrap();
        &self.sandbox
    }

    /// The same for an hourglass table with other routes for one triple. All that follows them moves up.
    fn with_routes(&self, max: usize, [x, y, z]: [usize; 3], new: &[u8]) -> &Sandbox {
        let start = body(&self.file).start;
        let old = routes(&self.file, max, [x, y, z]);
        let mut contents = self.body();
        let directory = contents.len() - 4 * max * (max + 1);
        let section = word(&contents, directory + 8 * (y * (y - 1) / 2 + x - 1), 8);
        let mut shift = |at: usize, width: usize, base: usize| {
            let offset = word(&contents, at, width);
            if base + offset >= old.end - start {
                contents[at..at + width]
                    .copy_from_slice(&(offset + new.len() - old.len()).to_le_bytes()[..width]);
            }
        };
        let first_record = section + word(&self.body(), section, 4);
        (section..first_record).step_by(4).for_each(|at| shift(at, 4, section));
        (directory..self.body().len()).step_by(8).for_each(|at| shift(at, 8, 0));
        contents.splice(old.start - start - 1..old.end - start, [&[new.len() as u8], new].concat());
        self.forge(0, &[], &contents)
    }
}

#[test]
fn each_fault_of_an_hourglass_front_is_found() {
    let table = Original::new("hourglass --max 13 --max-target 27");
    let front = [2, 2, 13, 1, 26, 25, 0, 14, 73];
    // The forger itself is sound: another optimal plan, of another length, passes.
    table.with_routes(13, [11, 13, 27], &front).run("puzgen verify").exits(0);
    table.with_routes(13, [2, 3, 6], &[0, 4, 5]).run("puzgen verify").exits(0);
    for (fault, triple, routes) in [
        ("a plan that misses its target", [2, 3, 6], &[0, 19][..]),
        ("a plan that is right but longer", [2, 3, 6], &[0, 31]),
        ("as few steps, but more setup", [2, 5, 6], &[1, 2, 7]),
        ("no plan, which would be impossible", [2, 3, 6], &[]),
        ("no plan of fewest steps", [11, 13, 27], &front[3..]),
        ("no trade of steps for setup", [11, 13, 27], &[2, 2, 13, 0, 14, 73]),
        ("no perfect plan", [11, 13, 27], &front[..6]),
    ] {
        let outcome = table.with_routes(13, triple, routes).run("puzgen verify");
        let named = format!("{} {} {}", triple[0], triple[1], triple[2]);
        assert!(outcome.code == 3 && outcome.stderr.contains(&named), "{fault}: {outcome:?}");
    }
    let sandbox = table.with_routes(13, [2, 3, 6], &[0, 31]);
    sandbox.run("puzgen verify").says(3, &["--force"]);
    sandbox.run("puzgen build hourglass --max 13 --max-target 27 --force").exits(0);
    sandbox.run("puzgen verify").exits(0);
}

#[test]
fn a_longer_plan_is_found_whether_or_not_the_sample_has_its_pair() {
    let table = Original::new("hourglass --max 100");
    let [sampled, full] =
        ["", " --full"].map(|flag| table.sandbox.run(&format!("puzgen verify{flag}")).exits(0));
    assert!(sampled.contains("1522 of 3044 pairs") && sampled.contains("--full"), "{sampled}");
    assert!(full.contains("every plan replayed and proved optimal") && !full.contains("--full"), "{full}");
    // The sample has every second pair, and these are neighbours. Each runs its small glass three times.
    for (triple, named) in [([1, 3, 3], "1 3 3"), ([2, 3, 6], "2 3 6")] {
        for flag in ["", " --full"] {
            table.with_routes(100, triple, &[0, 31]).run(&format!("puzgen verify{flag}")).says(3, &[named]);
        }
    }
}

fn records(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The block of some distances of three bits, in which 7 is "impossible".
fn planes(distances: &[u64]) -> Vec<u8> {
    let plane = |bit: u32| {
        (0..).zip(distances).fold(u64::MAX << distances.len(), |plane, (state, distance)| {
            plane | (distance >> bit & 1) << state
        })
    };
    (0..3).flat_map(|bit| plane(bit).to_le_bytes()).collect()
}

#[test]
fn each_fault_of_a_dial_answer_is_found() {
    // Two bits for each move: the states 0, 4 and 2 take nothing, +2 and +4.
    let table = Original::new("custom --moves 2_4 --positions 6");
    assert_eq!(table.body(), records(&[0, 0b0001, 0b0100]));
    for (fault, answers) in [
        ("an answer that misses the goal", [0, 0b0100, 0b0100]),
        ("an answer that is right but longer", [0, 0b0001, 0b0010]),
        ("no answer, which would be impossible", [0, 0, 0b0100]),
        ("moves where none are needed", [0b0101, 0b0001, 0b0100]),
    ] {
        let outcome = table.forge(0, &[], &records(&answers)).run("puzgen verify");
        assert!(outcome.code == 3 && outcome.stderr.contains("is wrong"), "{fault}: {outcome:?}");
    }
    // The header ends with each move's step along one axis, and the layout. Here move 2 seems to do nothing,
    // which would make the longer answer look optimal.
    let sandbox = table.forge(5, &[1, 2, 1, 0, 0], &records(&[0, 0b0001, 0b0010]));
    sandbox.run("puzgen verify").says(3, &["header"]);
    let sandbox = table.forge(5, &[1, 2, 1, 2, 0], &records(&[0, 0b0001, 0b0010]));
    sandbox.run("puzgen verify").says(3, &["header"]);
    // Here neither does anything, and all states but the goal are called impossible.
    table.forge(5, &[1, 0, 1, 0, 1, 3, 1], &planes(&[0, 7, 7])).run("puzgen verify").says(3, &["is wrong"]);
}

#[test]
fn each_fault_of_a_distance_between_stops_is_found() {
    let table = Original::new("custom --moves 2 --positions 7 --stops --reversible");
    let sound = [0, 7, 1, 7, 2, 7, 3];
    table.forge(1, &[3], &planes(&sound)).run("puzgen verify").exits(0);
    for (fault, longest, distances) in [
        ("too short", 3, [0, 7, 1, 7, 2, 7, 2]),
        ("too long", 4, [0, 7, 1, 7, 2, 7, 4]),
        ("a false impossible", 3, [0, 7, 1, 7, 2, 7, 7]),
        ("a false solution", 3, [0, 1, 1, 2, 2, 3, 3]),
        ("a goal that is not at 0", 4, [1, 7, 2, 7, 3, 7, 4]),
        ("one past the header's longest", 2, sound),
    ] {
        let outcome = table.forge(1, &[longest], &planes(&distances)).run("puzgen verify");
        assert!(outcome.code == 3 && outcome.stderr.contains("is wrong"), "{fault}: {outcome:?}");
    }
}

#[test]
fn low_bits_that_differ_or_end_too_soon_are_found() {
    let table = Original::new("lights-out --grid 3x7");
    let mut flipped = table.body();
    flipped[77_777] ^= 0x10;
    for (longest, contents) in [(21, flipped), (20, table.body())] {
        for line in ["puzgen verify", "puzq stats lights-out --grid 3x7 --table-only"] {
            table.forge(1, &[longest], &contents).run(line).says(3, &["is wrong"]);
        }
    }
}
