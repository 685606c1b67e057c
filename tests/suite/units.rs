//! `--unit`, which changes the words about an hourglass riddle and none of its numbers.

use crate::support::Sandbox;

#[test]
fn every_word_and_picture_speaks_of_the_unit_that_is_given() {
    let sandbox = Sandbox::new();
    for line in [
        "hourglass 13 11 27 --all --show",
        "hourglass 5 7 8 --prefer steps",
        "hourglass 5 7 8 --no-setup",
        "hourglass 4 6 9",
        "hourglass 13 11 27 -d 12 --svg -",
        "hourglass 7 11 15 --check AB_7_start_4_B_11",
        "hourglass 7 11 15 --check start_AB_7_A_8",
        "hourglass 7 11 15 --check start_AB_7",
        "hourglass --batch - --sheet -",
        "pick hourglass --count 9 --sheet -",
        "times 5 7",
    ] {
        let [usual, seconds] = ["", " --unit seconds"]
            .map(|unit| sandbox.feed(&format!("puzq {line}{unit}"), "5 7 8\n4 6 9\n").stdout);
        let numbers = |text: &str| {
            String::from_iter(
                text.split('<')
                    .flat_map(|piece| piece.rsplit('>').next())
                    .flat_map(str::chars)
                    .filter(char::is_ascii_digit),
            )
        };
        assert!(usual.contains("min") && !seconds.contains("min"), "{line}: {seconds}");
        assert_eq!(numbers(&usual), numbers(&seconds), "{line}");
    }
}

#[test]
fn a_time_in_parts_or_with_a_unit_is_told_of_the_flag() {
    for time in ["2.5", "90s", "1:30", "4min"] {
        Sandbox::new().run(&format!("puzq hourglass {time} 7 9")).says(2, &["--unit"]);
    }
}
