//! The units that headings give their times in. No number is converted, so they must all be one.

use puztab::hourglass::Unit;
use puztab::text::quoted;

use crate::common::failure::Failure;

/// Each unit, its abbreviations, and how its name begins in widely used languages.
const UNITS: [(&str, &[&str], &[&str]); 5] = [
    ("millisecond", &["ms", "мс"], &["milli"]),
    ("second", &["s", "с"], &["sec", "sek", "seg", "сек", "秒"]),
    ("minute", &["m"], &["min", "мин", "分"]),
    ("hour", &["h", "hr", "hrs", "std", "ч"], &["hour", "heure", "hora", "stunde", "час", "時", "小时"]),
    ("day", &["d"], &["day"]),
];

/// What a heading has in brackets, in lower case.
fn in_brackets(heading: &str) -> Option<String> {
    heading.split_once(['(', '[']).map(|(_, rest)| rest.trim_end_matches([')', ']']).to_lowercase())
}

/// The unit that a heading gives, as `Target (min)` and `Target minutes` do.
fn known_unit(heading: &str) -> Option<&'static str> {
    let unit_of = |word: &str| {
        let is_named = |(_, short, starts): &&(_, &[&str], &[&str])| {
            short.contains(&word) || starts.iter().any(|start| word.starts_with(start))
        };
        UNITS.iter().find(is_named).map(|&(unit, ..)| unit)
    };
    let in_brackets = in_brackets(heading).unwrap_or_default();
    let bracketed = in_brackets.split(|c: char| !c.is_alphabetic()).find_map(unit_of);
    bracketed.or(heading.to_lowercase().contains("minutes").then_some("minute"))
}

/// Refuses the `headings` of the glasses and then the target, unless they give one unit. A heading with none
/// is in the command's `unit`.
pub fn check_one_unit(headings: &[&str], unit: Unit) -> Result<(), Failure> {
    let [first, .., target] = headings else { return Ok(()) };
    // Brackets that are the same on every glass do not tell the glasses apart, so they hold a unit.
    let are_units = in_brackets(target).is_some()
        && in_brackets(first).is_some()
        && headings[..headings.len() - 1].iter().all(|glass| in_brackets(glass) == in_brackets(first));
    let unit_of = |heading: &str| {
        let unknown = || in_brackets(heading).filter(|_| are_units);
        known_unit(heading).map(String::from).or_else(unknown).unwrap_or_else(|| unit.noun().into())
    };
    match headings.iter().find(|heading| unit_of(heading) != unit_of(first)) {
        Some(other) => Err(Failure::input(format_args!(
            "{} and {} are in different units; give all times in one unit, and if that is not minutes, name it with --unit",
            quoted(first),
            quoted(other)
        ))),
        None => Ok(()),
    }
}
