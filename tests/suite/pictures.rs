//! `--show` and `--svg`.

use std::fs;

use crate::support::Sandbox;
use crate::support::dial_rules::Plain;

#[test]
fn drawings_fit_the_terminal_and_pictures_stay_on_their_page() {
    let sandbox = Sandbox::new();
    sandbox.write("lock.toml", Plain::geared_lock().toml());
    let large = format!("dials lights-out {} --grid 19x19", "1".repeat(361));
    let wide = format!("dials lights-out {} --grid 1x90", "1".repeat(90));
    for query in [
        "clocks 303010303",
        "clocks 000000000",
        "dials lock.toml 3 3 3 3",
        "dials merlin 100010001",
        "dials lights-out-2000 1111221110012001021112010",
        "dials arrow-hexagon 6611/66111/116611/1166611/116611/11111/1111",
        "dials rubiks-clock 5,8,10/7,12,8/1,3,7/4,12,7,9,12",
        "dials custom 7761 --moves 1001_1101_1,-1,1,0_D --symbols 1234567 --goal 4 --stops --reversible",
        &large,
        &wide,
        "hourglass 13 11 27 --all",
        "hourglass 1 1 1",
        "hourglass 377 610 5",
        "hourglass 59 60 19999",
        "hourglass 17 18 19 20 7",
        "hourglass 1000003 999983 1000023",
    ] {
        let drawing = sandbox.run(&format!("puzq {query} --show --svg picture.svg")).exits(0);
        assert!(
            drawing.lines().count() > 4 && drawing.lines().all(|line| line.chars().count() <= 80),
            "{query}:\n{drawing}"
        );

        let svg = fs::read_to_string(sandbox.path("picture.svg")).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let number =
            |node: roxmltree::Node, name| node.attribute(name).map(|value| value.parse::<f64>().unwrap());
        let [width, height] = ["width", "height"].map(|name| number(document.root_element(), name).unwrap());
        for node in document.descendants() {
            let within = |names: [&'static str; 2], size: f64| {
                names.iter().filter_map(|name| number(node, *name)).all(|at| (0.0..size).contains(&at))
            };
            assert!(within(["x", "cx"], width) && within(["y", "cy"], height), "{query}: {node:?}");
        }
    }
}

#[test]
fn a_batch_gets_a_picture_for_each_solved_row() {
    let sandbox = Sandbox::new();
    let stdout = sandbox
        .feed("puzq hourglass --batch - --svg plan.svg", "4 7 9\n4 6 9\n13 11 27\n")
        .says(0, &["plan-2.svg is not written"]);
    assert_eq!(stdout.lines().count(), 3);
    assert_eq!([1, 2, 3].map(|line| sandbox.path(&format!("plan-{line}.svg")).exists()), [true, false, true]);
    sandbox.run("puzq clocks 330222212 --svg nowhere/a.svg").says(3, &["nowhere"]);
}

#[test]
fn a_drawing_does_not_spoil_json() {
    let outcome = Sandbox::new().run("puzq clocks 330222212 --show --json");
    assert!(outcome.stderr.contains("move 4"));
    assert_eq!(outcome.json(0)["length"], 4);
}

#[test]
fn a_picture_never_replaces_what_the_command_reads() {
    let sandbox = Sandbox::new();
    let lock = Plain::geared_lock().toml();
    sandbox.write("lock.toml", &lock);
    sandbox.write("rows-1.txt", "330222212\n");
    sandbox.run("puzq dials lock.toml 3 3 3 3 --svg ./lock.toml").says(2, &["would overwrite"]);
    sandbox.run("puzq clocks --batch rows-1.txt --svg rows.txt").says(2, &["would overwrite"]);
    #[cfg(unix)]
    sandbox.shell("puzq clocks --svg rows-1.txt < rows-1.txt").says(2, &["would overwrite"]);
    let kept = ["lock.toml", "rows-1.txt"].map(|name| fs::read_to_string(sandbox.path(name)).unwrap());
    assert_eq!(kept, [lock, "330222212\n".into()]);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("old.svg", "old");
    sandbox
        .shell("trap '' XFSZ; ulimit -f 1; puzq clocks 330222212 --svg old.svg")
        .says(3, &["cannot write"]);
    assert_eq!(sandbox.shell("ls -A; cat old.svg").exits(0), "old.svg\nold");
}

#[test]
fn a_picture_on_stdout_has_it_to_itself() {
    let svg = Sandbox::new().run("puzq clocks 330222212 --svg -").says(0, &["4 5 8 9"]);
    assert!(roxmltree::Document::parse(&svg).unwrap().root_element().has_tag_name("svg"));
}

#[test]
fn a_drawing_beside_a_verdict_says_whose_answer_it_shows() {
    let sandbox = Sandbox::new();
    for query in ["clocks 330222212 --check 4", "hourglass 7 11 15 --check A_7"] {
        for drawing in ["--show", "--svg -"] {
            assert!(
                sandbox
                    .run(&format!("puzq {query} {drawing}"))
                    .exits(1)
                    .contains("not the one that was graded")
            );
        }
    }
}
