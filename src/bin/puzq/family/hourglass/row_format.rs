//! Reads a riddle from a batch's row: the glasses, then the target, and any options of its own.

use clap::ValueEnum;
use puztab::dials::{Extent, Likeness, LineShape};
use puztab::hourglass::{Options, Puzzle, Solver};
use puztab::text::{counted, quoted, whole_number};
use smallvec::SmallVec;

use super::values::{any_number_of_values, time, values};
use super::{HourglassFamily, Preference, Riddle, columns};
use crate::common::failure::Failure;
use crate::family::{Surveyable, differs, offering_rename};
use crate::input::{Cell, Record, RowFormat};

impl HourglassFamily {
    /// The riddle whose last value is its target.
    fn puzzle_of<'a>(values: impl IntoIterator<Item = &'a str>) -> Result<Puzzle, Failure> {
        let read = |text| time(text, Failure::in_file, "13 11 27");
        let mut times = values.into_iter().map(read).collect::<Result<SmallVec<[_; 4]>, _>>()?;
        let target = times.pop().unwrap_or(0);
        Ok(Puzzle::new(&times, target)?)
    }

    fn read_puzzle(&self, record: Record) -> Result<Puzzle, Failure> {
        let mut cells: SmallVec<[&str; 4]> = record.values().map(Cell::text).collect();
        match cells[..] {
            [whole] => {
                let values = values(whole);
                if values.len() != self.width() {
                    let (row, found, glasses) = (quoted(whole), counted(values.len(), "value"), self.glasses);
                    return Err(Failure::input(format_args!(
                        "{row} has {found}, not {glasses} glasses and a target as in `13 11 27`; for other rows add a header or --glasses N"
                    )));
                }
                Self::puzzle_of(values.iter().map(String::as_str))
            }
            [glasses, target] => {
                // In a JSON list, commas only set values apart.
                let list = record.values().next().and_then(Cell::list).map(|list| list.replace(',', " "));
                let glasses = any_number_of_values(list.as_deref().unwrap_or(glasses));
                Self::puzzle_of(glasses.iter().map(String::as_str).chain([target]))
            }
            _ => {
                // Under a header of many glasses, a row may use just the first few.
                while cells.len() > 3 && cells[cells.len() - 2].is_empty() {
                    cells.remove(cells.len() - 2);
                }
                Self::puzzle_of(cells)
            }
        }
    }

    fn read_options(&self, record: Record) -> Result<Options, Failure> {
        let mut options = self.options;
        for (rule, cell) in record.rules() {
            let (is_as_commanded, flag) = match rule {
                "depth" => {
                    let depth = whole_number(cell.text()).map_err(|error| Failure::from(error).at(rule))?;
                    (options.depth.replace(depth).is_none_or(|commanded| commanded == depth), "--depth")
                }
                "prefer" => {
                    let unknown = |_| {
                        Failure::input(format_args!(
                            "prefer is perfect, time or steps, not {}",
                            quoted(cell.text())
                        ))
                    };
                    let preference = Preference::from_str(cell.text(), true).map_err(unknown)?;
                    options.prefer = preference.into();
                    (self.preference.is_none_or(|commanded| commanded == preference), "--prefer")
                }
                _ => {
                    options.no_setup = cell.switch(rule)?;
                    (options.no_setup || !self.options.no_setup, "--no-setup")
                }
            };
            if !is_as_commanded {
                return Err(differs(rule, flag));
            }
        }
        Ok(options)
    }
}

impl RowFormat for HourglassFamily {
    type Puzzle = Riddle;
    type Workspace = Solver;
    const RULES: &[&str] = &["depth", "prefer", "no_setup"];
    const COLUMN_NAMES: [&str; 2] =
        ["x, y and z, or glass1, glass2, ... and target", "Small=x,Large=y,Goal=target"];
    const MAY_BE_COUNTED: bool = false;

    fn value_columns(&self, names: &[String], headings: &[String]) -> Result<Option<Vec<usize>>, Failure> {
        columns::find(names, headings, self.unit)
    }

    fn check_is_complete(&self) -> Result<(), Failure> {
        Ok(())
    }

    fn read(&self, record: Record, _: &mut Solver) -> Result<Riddle, Failure> {
        let puzzle = self.read_puzzle(record)?.in_unit(self.unit);
        let options = self.read_options(record).map_err(|failure| offering_rename(failure, record))?;
        Ok(Riddle { puzzle, options })
    }

    /// With the general reader in its place, a batch takes three times as long.
    #[inline(always)]
    fn read_plain(&self, line: &[u8], _: &mut Solver) -> Option<Riddle> {
        // Any 19 digits fit 64 bits.
        if self.glasses != 2 || line.len() > 19 {
            return None;
        }
        let mut values = [0; 3];
        let mut at = 0;
        let mut separator = None;
        for &byte in line {
            if byte.is_ascii_digit() {
                values[at] = values[at] * 10 + u64::from(byte - b'0');
            } else if at < 2
                && values[at] > 0
                && matches!(byte, b' ' | b',' | b';' | b'\t')
                && *separator.get_or_insert(byte) == byte
            {
                at += 1;
            } else {
                return None;
            }
        }
        Puzzle::new(&values[..2], values[2]).ok().map(|puzzle| self.pose(puzzle))
    }

    fn shape_of(&self, line: &str, _: usize) -> LineShape {
        let values = values(line);
        let are_times = values.iter().all(|value| whole_number(value).is_ok_and(|time| time > 0));
        let is_like_number =
            |value: &String| value.contains(char::is_numeric) && !value.contains(char::is_alphabetic);
        let likeness = match values.len() == self.width() {
            true if are_times => Likeness::Valid,
            true if values.iter().all(is_like_number) => Likeness::Form,
            _ => Likeness::None,
        };
        LineShape { extent: Extent::Whole, likeness, positions: are_times.then_some(values.len()) }
    }

    fn is_symbol(&self, _: char) -> bool {
        false
    }

    fn width(&self) -> usize {
        self.glasses + 1
    }

    fn height(&self) -> usize {
        1
    }
}
