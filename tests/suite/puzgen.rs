//! Building, listing and removing tables, and what happens when that goes wrong.

use std::fs;

#[cfg(unix)]
use puztab::hourglass::{Options, Puzzle, Solver};

use crate::support::dial_rules::Plain;
use crate::support::{Sandbox, hourglass_table};

#[test]
fn a_covering_table_is_kept_and_a_smaller_replacement_is_announced() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("puzgen build hourglass --max 30").exits(0).contains("built in"));
    assert!(sandbox.run("puzgen build hourglass --max 20").exits(0).contains("targets to 30, "));
    sandbox.run("puzgen build hourglass --max 20 --max-target 99").says(0, &["covers less", "glasses to 30"]);
    sandbox.run("puzq hourglass 13 11 99 --table-only").exits(0);
    sandbox.run("puzq hourglass 130 110 990 --table-only").exits(0);
    sandbox.run("puzq hourglass 13 21 9 --table-only").says(3, &["--max 21 --max-target 99"]);
    sandbox.run("puzgen build hourglass --max 5 --force").says(0, &["covers less"]);
    assert_eq!(sandbox.files("tables"), [".puztab.lock", "hourglass.puztab"]);
}

#[test]
fn the_default_table_is_within_its_size() {
    let sandbox = Sandbox::new();
    assert!(fs::metadata(sandbox.build(&hourglass_table(60, 60))).unwrap().len() < 2 * 60 * 60 * 60);
}

#[test]
fn removal_goes_by_name_or_by_file_and_touches_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", Plain::geared_lock().toml());
    sandbox.write("b.toml", Plain::lights_out(2, 2).toml());
    sandbox.run("puzgen build a.toml b.toml merlin hourglass --max 5").exits(0);
    sandbox.write("tables/own-notes.txt", "mine");
    assert_eq!(sandbox.run("puzgen list").exits(0).lines().count(), 4);
    assert_eq!(sandbox.run("puzgen remove a.toml").exits(0).lines().count(), 1);
    sandbox.run("puzq dials b.toml 1111 --table-only").exits(0);
    assert_eq!(sandbox.run("puzgen remove own merlin hourglass").exits(0).lines().count(), 3);
    sandbox.run("puzgen remove merlin").says(0, &["no table"]);
    sandbox.run("puzgen remove merlni").says(2, &["merlni"]);
    assert_eq!(sandbox.files("tables"), [".puztab.lock", "own-notes.txt"]);
}

#[test]
fn what_cannot_be_built_is_refused_before_anything_is() {
    let sandbox = Sandbox::new();
    for (arguments, code, cause) in [
        ("--max 0", 2, "at least 1"),
        ("--max six", 2, "\"six\""),
        ("--max 1000000", 4, "2000"),
        ("--max 99999999999999999999999", 4, "past the limit"),
        ("--max 2000 --max-target 1000000", 4, "--max-target"),
        ("--max 2000 --max-target 30000 --threads 64", 4, "--threads"),
        ("--threads 257", 4, "limit of 256"),
        ("clocks lights-out-2000", 4, "on the spot"),
        ("clocks clokcs", 2, "clokcs"),
        ("missing.toml", 2, "missing.toml"),
    ] {
        sandbox.run(&format!("puzgen build {arguments}")).says(code, &[cause]);
    }
    assert!(!sandbox.path("tables").exists());
    sandbox.write("file", "");
    sandbox.run("puzgen build --dir file/tables").says(3, &["cannot write", "--dir"]);
}

#[test]
fn a_killed_build_leaves_the_old_table_and_the_next_clears_up() {
    let sandbox = Sandbox::new();
    let path = sandbox.build(&hourglass_table(20, 20));
    let old = fs::read(&path).unwrap();
    let mut build = sandbox.command("puzgen build hourglass --max 300").spawn().unwrap();
    while !fs::metadata(sandbox.path("tables/.puztab.partial")).is_ok_and(|partial| partial.len() > 0) {
        assert!(build.try_wait().unwrap().is_none());
    }
    build.kill().unwrap();
    build.wait().unwrap();
    assert_eq!(fs::read(&path).unwrap(), old);
    assert!(sandbox.run("puzgen build hourglass --max 20").exits(0).contains("kept"));
    assert_eq!(sandbox.files("tables"), [".puztab.lock", "hourglass.puztab"]);
}

#[test]
fn threads_with_no_pair_to_solve_need_no_memory() {
    for range in ["--max 2", "--max 60", "--max 3 --max-target 1000000"] {
        Sandbox::new().run(&format!("puzgen build hourglass {range} --threads 256")).exits(0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_cache_folder_comes_from_the_environment() {
    let sandbox = Sandbox::new();
    for (variables, folder) in [
        ("XDG_CACHE_HOME=$PWD/cache", "cache/puztab"),
        ("XDG_CACHE_HOME=$PWD/other HOME=$PWD/home", "other/puztab"),
        ("XDG_CACHE_HOME=relative HOME=$PWD/home", "home/.cache/puztab"),
    ] {
        sandbox.shell(&format!("env -i {variables} \"$(command -v puzgen)\" build --max 2")).exits(0);
        assert!(sandbox.path(folder).join("hourglass.puztab").exists(), "{variables}");
    }
}

#[test]
fn builds_at_once_take_turns() {
    let sandbox = Sandbox::new();
    let builds = [(); 3].map(|()| sandbox.command("puzgen build hourglass --max 90").spawn().unwrap());
    let outputs = builds.map(|build| build.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.status.success()));
    assert_eq!(
        outputs.iter().filter(|output| String::from_utf8_lossy(&output.stdout).contains("kept")).count(),
        2
    );
    sandbox.run("puzgen verify").exits(0);
}

#[cfg(unix)]
#[test]
fn an_open_table_outlives_its_replacement() {
    let sandbox = Sandbox::new();
    sandbox.build(&hourglass_table(60, 60));
    let mut solver = Solver::new(&sandbox.tables().table_only());
    sandbox.run("puzgen build hourglass --max 2 --force").exits(0);
    let answer = solver.solve(&Puzzle::new(&[59, 60], 30).unwrap(), &Options::default()).unwrap();
    assert_eq!(answer.plans()[0].cost().steps, 30);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_table_and_no_leftovers() {
    let sandbox = Sandbox::new();
    let path = sandbox.build(&hourglass_table(9, 9));
    let old = fs::read(&path).unwrap();
    // A limit on the size of files fails a write just as a full disk does.
    sandbox
        .shell("trap '' XFSZ; ulimit -f 64; puzgen build hourglass --max 60")
        .says(3, &["cannot write", "hourglass.puztab"]);
    assert_eq!(fs::read(&path).unwrap(), old);
    assert_eq!(sandbox.files("tables"), [".puztab.lock", "hourglass.puztab"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_could_not_be_mapped_is_not_built() {
    Sandbox::new()
        .shell("ulimit -v 2000000; puzgen build hourglass --max 1200 --threads 2")
        .says(4, &["memory limit"]);
}

#[cfg(unix)]
#[test]
fn tables_get_ordinary_permissions() {
    let listing = Sandbox::new()
        .shell("umask 022; puzgen build hourglass --max 2 >/dev/null; ls -l tables/hourglass.puztab")
        .exits(0);
    assert!(listing.starts_with("-rw-r--r--"), "{listing}");
}
