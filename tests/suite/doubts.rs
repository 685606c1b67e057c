//! Text that fits two puzzles is refused, with the flag or the spelling that settles it.

use serde_json::json;

use crate::support::{Outcome, Sandbox};

const PLAN: &str = "start AB 4 A 3 B 1 B 1\n";
const HOURS: &str = "9 9 12 6 6 6 6 3 6";
const THREES: &str = "3 3 3 3 3 3 3 3 3";

fn batch(command: &str, rows: &str) -> Outcome {
    Sandbox::new().feed(&format!("puzq {command} --batch -"), rows)
}

#[test]
fn an_unknown_header_stops_the_batch_until_its_columns_are_named() {
    for header in [
        "Goal,Small,Large",
        "T,A,B",
        "Time to measure  Small glass  Big glass",
        "Glass 1,Glass 2,Goal",
        "目标,小,大",
        "Riddles\nt1,t2,t3",
    ] {
        for rows in ["9,4,7\n", "\"9 4 7\"\n", "9,4,0\n9,4,7\n"] {
            assert_eq!(
                batch("hourglass", &format!("{header}\n{rows}")).says(2, &["--rename"]),
                "",
                "{header}"
            );
        }
    }
    assert_eq!(batch("hourglass --glasses 3", ",Ziel,Klein,Gross\n1,9,4,7\n").says(2, &["--rename"]), "");
    assert_eq!(batch("hourglass", ";Klein;Gross\n9;4;7\n").says(2, &["--rename"]), "");
    Sandbox::new()
        .feed("puzq hourglass --batch - --rename Tiefé=depth", b"x,y,z,Tief\xe9\n4,7,9,9\n")
        .says(2, &["--encoding"]);
    assert_eq!(batch("clocks", "Pupil,Lamps\nAnn,330222212\n").says(2, &["--rename"]), "");
    let renamed = batch(
        "hourglass --rename goal=target,Small_glass=x --rename LARGE=y",
        "Goal (min),Small glass,Large\n9,4,7\n",
    );
    assert_eq!(renamed.exits(0), PLAN);
    assert_eq!(batch("clocks --rename lamps=state", "{\"Lamps\":\"000033033\"}\n").exits(0), "9\n");
    assert_eq!(batch("clocks --rename Zeil=goal", "state,Ziel\n330222212,1\n").says(2, &["Zeil"]), "");
}

#[test]
fn a_title_that_is_no_header_is_passed_over() {
    assert_eq!(batch("hourglass", "Easy riddles\n4,7,9\n").exits(0), PLAN);
    assert_eq!(batch("hourglass", ",Easy riddles,\n4,7,9\n").exits(0), PLAN);
    assert_eq!(
        batch("lights-out --grid auto", "Level one/the easy ones\n(easy) rows here\n11/10\n").exits(0),
        "r1c1\n"
    );
    assert_eq!(batch("hourglass", "Some riddles for this week\nx,y,z\n4,7,9\n").exits(0), PLAN);
    for rows in ["000033033\n", "0 0 0\n0 3 3\n0 3 3\n", "0 0 0 0 3 3 0 3 3\n"] {
        for title in
            ["Some clocks for this week", "State of the clocks", "# state of the clocks", "# the start state"]
        {
            assert_eq!(batch("clocks", &format!("{title}\n{rows}")).exits(0), "9\n", "{title}\n{rows}");
        }
    }
}

