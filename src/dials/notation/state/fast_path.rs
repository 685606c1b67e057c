//! The fast path for reading a state: one character or one short number a dial, on one line or in the board's
//! rows. The general reader makes a string of each value, and with it a batch of Clocks takes 19 times as
//! long, and a 1000x1000 board twice as long.

use super::Writer;
use super::format::StateFormat;
use super::written::Written;
use crate::dials::notation::counting::{Counting, Readings, decide};
use crate::dials::rules::State;

/// The separators that may stand between two values.
const MARKS: [u8; 4] = *b" ,;\t";

/// How a line's values are set out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    RunTogether,
    SetApart,
}

/// The numbers in the text, or `None` if the general reader is needed.
pub fn read(format: &StateFormat, text: &[u8], writer: Writer) -> Option<Written> {
    let mut numbers = State::zeros(format.dials());
    let (spacing, readings) = fill(format, text, &mut numbers.0)?;
    Some(written(format, numbers, readings, writer, spacing == Spacing::RunTogether))
}

/// The same from a short number for each dial. Without it, Clocks in nine columns take 1.6 times as long.
pub fn read_values<'a>(
    format: &StateFormat,
    values: impl ExactSizeIterator<Item = &'a str>,
    writer: Writer,
    is_run_together: bool,
) -> Option<Written> {
    if format.alphabet.is_some() || values.len() != format.dials() {
        return None;
    }
    let mut numbers = State::zeros(format.dials());
    for (number, value) in numbers.0.iter_mut().zip(values) {
        *number = value.parse().ok()?;
    }
    let readings = format.readings(&numbers, Counting::Hours);
    let fits = readings.fits_from_zero || (format.clocks && readings.fits_other);
    fits.then(|| written(format, numbers, readings, writer, is_run_together))
}

#[inline(always)]
fn written(
    format: &StateFormat,
    numbers: State,
    readings: Readings,
    writer: Writer,
    is_run_together: bool,
) -> Written {
    if format.clocks {
        Written::of_clocks(numbers, readings, writer, is_run_together)
    } else {
        Written::of_positions(numbers)
    }
}

/// The same as positions, if the numbers show how they count. That is then kept in `earlier`.
#[inline(always)]
pub fn read_state(format: &StateFormat, text: &[u8], earlier: &mut Option<Counting>) -> Option<State> {
    let mut state = State::zeros(format.dials());
    let numbers = &mut state.0[..];
    let (_, readings) = fill(format, text, numbers)?;
    if format.clocks {
        let shown =
            decide(readings, None, &[]).filter(|&shown| format.named.is_none_or(|named| named == shown))?;
        if shown == Counting::Hours {
            numbers.iter_mut().for_each(|hour| *hour = shown.place(*hour));
        }
        *earlier = Some(shown);
    }
    Some(state)
}

/// Fills `numbers` from the text, if they are all positions or all hours of clocks.
#[inline(always)]
fn fill(format: &StateFormat, text: &[u8], numbers: &mut [u16]) -> Option<(Spacing, Readings)> {
    let spacing = read_line(format, text, numbers).or_else(|| read_rows(format, text, numbers))?;
    let readings = format.readings(numbers, Counting::Hours);
    // Where characters run together, a 12 can only be the byte that follows the digits.
    let are_hours = format.clocks && readings.fits_other && spacing == Spacing::SetApart;
    (readings.fits_from_zero || are_hours).then_some((spacing, readings))
}

#[inline(never)]
fn read_rows(format: &StateFormat, mut text: &[u8], mut values: &mut [u16]) -> Option<Spacing> {
    let mut spacing = None;
    for &length in Some(&format.rows).filter(|rows| rows.len() > 1)? {
        // A row takes at least a byte for each value, so the search for its end skips that many.
        let is_row_end = |&byte: &u8| byte == b'\n' || byte == b'/';
        let end = text.get(length..)?.iter().position(is_row_end).map_or(text.len(), |more| length + more);
        let row;
        (row, values) = values.split_at_mut_checked(length)?;
        let line = &text[..end];
        let own = read_line(format, line.strip_suffix(b"\r").unwrap_or(line), row)?;
        if *spacing.get_or_insert(own) != own {
            return None;
        }
        text = text.get(end + 1..).unwrap_or_default();
    }
    spacing.filter(|_| text.is_empty())
}

#[inline(always)]
fn read_line(format: &StateFormat, line: &[u8], values: &mut [u16]) -> Option<Spacing> {
    if line.len() == values.len() && format.may_run_together {
        let dials = values.iter_mut().zip(line);
        match &format.alphabet {
            Some(alphabet) => {
                let by_byte = alphabet.by_byte.as_ref()?;
                dials.for_each(|(value, &byte)| *value = by_byte[usize::from(byte)].into());
            }
            None => dials.for_each(|(value, byte)| *value = byte.wrapping_sub(b'0').into()),
        }
        return Some(Spacing::RunTogether);
    }
    match format.alphabet {
        Some(_) => None,
        None if line.len() + 1 == 2 * values.len() => spaced_digits(line, values),
        None => plain_numbers(line, values),
    }
    .map(|()| Spacing::SetApart)
}

/// Fills `values` from a line of just that many single digits, each one separator from the next.
/// With [`plain_numbers`] in its place, a batch of Clocks takes 1.15 times as long.
fn spaced_digits(line: &[u8], values: &mut [u16]) -> Option<()> {
    let (pairs, [last]) = line.as_chunks::<2>() else { return None };
    let mut is_plain = last.is_ascii_digit();
    // Reading each digit and its separator as one `u16` lets the loop vectorise.
    for (value, &pair) in values.iter_mut().zip(pairs) {
        let pair = u16::from_le_bytes(pair);
        *value = (pair & 0xff).wrapping_sub(b'0'.into());
        is_plain &= (*value < 10) & MARKS.iter().any(|&mark| pair >> 8 == mark.into());
    }
    *values.last_mut()? = is_plain.then(|| (last - b'0').into())?;
    Some(())
}

/// Fills `values` from a line of just that many short numbers, each one separator from the next.
fn plain_numbers(line: &[u8], values: &mut [u16]) -> Option<()> {
    values.fill(0);
    let mut at = 0;
    let mut digits = 0;
    for &byte in line {
        if byte.is_ascii_digit() && digits < 4 {
            let value = values.get_mut(at)?;
            *value = *value * 10 + u16::from(byte - b'0');
            digits += 1;
        } else if digits > 0 && MARKS.contains(&byte) {
            at += 1;
            digits = 0;
        } else {
            return None;
        }
    }
    (at + 1 == values.len() && digits > 0).then_some(())
}
