//! Damaged and forged tables: never a wrong answer, a panic or a hang.

use std::fs;

use proptest::prelude::*;
use puztab::VerifyMode;
use puztab::hourglass::{Options, Puzzle};
use puztab::{Error, ErrorKind, Remedy, Request, Tables, dials, hourglass};

use crate::format::{body, fixture_lock, reseal, routes};
use crate::support::step_rules::replay;
use crate::support::{Sandbox, dial_table, hourglass_table, seeded};

fn small_tables() -> [Request; 2] {
    [hourglass_table(5, 12), dial_table(&fixture_lock().definition())]
}

/// Everything that the small table of a request covers, asked of `tables`.
fn answers(request: &Request, tables: &Tables) -> Vec<Result<String, Error>> {
    if let Request::Dials(definition) = request {
        let mut solver = dials::Solver::new(tables, (**definition).clone());
        let ask =
            |state: Vec<u16>| solver.solve(&state[..].into()).map(|answer| format!("{:?}", answer.counts()));
        return fixture_lock().states().into_iter().map(ask).collect();
    }
    let mut solver = hourglass::Solver::new(tables);
    let mut all = Options::default();
    all.all = true;
    let ask = |(glasses, target): ([u64; 2], u64)| {
        let answer = solver.solve(&Puzzle::new(&glasses, target).unwrap(), &all)?;
        // Whatever a table says, a plan that is given out can be played.
        Ok(format!(
            "{:?}",
            Vec::from_iter(answer.plans().iter().map(|plan| replay(&glasses, target, &plan.to_string())))
        ))
    };
    (1..=5)
        .flat_map(|b| (1..=b).flat_map(move |a| (1..=12).map(move |target| ([a, b], target))))
        .map(ask)
        .collect()
}

#[test]
fn a_flipped_bit_a_cut_or_an_extra_byte_is_always_noticed() {
    for request in small_tables() {
        let sandbox = Sandbox::new();
        let path = sandbox.build(&request);
        let tables = sandbox.tables();
        let good = fs::read(&path).unwrap();
        let right = answers(&request, &tables);
        let flips =
            (0..good.len()).map(|at| [&good[..at], &[good[at] ^ 1 << (at % 8)], &good[at + 1..]].concat());
        let cuts = (0..good.len()).step_by(7).map(|length| good[..length].to_vec());
        for (number, bad) in flips.chain(cuts).chain([[&good, &b"x"[..]].concat()]).enumerate() {
            fs::write(&path, bad).unwrap();
            let error = tables.verify(&path, VerifyMode::Usual, |_| {}).unwrap_err();
            assert!(
                error.to_string().contains(path.to_str().unwrap())
                    && matches!(error.remedies(), [.., Remedy::Mend(_)]),
                "{error}"
            );
            if number % 16 == 0 {
                assert_eq!(answers(&request, &tables), right);
                let strict = answers(&request, &tables.clone().table_only());
                assert!(
                    strict
                        .iter()
                        .all(|answer| answer.as_ref().is_err_and(|error| error.kind() == ErrorKind::Table))
                );
            }
        }
        assert!(!tables.build(&request, |_| {}).unwrap().kept);
        assert_eq!(fs::read(&path).unwrap(), good);
    }
}

#[test]
fn a_query_warns_once_and_falls_back_or_fails_if_told_to() {
    let sandbox = Sandbox::new();
    let path = sandbox.build(&hourglass_table(20, 30));
    let good = fs::read(&path).unwrap();
    let right = sandbox.feed("puzq hourglass --batch -", "13 11 27\n4 7 9\n").exits(0);
    let clocks =
        fs::read(sandbox.build(&dial_table(&dials::Definition::built_in("clocks").unwrap()))).unwrap();
    let mut flipped = good.clone();
    let mut newer = good.clone();
    flipped[routes(&good, 20, [11, 13, 27]).start] ^= 1;
    newer[8] = 3;
    for (bad, cause) in [
        (flipped, "fails its checksum; rebuild it with `puzgen build hourglass --max 20 --max-target 30`"),
        (
            good[..good.len() / 2].to_vec(),
            "rebuild it with `puzgen build hourglass --max 20 --max-target 30`",
        ),
        (newer, "format version 3"),
        (b"a shopping list".to_vec(), "not a puztab table"),
        (clocks, "another puzzle"),
        (Vec::new(), "ends inside its header"),
    ] {
        fs::write(&path, bad).unwrap();
        let outcome = sandbox.feed("puzq hourglass --batch -", "13 11 27\n4 7 9\n");
        assert_eq!(outcome.stderr.lines().count(), 1);
        assert_eq!(outcome.says(0, &["warning", "hourglass.puztab", cause]), right);
        sandbox.run("puzq hourglass 13 11 27 --table-only").says(3, &["hourglass.puztab", cause]);
        assert!(sandbox.run("puzgen verify").says(3, &["hourglass.puztab", cause]).starts_with("clocks: "));
        sandbox.run("puzgen build hourglass --max 20 --max-target 30").exits(0);
        assert_eq!(fs::read(&path).unwrap(), good);
    }
}

