//! `--size-lines`: each board stands under a line `ROWS COLUMNS`, or `N` for a square. The number of boards may
//! come first, and `0 0` last.

use puztab::dials::Grid;
use puztab::text::{counted, quoted, whole_number};

use super::count::Count;
use super::grids::{Gathered, ragged};
use super::lines::LONGEST_LINE;
use super::{Dialect, Header, Line, Options, RowFormat, cells};
use crate::common::failure::{Exit, Failure};

/// The most lines that are held to see whether a lone first number is a count or a size.
const MOST_IN_DOUBT: usize = 64;

fn size_in(text: &str) -> Option<Grid> {
    let side = |cell: &String| usize::try_from(whole_number(cell).ok()?).ok();
    match cells::filled(text).iter().map(side).collect::<Option<Vec<_>>>()?[..] {
        [side] => Some(Grid { rows: side, columns: side }),
        [rows, columns] => Some(Grid { rows, columns }),
        _ => None,
    }
}

/// One way to read the lines: with a count first, or with none.
#[derive(Default)]
struct Reading {
    count: Option<Count>,
    /// The board that is being gathered, and how many of its rows are still to come.
    open: Option<(Gathered, usize)>,
    boards: u64,
    has_ended: bool,
    /// The boards that are complete and have not been given out.
    found: Vec<Gathered>,
    /// The first line that did not fit this reading.
    first_misfit: Option<u64>,
}

impl Reading {
    /// Takes a line that has so many valid `values`, if all of them are valid.
    fn take(&mut self, number: u64, text: &str, values: Option<usize>) -> Result<(), Failure> {
        let Some((board, rows_left)) = &mut self.open else { return self.take_size(number, text) };
        let Grid { rows, columns } = board.size.unwrap_or(Grid { rows: 1, columns: 1 });
        let is_whole_board = *rows_left == rows && values == rows.checked_mul(columns);
        *rows_left = if is_whole_board { 0 } else { *rows_left - 1 };
        if !is_whole_board && values != Some(columns) {
            self.first_misfit.get_or_insert(number);
            // A value that is not valid is left for the state's reader, which names it.
            board.fault = board.fault.take().or(values.map(|_| ragged()));
        }
        board.line.text.extend([text, "\n"]);
        if board.line.text.len() > LONGEST_LINE {
            let message = format!("the board is past the limit of {} MiB", LONGEST_LINE >> 20);
            return Err(Failure::new(Exit::Limit, message).at_line(board.line.number));
        }
        if *rows_left == 0 {
            self.close();
        }
        Ok(())
    }

    fn take_size(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        // No later line could be told from a board's row, so the batch stops here.
        let Some(size) =
            size_in(text).filter(|size| !self.has_ended && (size.rows == 0) == (size.columns == 0))
        else {
            let wanted = if self.has_ended {
                "comes after 0 0, which ends the boards"
            } else {
                "is not a board's size, such as 3 4"
            };
            return Err(Failure::input(format_args!("{} {wanted}", quoted(text))).at_line(number));
        };
        self.has_ended = size.rows == 0;
        let board = Gathered { line: Line { number, text: String::new() }, size: Some(size), fault: None };
        self.open = (!self.has_ended).then_some((board, size.rows));
        Ok(())
    }

    fn close(&mut self) {
        let Some((mut board, rows_left)) = self.open.take() else { return };
        if rows_left > 0 {
            self.first_misfit.get_or_insert(u64::MAX);
            board.fault = Some(Failure::input(format_args!("the board lacks {}", counted(rows_left, "row"))));
        }
        self.boards += 1;
        self.found.push(board);
    }

    fn check_count(&self) -> Result<(), Failure> {
        self.count.map_or(Ok(()), |count| count.check(self.boards))
    }
}

/// Gathers boards. A lone first number is read both as a count and as a size, until one reading fails.
#[derive(Default)]
pub(super) struct SizedBoards {
    reading: Reading,
    /// The reading with a count, while that is in doubt.
    counted: Option<Reading>,
    lines: usize,
}

impl SizedBoards {
    /// Takes a line that is no remark, and gives the boards that are now known.
    pub fn take(
        &mut self,
        number: u64,
        text: &str,
        format: &impl RowFormat,
    ) -> Result<Vec<Gathered>, Failure> {
        let values = format.shape_of(text, 0).positions;
        self.lines += 1;
        let taken = self.reading.take(number, text, values);
        match (self.counted.take(), &cells::filled(text)[..]) {
            (None, [cell]) if self.lines == 1 => {
                let count = whole_number(cell).ok().map(|promised| Count {
                    line: number,
                    promised,
                    fits_a_row: false,
                });
                self.counted = Some(Reading { count, ..Reading::default() });
                taken?;
            }
            (None, _) => taken?,
            (Some(mut counted), _) => {
                let is_past_count = counted.count.is_some_and(|count| counted.boards > count.promised);
                let fits = counted.take(number, text, values).is_ok()
                    && counted.first_misfit.is_none()
                    && !is_past_count;
                match (taken.is_ok() && self.reading.first_misfit.is_none(), fits) {
                    (true, true) if self.lines > MOST_IN_DOUBT => return Err(doubt()),
                    (true, true) => self.counted = Some(counted),
                    (false, true) => self.reading = counted,
                    (_, false) => taken?,
                }
            }
        }
        Ok(if self.counted.is_some() { Vec::new() } else { std::mem::take(&mut self.reading.found) })
    }

    /// Gives the boards that are left at the end of the file.
    pub fn finish(&mut self) -> Result<Vec<Gathered>, Failure> {
        self.reading.close();
        if let Some(mut counted) = self.counted.take() {
            counted.close();
            let fits = counted.first_misfit.is_none() && counted.check_count().is_ok() && counted.boards > 0;
            match (self.reading.first_misfit.is_none(), fits) {
                (true, true) => return Err(doubt()),
                (false, true) => self.reading = counted,
                (_, false) => {}
            }
        }
        Ok(std::mem::take(&mut self.reading.found))
    }

    pub fn check_count(&self) -> Result<(), Failure> {
        self.reading.check_count()
    }
}

fn doubt() -> Failure {
    Failure::input(
        "the first line could be the number of boards or a square's size; write each size as ROWS COLUMNS, with no count",
    )
}

/// The size and the text of the one board that stands in `text`.
pub fn only_board<F: RowFormat>(text: &str, format: &F) -> Result<(Option<Grid>, String), Failure> {
    let dialect = Dialect { format, options: Options::default() };
    let (mut sized, header) = (SizedBoards::default(), Header::none());
    let mut boards = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !dialect.is_remark(line, &header)) {
        boards.extend(sized.take(number, dialect.before_comment(line), dialect.format)?);
    }
    boards.extend(sized.finish()?);
    sized.check_count()?;
    match <[Gathered; 1]>::try_from(boards) {
        Ok([Gathered { line, size, fault }]) => fault.map_or(Ok((size, line.text)), Err),
        Err(boards) => Err(Failure::input(format_args!(
            "there are {} here, not one; read several with --batch",
            counted(boards.len(), "board")
        ))),
    }
}
