//! Finds the columns of a riddle's glasses and target by a header's names.

use puztab::hourglass::Unit;
use puztab::text::quoted;

use super::units::check_one_unit;
use crate::common::failure::Failure;

const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// A glass and its number, which most names count from 1.
    Glass(usize),
    /// All the glasses, in one cell.
    Glasses,
    Target,
}

fn role(name: &str) -> Option<Role> {
    if matches!(name, "glasses" | "hourglasses") {
        return Some(Role::Glasses);
    }
    let fillers = ["hourglass", "glass", "minutes", "time", "size"];
    let core = fillers.iter().fold(name.to_owned(), |name, word| name.replacen(word, "", 1));
    let as_ordinal =
        ["st", "nd", "rd", "th"].iter().find_map(|ending| core.strip_suffix(ending)?.parse().ok());
    match core.as_bytes() {
        b"x" => Some(1),
        b"y" => Some(2),
        b"z" | b"target" | b"desired" => return Some(Role::Target),
        &[letter @ b'a'..=b'l'] if name.contains("glass") => Some(usize::from(letter - b'a') + 1),
        _ => (ORDINALS.iter().position(|ordinal| *ordinal == core).map(|place| place + 1))
            .or(as_ordinal)
            .or_else(|| core.parse().ok().filter(|_| name.contains("glass"))),
    }
    .map(Role::Glass)
}

/// The columns of each glass and then the target's; or one column of all glasses, and the target's. A column
/// with no unit of its own is in the command's `unit`.
pub fn find(names: &[String], headings: &[String], unit: Unit) -> Result<Option<Vec<usize>>, Failure> {
    // CSV output has its riddle first. The columns that were kept after its own only repeat that.
    let status = names.windows(2).position(|pair| pair == ["status", "steps"]).filter(|&status| status >= 3);
    let is_riddle = |&status: &usize| names[..status].iter().all(|name| role(name).is_some());
    let names = &names[..status.filter(is_riddle).unwrap_or(names.len())];

    let mut roles =
        Vec::from_iter(names.iter().enumerate().filter_map(|(column, name)| Some((role(name)?, column))));
    roles.sort();
    let singles = roles.iter().take_while(|(role, _)| matches!(role, Role::Glass(_))).count();
    // Beside single glasses, a column called glasses only counts them.
    roles.retain(|&(role, _)| role != Role::Glasses || singles < 2);
    let has_glasses = singles >= 2 || roles.iter().any(|&(role, _)| role == Role::Glasses);
    if !has_glasses || roles.last().is_none_or(|&(role, _)| role != Role::Target) {
        return Ok(None);
    }
    let first = usize::from(roles[0].0 != Role::Glass(0));
    let wanted: Vec<Role> =
        if singles < 2 { vec![Role::Glasses] } else { (first..first + singles).map(Role::Glass).collect() };
    let wanted = wanted.into_iter().chain([Role::Target]).map(Some).chain([None]);
    if let Some((&(_, column), _)) =
        roles.iter().zip(wanted).find(|&(&(role, _), wanted)| Some(role) != wanted)
    {
        return Err(Failure::input(format_args!(
            "the column {} repeats another, or skips a glass; call them x, y and z, or glass1, glass2, ... and target, or use --rename",
            quoted(&headings[column])
        )));
    }
    let is_like_glass =
        |name: &String| name.contains("glass") && !name.contains("glasses") && role(name).is_none();
    if let Some(column) = names.iter().position(is_like_glass).filter(|_| singles >= 2) {
        return Err(Failure::input(format_args!(
            "the column {} may be one more glass; say what it is, as in --rename 'NAME=glass{}' or 'NAME=notes'",
            quoted(&headings[column]),
            first + singles
        )));
    }
    let columns = Vec::from_iter(roles.into_iter().map(|(_, column)| column));
    check_one_unit(&Vec::from_iter(columns.iter().map(|&column| &*headings[column])), unit)?;
    Ok(Some(columns))
}
