//! Strict grading, files of many cases, and the manual's wrappers for judges.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Sandbox, blocks, in_repository};

#[test]
fn strict_grading_takes_only_what_puzq_writes() {
    let sandbox = Sandbox::new();
    for (query, right, dressed) in [
        (
            "clocks 330222212",
            "9  8\n5\t4\r\n\n",
            &["**4 5 8 9**", "Plan: 4 5 8 9", "4 5 8 9.", "5849", "4,5,8,9", "4*1 5 8 9"][..],
        ),
        ("clocks 220220000 --runs", "1*2", &["1×2", "1*02", "1*1 1*1", "1*+2"]),
        ("clocks 330222212 --counts", "0 0 0 1 1 0 0 1 1", &["000110011", "0 0 0 +1 1 0 0 1 1"]),
        ("dials lights-out 110100 --grid 2x3", "r1c1", &["R1C1", "\"r1c1\""]),
        (
            "dials lights-out 100000 --grid 2x3",
            "impossible",
            &["excluded", "Impossible", "impossible: no way"],
        ),
        ("dials rubiks-clock UR1-", "UR1+", &["UR", "UR*1", "UR11-", "UR1+ U0+", "UR1+ DL"]),
        (
            "hourglass 13 11 27",
            "start AB 11 B 2 (AB 2)x6 B 2",
            &["start ab 11 b 2 (ab 2)x6 b 2", "start AB11 B2 (AB 2)*6 B2"],
        ),
        ("hourglass 13 11 27 -d 9", "excluded", &["impossible"]),
    ] {
        let grade = |flags: &str, attempt: &str| {
            sandbox.feed(&format!("puzq {query} --check-file -{flags}"), attempt)
        };
        grade(" --strict", right).exits(0);
        for attempt in dressed {
            grade("", attempt).exits(0);
            assert!(grade(" --strict", attempt).exits(1).starts_with("invalid"), "{attempt}");
        }
    }
}

#[test]
fn each_line_of_a_file_answers_one_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "3\n330222212\n330222212\n000000000\n");
    for (answers, code, verdicts) in [
        ("4 5 8 9\n9 8 5 4\n\n", 0, "optimal optimal optimal"),
        ("4 5 8 9\r\n9 8 5 4\r\n\r\n \r\n", 0, "optimal optimal optimal"),
        ("4 5 8 9\n9 8 5 4\n", 1, "optimal optimal invalid"),
        ("\n4 5 8 9 1*4\n\n", 1, "invalid suboptimal optimal"),
        ("4 5 8 9\n9 8 5 4\n\n\n1", 1, "optimal optimal optimal"),
    ] {
        let stdout = sandbox.feed("puzq clocks --batch in.txt --check-file -", answers).exits(code);
        assert_eq!(
            Vec::from_iter(stdout.lines().map(|line| line.split(':').next().unwrap())).join(" "),
            verdicts
        );
    }
    sandbox.run("puzq clocks --batch - --check-file -").says(2, &["both"]);
}

#[test]
fn an_answer_that_reaches_the_goal_has_its_own_length() {
    for (query, played) in [
        ("clocks 330222212 --check 4_5_8_9_1_1_1_1", Some(8)),
        ("clocks 330222212 --check 4_5", None),
        ("hourglass 7 11 15 --check AB_7_start_4_B_11", Some(5)),
        ("hourglass 7 11 15 --no-setup --check AB_7_start_4_B_11", Some(5)),
    ] {
        assert_eq!(
            Sandbox::new().run(&format!("puzq {query} --json")).json(1)["played"].as_u64(),
            played,
            "{query}"
        );
    }
}

#[test]
fn the_manual_s_wrappers_speak_each_judge_s_protocol() {
    let page = fs::read_to_string(in_repository("docs/judges.md")).unwrap();
    let wrappers = Vec::from_iter(blocks(&page, "bash").filter(|script| script.contains("--check-file")));
    // How the judge calls it, and how it says accepted and wrong. Anything else is the judge's own fault.
    let protocols = [
        ("in out ans >/dev/null; echo $?", "0\n", "1\n"),
        ("in ans out; echo $?", "1.0\n0\n", "0.0\n0\n"),
        ("in ans . <out; echo $?; grep -qE 'optimal|invalid' judgemessage.txt || echo why", "42\n", "43\n"),
    ];
    assert_eq!(wrappers.len(), protocols.len());
    for (wrapper, (call, accepted, wrong)) in wrappers.into_iter().zip(protocols) {
        let judge = |input: Option<&str>, output: &[u8]| {
            let sandbox = Sandbox::new();
            fs::create_dir(sandbox.path("bin")).unwrap();
            symlink(env!("CARGO_BIN_EXE_puzq"), sandbox.path("bin/puzq")).unwrap();
            sandbox.write("bin/checker", wrapper.replace("/usr/local/bin/", "bin/"));
            input.into_iter().for_each(|input| sandbox.write("in", input));
            sandbox.write("ans", "");
            sandbox.write("out", output);
            // As in a judge's sandbox, `puzq` is on no path.
            sandbox.shell(&format!("env -i PATH=/usr/bin:/bin sh bin/checker {call}")).stdout
        };
        let grid = Some("3 3 0\n2 2 2\n2 1 2\n");
        assert_eq!(judge(grid, b"9 8 5 4\n"), accepted);
        let threes = Sandbox::new().run("puzq clocks 333333333 --quarters").exits(0);
        assert_eq!(judge(Some("3 3 3\n3 3 3\n3 3 3\n"), threes.as_bytes()), accepted);
        for output in
            [&b"4 5 8\n"[..], b"4 5 8 9 1 1 1 1\n", b"**Plan: 5849.**", b"", b"\xff\0\x1b", b"4 5 8 9\nmore"]
        {
            assert_eq!(judge(grid, output), wrong, "{output:?}");
        }
        for input in [Some("3 3 0\n2 2 2\n"), Some("2\n330222212\n"), Some(""), None] {
            let said = judge(input, b"4 5 8\n");
            assert!(said != accepted && said != wrong && !said.contains("0.0"), "{input:?}: {said}");
        }
    }
}
