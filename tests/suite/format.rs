//! The table formats, which every later release must read: stored tables, the generator's bytes,
//! and a reader written from `docs/format.md` alone.

use std::fs;
use std::ops::Range;

use puztab::Tables;
use puztab::VerifyMode;
use puztab::dials::{self, Definition};
use puztab::hourglass::{self, Cost, Options, Puzzle};

use crate::support::dial_rules::Plain;
use crate::support::step_rules::{fronts, replay};
use crate::support::{Sandbox, dial_table, hourglass_table, in_repository};

/// Tables that the first release wrote. They must never be made again.
const FIXTURES: &str = "tests/fixtures/version-1";

/// The stored dial table's puzzle. It has two planes, a stride of 2 and unsolvable states.
pub fn fixture_lock() -> Plain {
    let turns = |n: i32| vec![n, n * n, n + 2 * (n / 3), n];
    Plain { positions: vec![6, 5, 4, 3], moves: (1..=6).map(turns).collect(), reversible: true }
}

pub fn word(bytes: &[u8], at: usize, width: usize) -> usize {
    bytes[at..at + width].iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

pub fn body(file: &[u8]) -> Range<usize> {
    let start = 24 + word(file, 12, 4) + 4;
    start..start + word(file, 16, 8)
}

/// Makes the checksums fit whatever the header and the body now hold.
pub fn reseal(file: &mut [u8], body: Range<usize>) {
    let header = crc32fast::hash(&file[..body.start - 4]);
    file[body.start - 4..body.start].copy_from_slice(&header.to_le_bytes());
    let blocks: Vec<u8> =
        file[body.clone()].chunks(4096).flat_map(|block| crc32fast::hash(block).to_le_bytes()).collect();
    file[body.end..].copy_from_slice(&blocks);
}

fn varint(bytes: &[u8], at: &mut usize) -> usize {
    let (skip, width) = if bytes[*at] < 251 { (0, 1) } else { (1, 2 << (bytes[*at] - 251)) };
    *at += skip + width;
    word(bytes, *at - width, width)
}

/// Where in an hourglass table the routes of a reduced triple lie.
pub fn routes(file: &[u8], max: usize, [x, y, z]: [usize; 3]) -> Range<usize> {
    let body = body(file);
    let directory = body.end - 8 * (max * (max + 1) / 2);
    let section = body.start + word(file, directory + 8 * (y * (y - 1) / 2 + x - 1), 8);
    let mut at = section + word(file, section + 4 * ((z - 1) / 8), 4);
    let mut record = || {
        let length = varint(file, &mut at);
        at += length;
        at - length..at
    };
    (0..=(z - 1) % 8).map(|_| record()).last().unwrap()
}

/// The plan notation of the route at `at`.
fn plan(file: &[u8], at: &mut usize, x: u64, y: u64) -> String {
    let mut a = 0;
    let mut b = 0;
    let mut words = Vec::new();
    let mut play = |code: usize, words: &mut Vec<String>| {
        let flip = match (code, a == 0, b == 0) {
            (0 | 4, ..) | (1, true, true) => "AB",
            (1 | 2, _, true) | (3, _, false) => "B",
            (1..=3, ..) => "A",
            _ => "",
        };
        a = if flip.contains('A') { x - a } else { a };
        b = if flip.contains('B') { y - b } else { b };
        let wait: u64 = if code < 2 { a.min(b) } else { a.max(b) };
        a = a.saturating_sub(wait);
        b = b.saturating_sub(wait);
        words.push(format!("{flip} {wait}"));
    };
    (0..varint(file, at)).for_each(|_| play(1, &mut words));
    words.push("start".into());
    loop {
        let stretch = varint(file, at);
        (0..=stretch / 12).for_each(|_| play(stretch % 12 / 2, &mut words));
        if stretch % 2 == 1 {
            return words.join(" ");
        }
    }
}

#[test]
fn the_stored_hourglass_table_reads_as_documented_and_through_the_library() {
    let file = fs::read(in_repository(FIXTURES).join("hourglass.puztab")).unwrap();
    assert_eq!(file[..12], *b"\x89PUZTAB\n\x01\0\0\0");
    let mut resealed = file.clone();
    reseal(&mut resealed, body(&file));
    assert_eq!(resealed, file);
    assert_eq!(file[routes(&file, 13, [11, 13, 27])], [2, 2, 13, 1, 26, 25, 0, 14, 73]);

    let mut solver = hourglass::Solver::new(&Tables::at(in_repository(FIXTURES)).table_only());
    let mut all = Options::default();
    all.all = true;
    for (x, y) in
        (1..=13).flat_map(|y| (1..=y).map(move |x| (x, y))).filter(|&(x, y)| num_integer::gcd(x, y) == 1)
    {
        for (z, front) in fronts(&[x, y], 50) {
            let Range { start: mut at, end } = routes(&file, 13, [x, y, z].map(|value| value as usize));
            let read: Vec<Cost> =
                std::iter::from_fn(|| (at < end).then(|| replay(&[x, y], z, &plan(&file, &mut at, x, y))))
                    .collect();
            let answer = solver.solve(&Puzzle::new(&[x, y], z).unwrap(), &all).unwrap();
            assert_eq!(read, front);
            assert!(answer.plans().iter().map(|plan| replay(&[x, y], z, &plan.to_string())).eq(front));
        }
    }
}

#[test]
fn the_stored_dial_table_opens_and_is_right() {
    let tables = Tables::at(in_repository(FIXTURES)).table_only();
    let plain = fixture_lock();
    let mut solver = dials::Solver::new(&tables, plain.definition());
    let distances = plain.distances(&[vec![0; 4]]);
    for state in plain.states() {
        let answer = solver.solve(&state[..].into()).unwrap();
        assert_eq!(answer.length(), distances.get(&state).copied());
        assert!(answer.counts().is_none_or(|counts| plain.play(&state, counts) == [0; 4]));
    }
    let verified = tables
        .files()
        .unwrap()
        .iter()
        .map(|path| tables.verify(path, VerifyMode::Usual, |_| {}).unwrap().table.name)
        .collect::<Vec<_>>();
    assert_eq!(verified, ["hourglass", "own"]);
}

#[test]
fn the_stored_tables_of_format_2_open_and_are_right() {
    let tables = Tables::at(in_repository("tests/fixtures/version-2"));
    let verified = |path: &std::path::PathBuf| {
        let table = tables.verify(path, VerifyMode::Usual, |_| {}).unwrap().table;
        assert_eq!(table, tables.inspect(path).unwrap());
        table.name
    };
    assert_eq!(
        Vec::from_iter(tables.files().unwrap().iter().map(verified)),
        ["custom", "custom", "hourglass", "lights-out", "merlin"]
    );
}

#[test]
fn the_clocks_table_reads_as_documented() {
    let sandbox = Sandbox::new();
    let file = fs::read(sandbox.build(&dial_table(&Definition::built_in("clocks").unwrap()))).unwrap();
    assert_eq!(file[8], 2);
    let entry = word(&file, body(&file).start + 4 * usize::from_str_radix("330222212", 4).unwrap(), 4);
    assert_eq!(Vec::from_iter((0..9).map(|number| entry >> (2 * number) & 3)), [0, 0, 0, 1, 1, 0, 0, 1, 1]);
}

#[test]
fn a_table_of_distances_reads_as_documented() {
    // One move for each of 21 lights, so that a state's distance is the number of its set bits.
    let moves = (0..21).map(|of| (0..21).map(|dial| i32::from(of == dial)).collect()).collect();
    let sandbox = Sandbox::new();
    let file = fs::read(
        sandbox.build(&dial_table(&Plain { positions: vec![2; 21], moves, reversible: false }.definition())),
    )
    .unwrap();
    let body = body(&file);
    assert_eq!((&file[body.start - 7..body.start - 4], body.len()), (&[1, 2, 21][..], 16 << 15));
    for state in (0..1 << 21).step_by(997) {
        let bit = |bit: usize| {
            (word(&file, body.start + 16 * (state / 64) + 8 * bit, 8) >> (state % 64) & 1) << bit
        };
        assert_eq!(bit(0) + bit(1), state.count_ones() as usize % 4);
    }
}

#[test]
fn a_forced_build_replaces_a_table_of_format_1() {
    let sandbox = Sandbox::new();
    let name = "own-f7c4ad28f2b8a70f.puztab";
    sandbox.write(name, fs::read(in_repository(FIXTURES).join(name)).unwrap());
    sandbox.write("lock.toml", fixture_lock().toml());
    assert!(sandbox.run("puzgen build lock.toml --dir .").exits(0).contains("kept"));
    sandbox.run("puzgen build lock.toml --dir . --force").exits(0);
    assert_eq!(fs::read(sandbox.path(name)).unwrap()[8], 2);
}

/// A change here is a change to the format or to a tie rule. Make it only on purpose.
#[test]
fn the_generator_writes_the_known_bytes_on_any_number_of_threads() {
    let known = [
        (hourglass_table(60, 60), 0xac55_e67c),
        (dial_table(&Definition::built_in("clocks").unwrap()), 0x6b54_ecba),
        (dial_table(&Definition::built_in("clocksync").unwrap()), 0x94bc_bdfd),
        (dial_table(&Definition::built_in("lights-out").unwrap()), 0x6c9d_be5f),
        (dial_table(&Plain::geared_lock().definition()), 0x8014_e780),
    ];
    for threads in [1, 5] {
        let sandbox = Sandbox::new();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        // A CRC that ran on through the header's own CRC would be blind to the header.
        let checksum = |file: Vec<u8>| crc32fast::hash(&file[body(&file).start - 4..]);
        let found = known
            .each_ref()
            .map(|(request, _)| checksum(fs::read(pool.install(|| sandbox.build(request))).unwrap()));
        assert_eq!(found, known.each_ref().map(|(_, checksum)| *checksum), "{found:#x?}");
    }
}