#[test]
fn every_glass_of_a_header_is_read_or_the_batch_stops() {
    for (file, glasses) in [
        ("glass0,glass1,glass2,target\n9,4,6,9\n", json!([9, 4, 6])),
        ("first,second,3rd,Fourth,target\n30,50,70,9,9\n", json!([30, 50, 70, 9])),
        ("glasses,target\n\"4, 7\",9\n", json!([4, 7])),
        ("glasses,x,y,z\n2,4,7,9\n", json!([4, 7])),
        ("# target,x,y,notes\n9,4,7\n", json!([4, 7])),
        ("# target x y notes\n9 4 7\n", json!([4, 7])),
        ("x (small),y (large),z (wanted)\n4,7,9\n", json!([4, 7])),
        ("x (Minuten),y (min),z (мин)\n4,7,9\n", json!([4, 7])),
        ("x (s),y (sec),z [seconds]\n4,7,9\n", json!([4, 7])),
    ] {
        assert_eq!(batch("hourglass --json", file).json(0)["glasses"], glasses, "{file}");
    }
    for (command, file, cause) in [
        ("hourglass", "x,y,extra glass,z\n4,7,5,9\n", "one more glass"),
        ("hourglass", "x (min),y (min),target (h)\n4,7,1\n", "one unit"),
        ("hourglass", "x (分),y (分),target (秒)\n4,7,1\n", "one unit"),
        ("hourglass", "x (dakika),y (dakika),target (saat)\n4,7,1\n", "one unit"),
        ("hourglass", "x,y,target (Sekunden)\n4,7,60\n", "one unit"),
        ("lights-out --grid 1x4", "r1c1,r1c2,r2c1,r2c2\n1,1,1,0\n", "--grid"),
        ("lights-out", "r1c1,r1c2,r2c1,r2c2,grid\n1,1,1,0,2x2\n", "--grid"),
        ("hourglass", "x,y,target (s)\n4,7,60\n", "--unit"),
        ("dials custom --moves AB_BC", "up1,up2,up3,dial1,dial2,dial3\n0,0,0,1,1,0\n", "or those from"),
        ("dials custom --moves AB_BC", "dial0,dial1,dial2,dial3\n0,1,1,0\n", "\"dial3\" is past"),
        ("dials custom --moves AB_BC", "a,b,c,d\n0,1,1,0\n", "\"d\" is past"),
        ("lights-out --grid 1x2", "r1c1,r1c2,r2c1\n1,1,0\n", "\"r2c1\" is past"),
        ("clocks", "state,goal_state\n330222212,111111111\n", "may be the goal"),
        ("clocks", "state,goal,Goal\n330222212,1,2\n", "two columns"),
    ] {
        assert_eq!(batch(command, file).says(2, &[cause]), "", "{file}");
    }
}

#[test]
fn no_row_is_lost_as_a_comment_or_a_title() {
    let kinds = |outcome: Outcome| {
        String::from_iter(
            outcome.stdout.lines().map(|line| if line.starts_with("error") { 'e' } else { 'o' }),
        )
    };
    for (command, file, wanted) in [
        ("hourglass", "name,x,y,z,notes\n#tag,4,7,9,\n#short,4,7,9\n# tag,4,7,9,\n#todo\n", "oo"),
        ("hourglass", "x,y,z\n#Н/Д,7,9\n########,7,9\n#4,7,9\n", "eee"),
        ("hourglass", "#Н/Д,7,9\n#YOK,7,9\n########,7,9\n########\n#4,7,9\n4,7,9\n", "eeeo"),
        ("clocks", "330/222/21x\n330 222 21x\n330222212\n", "eeo"),
        ("clocks", "state\n#YOK\n# remark\n330222212\n", "eo"),
        ("lights-out --grid 3x3", "XOX/OOO/XOX\n#.#/.../#.#\n# #.#/.../#.#\n111/111/111\n", "eeo"),
        ("lights-out --grid 3x3", "Levels\nXOXOOOXOX\n111/111/111\n", "eo"),
        ("lights-out --grid auto", "Levels\n#.#/.../#.#\nXO/OX\n111/111/111\n", "eeo"),
        ("lights-out --grid 3x3", "press\tstate\n#\t111111111\n# remark\t\n###\t111111111\n", "oo"),
        ("lights-out --grid auto", "[[X,O,X],[O,O,O],[X,O,X]]\n[[X,O],[O,O]]\n111/111/111\n", "eeo"),
        ("lights-out --grid 3x3", "[X O X; O O O; X O X]\n111/111/111\n", "eo"),
        ("lights-out --grid 2x2", "[[True,False],[True,True]]\n11/11\n", "eo"),
        ("lights-out --grid 3x3", "on off on/on on on/off off on\n111/111/111\n", "eo"),
        ("lights-out --grid auto", "state\n\"110\n100\"\n\"11/10\n11/10\n", "oeo"),
        ("lights-out --grid 1x3", "state\n\"110\n100\"\n110\n", "eo"),
        ("lights-out --grid 2x3", "state\n\"110\n100\"\n110\n100\n", "oo"),
        ("hourglass", "z,x,y\n9,4,7\n{\"glasses\":[4,7],\"target\":9}\n9,4,6\n", "ooo"),
    ] {
        assert_eq!(kinds(batch(command, file)), wanted, "{file}");
    }
}