#[test]
fn a_query_reads_only_its_own_blocks() {
    let sandbox = Sandbox::new();
    let path = sandbox.build(&hourglass_table(60, 60));
    let mut file = fs::read(&path).unwrap();
    let far_away = routes(&file, 60, [41, 50, 9]).start;
    file[far_away] ^= 1;
    fs::write(&path, file).unwrap();
    sandbox.run("puzq hourglass 13 11 27 --table-only").exits(0);
    sandbox.run("puzq hourglass 41 50 9 --table-only").exits(3);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_in_place_of_a_table_does_not_hang_a_query() {
    let outcome =
        Sandbox::new().shell("mkdir tables && mkfifo tables/hourglass.puztab && puzq hourglass 4 7 9");
    outcome.says(0, &["not a puztab table"]);
}

#[test]
fn forged_distances_fail_verification_and_never_mislead_a_descent() {
    let sandbox = Sandbox::new();
    let board = dials::Definition::built_in("lights-out")
        .unwrap()
        .with_grid(dials::Grid { rows: 3, columns: 7 })
        .unwrap();
    let path = sandbox.build(&dial_table(&board));
    let tables = sandbox.tables().table_only();
    let good = fs::read(&path).unwrap();
    let body = body(&good);
    let forgeries: [fn(&mut [u8]); 5] = [
        |body| body[0] ^= 1,
        |body| body[77_777] ^= 0x10,
        |body| body.fill(0),
        |body| body[4096..].rotate_left(16),
        // Distances that fall for ever, round and round the first two axes.
        |body| {
            body.chunks_mut(8)
                .zip([0b0110_0110, 0b1100_1100].into_iter().cycle())
                .for_each(|(word, byte)| word.fill(byte))
        },
    ];
    for forge in forgeries {
        let mut file = good.clone();
        forge(&mut file[body.clone()]);
        reseal(&mut file, body.clone());
        fs::write(&path, file).unwrap();
        assert!(
            tables.verify(&path, VerifyMode::Usual, |_| {}).unwrap_err().to_string().contains("is wrong")
        );
        for seed in 0..300u32 {
            let state = (0..21).map(|cell| (seed.wrapping_mul(0x9e37_79b9) >> cell & 1) as u16).collect();
            match dials::Solver::new(&tables, board.clone()).solve(&state) {
                Ok(answer) => assert_eq!(board.play(&state, answer.counts().unwrap()).unwrap()[..], [0; 21]),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Table),
            }
        }
    }
}

#[test]
fn verify_catches_a_wrong_answer_in_format_1() {
    let sandbox = Sandbox::new();
    let name = "own-f7c4ad28f2b8a70f.puztab";
    let mut file = fs::read(crate::support::in_repository("tests/fixtures/version-1").join(name)).unwrap();
    let body = body(&file);
    file[body.start + 40] ^= 1;
    reseal(&mut file, body);
    sandbox.write(name, file);
    sandbox.run("puzgen verify --dir .").says(3, &["is wrong"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    /// With its checksums repaired, damage reaches the decoders.
    #[test]
    fn a_forged_table_that_verifies_has_optimal_answers(
        family in 0..2usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..30u8, 250..=255u8, any::<u8>()]), 1..4),
        in_header in any::<bool>(),
    ) {
        let sandbox = Sandbox::new();
        let request = &small_tables()[family];
        let path = sandbox.build(request);
        let tables = sandbox.tables().table_only();
        let mut file = fs::read(&path).unwrap();
        let right = answers(request, &tables);
        let body = body(&file);
        for (at, byte) in edits {
            file[at.index(if in_header { body.start } else { body.end })] = byte;
        }
        reseal(&mut file, body);
        fs::write(&path, file).unwrap();
        let found = answers(request, &tables);
        prop_assert!(found.iter().all(|answer| answer.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Table)));
        if tables.verify(&path, VerifyMode::Usual, |_| {}).is_ok() {
            prop_assert!(found.iter().zip(&right).all(|(found, right)| found.is_err() || found == right));
        }
    }

    #[test]
    fn arbitrary_bytes_are_no_table(bytes in prop::collection::vec(any::<u8>(), 0..200), with_magic in any::<bool>()) {
        let sandbox = Sandbox::new();
        sandbox.write("hourglass.puztab", [if with_magic { &b"\x89PUZTAB\n\x01\0\0\0"[..] } else { b"" }, &bytes].concat());
        let error = Tables::at(sandbox.path("")).inspect(&sandbox.path("hourglass.puztab")).unwrap_err();
        prop_assert_eq!(error.kind(), ErrorKind::Table);
    }
}

#[test]
fn verify_suggests_no_command_that_it_would_have_to_guess() {
    let sandbox = Sandbox::new();
    sandbox.run("puzgen build lights-out --grid 2x2").exits(0);
    std::fs::write(&sandbox.tables().files().unwrap()[0], "damaged").unwrap();
    let outcome = sandbox.run("puzgen verify");
    assert!(!outcome.stderr.contains('`'));
    outcome.says(3, &["run the build that made it"]);
}
