//! A pupil who does as a worksheet says is graded right.

use crate::support::Sandbox;

/// The text between each `open` and the next `close`.
fn between<'a>(page: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    page.split(open).skip(1).map(|rest| rest.split(close).next().unwrap()).collect()
}

/// The picked puzzles, a line each, and their worksheet's questions and key.
fn picked(sandbox: &Sandbox, what: &str) -> [String; 3] {
    let puzzles = sandbox.run(&format!("puzq pick {what} --sheet sheet.html")).exits(0);
    let page = std::fs::read_to_string(sandbox.path("sheet.html")).unwrap();
    let (questions, key) = page.split_once("<h1>Answers").unwrap();
    [puzzles, questions.into(), key.into()]
}

#[test]
fn every_answer_in_a_key_is_graded_optimal() {
    let sandbox = Sandbox::new();
    for name in puztab::dials::Definition::built_in_names().chain(["hourglass"]) {
        let [puzzles, _, key] = picked(&sandbox, &format!("{name} --length 3 --count 2"));
        let last_line = |entry: &'_ str| entry.rsplit("<br>").next().unwrap().to_owned();
        let answers = Vec::from_iter(between(&key, "<li><p>", "</p>").into_iter().map(last_line));
        assert_eq!(answers.len(), 2, "{key}");
        sandbox.write("answers.txt", answers.join("\n"));
        sandbox.feed(&format!("puzq {name} --batch - --check-file answers.txt"), puzzles).exits(0);
    }
}

#[test]
fn the_key_for_rubiks_clock_is_in_the_notation_that_its_rules_teach() {
    let [_, questions, key] = picked(&Sandbox::new(), "rubiks-clock --length 4");
    assert!(questions.contains("UR3+") && !questions.contains("b-UR"));
    assert!(between(&key, "<li><p>", "<")[0].ends_with(['+', '-']) && !key.contains('*'), "{key}");
}

#[test]
fn the_worked_example_is_the_best_plan_and_has_a_word_for_each_step() {
    let sandbox = Sandbox::new();
    let [_, questions, _] = picked(&sandbox, "hourglass");
    let example = between(&questions, "class=\"example\"", "</div>")[0];
    assert!(example.contains("Measure 6 minutes with glasses A (5 min) and B (8 min)."));
    let rows = between(example, "<tr><td>", "</td></tr>");
    let cells = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.split("</td><td>"))));
    for row in &cells {
        let [action, word] = [row[1], row[2]];
        let flipped = action.strip_prefix("Flip ").map(|glasses| glasses.replace(" and ", ""));
        let is_wait = action.starts_with(&format!("Wait {word} min"));
        assert!(
            flipped.as_deref() == Some(word) || is_wait || action.to_lowercase().starts_with(word),
            "{row:?}"
        );
    }
    let plan = Vec::from_iter(cells.iter().map(|row| row[2])).join(" ");
    assert!(example.contains(&format!("Plan: {plan} (6 steps, 5 minutes of setup)")));
    sandbox.feed("puzq hourglass 5 8 6 --strict --check-file -", plan).exits(0);
}

#[test]
fn a_longer_plan_gets_more_lines_unless_that_would_give_the_length_away() {
    let sandbox = Sandbox::new();
    let lines = |rows| {
        let page = sandbox.feed("puzq hourglass --batch - --sheet -", rows).exits(0);
        Vec::from_iter(
            between(&page, "class=\"puzzle\"", "</div>").iter().map(|puzzle| puzzle.matches("<hr>").count()),
        )
    };
    assert_eq!(lines("4 7 9\n4 7 4\n13 11 1000000\n"), [6, 3, 20]);
    assert_eq!(lines("4 7 9\n4 7 4\n4 6 9\n"), [6, 6, 6]);
}

#[test]
fn the_rules_say_which_plan_is_graded_best() {
    for (flag, aim) in [
        ("--prefer perfect", "no setup beats any other"),
        ("--prefer time", "the least setup, and then the fewest steps"),
        ("--prefer steps", "has the fewest steps, and then the least setup"),
        ("--no-setup", "No setup is allowed"),
        ("-d 5", "You may use at most 5 steps."),
    ] {
        let page =
            Sandbox::new().feed(&format!("puzq hourglass --batch - --sheet - {flag}"), "4 6 9\n").exits(0);
        assert!(page.contains(aim), "{flag}");
    }
}

#[test]
fn a_sheet_teaches_the_very_words_that_are_graded() {
    let sandbox = Sandbox::new();
    let sheet = |query: &str, rows| sandbox.feed(&format!("puzq {query} --batch - --sheet -"), rows).exits(0);
    for (query, row) in [("hourglass", "4 6 9"), ("lights-out --grid 2x3", "100000")] {
        assert!(sheet(query, row).contains("write “impossible”"));
        sandbox.run(&format!("puzq {query} {row} --check impossible")).exits(0);
    }
    assert!(sheet("clocks --any-amount", "110110000").contains("write 1*3, and not 1 1 1"));
    sandbox.run("puzq clocks 110110000 --any-amount --check 1*3").exits(0);
    let counted = sheet("clocks --counts", "330222212");
    assert!(
        counted.contains("how many times you make each move") && counted.contains("<p>0 0 0 1 1 0 0 1 1<")
    );
}

#[test]
fn a_clock_with_stops_is_drawn_at_the_hour_that_the_rules_speak_of() {
    let picture = |flags| {
        let page =
            Sandbox::new().feed(&format!("puzq clocks --batch - --sheet -{flags}"), "330222212").exits(0);
        between(&page, "<svg", "</svg>")[0].to_owned()
    };
    assert_eq!(picture(" --stops"), picture(""));
}
