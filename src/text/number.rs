//! Whole numbers as people and spreadsheets write them.

use super::quoted;
use crate::error::{Error, Result};
use crate::remedy::Remedy;

/// The plain digits of a whole number written as `13`, `+13`, `13.0`, `13,0`, `1.3E+01` or `１３`.
pub fn digits(text: &str) -> Result<std::borrow::Cow<'_, str>> {
    if !text.is_ascii() && text.contains(|c| ('０'..='９').contains(&c)) {
        let narrow = |c| ('０'..='９').zip('0'..).find(|&(wide, _)| wide == c).map_or(c, |(_, digit)| digit);
        return Ok(digits(&String::from_iter(text.chars().map(narrow)))?.into_owned().into());
    }
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let fault = |what: &str| Error::input(format_args!("{} {what}", quoted(text)));
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let (mantissa, exponent) =
        unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(m, e)| (m, Some(e)));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let shift = exponent
        .map_or(Ok(0), str::parse::<usize>)
        .ok()
        .filter(|_| !whole.is_empty() && is_digits(whole) && is_digits(fraction));
    let Some(shift) = shift else {
        return Err(fault(if text.strip_prefix('-').is_some_and(|rest| rest.parse::<f64>().is_ok()) {
            "is negative"
        } else {
            "is not a whole number"
        }));
    };
    let Some((shifted, rest)) = fraction.split_at_checked(shift) else {
        return Err(
            fault("is in scientific notation, which may have lost digits").with(Remedy::GiveEveryDigit)
        );
    };
    if exponent.is_none() && fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0') {
        return Err(fault("may be a decimal or have a thousands separator; write digits only"));
    }
    if rest.bytes().any(|digit| digit != b'0') {
        return Err(fault("is not a whole number"));
    }
    Ok(if shifted.is_empty() { whole.into() } else { [whole, shifted].concat().into() })
}

/// The value of a whole number written as `13`, `+13`, `13.0`, `13,0` or `1.3E+01`.
pub fn whole_number(text: &str) -> Result<u64> {
    let too_large = |_| Error::limit(format_args!("{} is past the limit of {}", quoted(text), u64::MAX));
    text.parse().or_else(|_| digits(text.trim())?.parse().map_err(too_large))
}

/// Like [`whole_number`], for the time of a glass or a target. For a time such as `2.5`, `1:30` or `90s`, the
/// error suggests one smaller unit.
pub fn whole_minutes(text: &str) -> Result<u64> {
    whole_number(text).map_err(|error| {
        let after_digits = text.trim().trim_start_matches(|c: char| c.is_ascii_digit());
        let is_in_parts =
            after_digits.starts_with(['.', ',', ':', '/']) && !after_digits.contains(['e', 'E']);
        let has_unit = after_digits.trim_start().starts_with(['s', 'm', 'h', 'S', 'M', 'H', '\'', '"']);
        let is_time = text.contains(|c: char| c.is_ascii_digit()) && (is_in_parts || has_unit);
        if is_time { error.with(Remedy::SmallerUnit) } else { error }
    })
}