#[test]
fn a_list_of_numbers_counts_as_its_flag_its_own_numbers_or_an_earlier_row_says() {
    let [ones, with_four, with_zero] = [[1; 4], [4, 4, 1, 1], [3, 3, 0, 0]]
        .map(|row| json!({"state": [row, row, vec![row[3]; 4], vec![row[3]; 4]]}));
    let lengths = |flags: &str, rows: &[&serde_json::Value], code| {
        batch(&format!("arrows --json{flags}"), &String::from_iter(rows.iter().map(|row| format!("{row}\n"))))
            .lengths(code)
    };
    assert_eq!(lengths("", &[&ones, &with_four, &ones, &with_zero, &ones], 2), "error 1 0 1 12");
    assert_eq!(lengths(" --count-from 1", &[&ones, &with_zero], 2), "0 error");
    assert_eq!(lengths(" --count-from 0", &[&ones, &with_four], 2), "12 error");
    let own = json!({"status": "solved", "puzzle": "arrows", "state": ones["state"]});
    let beside = json!({"state": ones["state"], "goal": with_four["state"]});
    assert_eq!(lengths(" --count-from 1", &[&own], 0), "12");
    assert_eq!(lengths("", &[&own, &ones, &beside], 2), "12 error 3");
    batch("arrows", &ones.to_string()).says(2, &["--count-from"]);

    assert_eq!(batch("clocks --json", "{\"state\":[9,9,12,6,6,6,6,3,6]}\n").lengths(0), "4");
    let twelves = json!({"state": [12, 1, 1, 12, 1, 1, 12, 12, 0, 0, 12, 12, 12, 12]});
    assert_eq!(batch("rubiks-clock", &twelves.to_string()).exits(0), "UR*11\n");
}

#[test]
fn what_a_list_counts_from_carries_over_threads() {
    let rows = [4, 1, 1, 1]
        .repeat(3000)
        .into_iter()
        .enumerate()
        .map(|(row, value)| if row == 0 { value } else { 1 });
    let rows = String::from_iter(rows.map(|value| format!("{}\n", json!({"state": [value]}))));
    let answers = batch("dials custom --moves A --symbols 1234", &rows).exits(0);
    assert_eq!(answers, format!("1\n{}", "\n".repeat(11_999)));
}

#[test]
fn dial_numbers_and_lists_in_brackets_are_read_only_one_way() {
    let run = |arguments: &str| Sandbox::new().run(&format!("puzq {arguments}"));
    let unsure = "dials custom 0110 --moves (1,2)_(2,3)_(3)";
    run(unsure).says(2, &["--count-from"]);
    assert_eq!([0, 1].map(|first| run(&format!("{unsure} --count-from {first}")).exits(0)), ["1\n", "2\n"]);
    run("dials custom 110 --moves (0,1)_(1,2) --count-from 1").says(2, &["no dial 0"]);
    run("stats custom --moves [[1,3],[2,1]] --positions 4")
        .says(2, &["leave out the brackets", "--count-from"]);
    assert_eq!(run("stats custom --moves (1,2)_(2,3) --json").json(0)["solvable"], 4);
    assert_eq!(batch("dials custom --moves (1,3)_(0,2) --positions 9", "0 8 0 8\n").exits(0), "1\n");
    batch("dials custom", "state,turns\n0110,\"(1,2) (2,3) (3)\"\n").says(2, &["line 2", "--count-from"]);
}

#[test]
fn clocks_at_three_follow_what_stands_beside_them() {
    let sandbox = Sandbox::new();
    let ends = |state: &str, goal: &str| {
        let reply =
            sandbox.run(&format!("puzq clocks {state} --goal {} --json", goal.replace(' ', "_"))).json(0);
        json!([reply["state"][7], reply["goal"][0]])
    };
    assert_eq!(
        [ends(HOURS, "3"), ends(HOURS, THREES), ends(THREES, "6")],
        [json!([1, 1]), json!([1, 1]), json!([1, 2])]
    );
    assert_eq!(
        [ends("330222212", "3"), ends(THREES, "2"), ends("333/333/333", "3")],
        [json!([1, 3]), json!([3, 2]), json!([3, 3])]
    );
    sandbox.run(&format!("puzq clocks {THREES}")).says(2, &["--hours"]);
    sandbox.run("puzq pick clocks --goal 3_3_3_3_3_3_3_3_3").says(2, &["--hours"]);
    let goals = batch("clocks --goal 3 --json", &format!("{HOURS}\n330222212\n{THREES}\n")).objects(0);
    assert_eq!(json!(Vec::from_iter(goals.iter().map(|reply| &reply["goal"][0]))), json!([1, 3, 3]));
    assert_eq!(batch("clocks --goal 6 --json", THREES).json(0)["state"][0], 1);
}

#[test]
fn a_saved_definition_opens_as_it_always_has() {
    let sandbox = Sandbox::new();
    sandbox.write("clock.toml", "name = 'a'\ndials = 2\npositions = 4\nnotation = 'clock'\ngoal = '3 3'\nmove = [{ name = 'm', dials = [1] }]");
    assert_eq!(sandbox.run("puzq dials clock.toml 6 9").exits(0), "m\n");
    sandbox.write(
        "case.toml",
        "name = 'b'\ndials = 2\nsymbols = 'DL'\ngoal = 'Ll'\nmove = [{ name = 'm', dials = 'AB' }]",
    );
    assert_eq!(sandbox.run("puzq dials case.toml DD").exits(0), "m\n");
}

#[test]
fn a_comma_among_spaces_is_no_separator_where_it_could_be_a_number_s_own() {
    let sandbox = Sandbox::new();
    for typed in ["4_7_1,200", "4,_7,_1,200", "4_7_1,5"] {
        sandbox.run(&format!("puzq hourglass {typed}")).says(2, &["\"1,"]);
    }
    batch("hourglass", "glasses;target\n2,5 4;9\n").says(2, &["\"2,5\""]);
    batch("hourglass", "4 1,200\n").says(2, &["2 values"]);
    assert_eq!(batch("hourglass", "4,7 9\n").exits(0), PLAN);
}

#[test]
fn an_empty_cell_never_makes_a_board_smaller() {
    let ask = |state: &str| Sandbox::new().feed("puzq lights-out", state);
    for state in [
        "1,,1\n,1,1\n1,1,\n",
        "1\t\t1\n1\t1\t\n",
        ",1,1\n1,1,\n",
        "1,,1/1,,1",
        "| 1 | | 1 |\n| 1 | 1 | |\n",
        "[['1','','1'],['1','1','']]",
    ] {
        ask(state).says(2, &["empty cell", "--board"]);
    }
    batch("lights-out --grid auto", r#"{"state":[["","1","1"],["1","1",""]]}"#).says(2, &["empty value"]);
    for state in [",1,1,,\n,1,0,,\n", "| 1 | 1 |\n| 1 | 0 |\n", "[[1,\t1],\n\t[1,\t0]]", "[[1,\n1],[1,0]]"] {
        assert_eq!(ask(state).exits(0), "r1c1\n", "{state}");
    }
    assert_eq!(Sandbox::new().feed("puzq lights-out --grid 2x3", "[[1,1,\n0],[1,0,0]]").exits(0), "r1c1\n");
}

#[test]
fn a_flag_that_can_do_nothing_is_refused() {
    let sandbox = Sandbox::new();
    for line in [
        "puzgen build hourglass --grid 3x3",
        "puzq stats hourglass --hours",
        "puzq pick hourglass --count-from 1",
        "puzq pick clocks --unit hours",
    ] {
        sandbox.run(line).says(2, &["hourglass"]);
    }
    assert_eq!(batch("clocks --strict", "330222212\n").says(2, &["--strict"]), "");
    batch("clocks --strict", "{\"state\":\"330222212\"}\n").says(2, &["--strict"]);
    batch("clocks --strict", "{\"state\":\"330222212\"}\n{\"state\":\"000033033\",\"answer\":\"9\"}\n")
        .exits(0);
}
