//! A plan as numbered steps that a person can follow word for word.

use super::timeline::{self, Event, Piece, Wait};
use crate::hourglass::rules::{Flip, Plan, Puzzle, Unit, sand};
use crate::text::{counted, joined, listed};

/// A run of more waits than this is written with a repeat.
const LONGEST_UNFOLDED: u64 = 2;

/// One line of a plan's instructions, with how things stand after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The step's number, or a repeat's range of them, such as `9-16`. The opening flip is step 0.
    pub number: String,
    /// What to do.
    pub action: String,
    /// The glasses that this step turns over, if it is a flip.
    pub flip: Flip,
    /// The minutes since the opening flip.
    pub time: u128,
    /// The minutes on the timer, once it has started.
    pub timer: Option<u128>,
    /// The minutes of sand on top of each glass.
    pub sand: Vec<u64>,
    repeat: Option<Repeat>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Repeat {
    /// The steps just before the repeat, which make one round of it.
    round: Vec<Instruction>,
    first_number: u128,
    /// The minutes of one round.
    minutes: u128,
    times: u64,
}

impl Instruction {
    /// For a repeat, the steps of each round, with the sand and the time as they then are. There may be
    /// billions of rounds. A line that is not a repeat has none.
    pub fn rounds(&self) -> impl Iterator<Item = Vec<Self>> {
        self.repeat
            .iter()
            .flat_map(|repeat| (0..repeat.times).map(|earlier| repeat.round_after(earlier.into())))
    }
}

impl Repeat {
    fn round_after(&self, earlier: u128) -> Vec<Instruction> {
        let later = self.minutes * (earlier + 1);
        let is_flipped = |glass: usize| self.round.iter().any(|step| step.flip.turns(glass));
        // The flipped glasses have the same sand in every round, and the others only drain.
        let sand_later = |(glass, &top): (usize, &u64)| {
            if is_flipped(glass) { top } else { u128::from(top).saturating_sub(later) as u64 }
        };
        let again = |(number, step): (u128, &Instruction)| Instruction {
            number: number.to_string(),
            time: step.time + later,
            timer: step.timer.map(|timer| timer + later),
            sand: step.sand.iter().enumerate().map(sand_later).collect(),
            ..step.clone()
        };
        (self.first_number + earlier * self.round.len() as u128..).zip(&self.round).map(again).collect()
    }
}

struct Writer {
    unit: Unit,
    lines: Vec<Instruction>,
    /// The number of the next step.
    next: u128,
    /// The time at which the timer started.
    started: Option<u128>,
}

impl Writer {
    fn add(&mut self, steps: u128, action: String, time: u128, sand: &[u64]) {
        let first = self.next;
        let last = self.next + steps - 1;
        self.lines.push(Instruction {
            number: if steps == 1 { first.to_string() } else { format!("{first}-{last}") },
            action,
            flip: Flip::default(),
            time,
            timer: self.started.map(|start| time - start),
            sand: sand.to_vec(),
            repeat: None,
        });
        self.next += steps;
    }

    fn start_timer(&mut self, words: &str, time: u128, sand: &[u64]) {
        if self.started.is_none() {
            self.started = Some(time);
            self.add(1, words.into(), time, sand);
        }
    }

    fn add_flip(&mut self, wait: &Wait, time: u128) {
        self.add(1, format!("Flip {}", listed(wait.flip.letters())), time, &wait.flipped);
        self.lines.last_mut().into_iter().for_each(|line| line.flip = wait.flip);
    }

    fn add_wait(&mut self, piece: &Piece, wait: &Wait) {
        if piece.timed && piece.began > 0 {
            self.start_timer("Start the timer", piece.began, &wait.before);
        }
        if !wait.flip.is_empty() {
            self.add_flip(wait, piece.began);
        }
        // With no setup, a person needs the glasses running before there is anything to time.
        if piece.timed {
            self.start_timer("Start the timer at once", piece.began, &wait.flipped);
        }
        let verb = if wait.watched.len() == 1 { "runs" } else { "run" };
        let watched = listed(wait.watched.iter().copied().map(sand::letter));
        self.add(
            1,
            format!("Wait {}, until {watched} {verb} out", self.unit.in_short(wait.minutes)),
            piece.ended,
            &piece.after,
        );
    }

    fn add_repeat(&mut self, piece: &Piece, waits: u64, times: u64) {
        let steps = 2 * u128::from(waits);
        let more = counted(times, "more time");
        let action = format!("Repeat steps {} to {}, {more}", self.next - steps, self.next - 1);
        let repeat = Repeat {
            round: self.lines[self.lines.len().saturating_sub(steps as usize)..].into(),
            first_number: self.next,
            minutes: (piece.ended - piece.began) / u128::from(times),
            times,
        };
        self.add(steps * u128::from(times), action, piece.ended, &piece.after);
        if let Some(line) = self.lines.last_mut() {
            line.repeat = Some(repeat);
        }
    }
}

impl Plan {
    /// The numbered steps that a person follows to solve `puzzle` by this plan. Long runs become repeats.
    pub fn instructions(&self, puzzle: &Puzzle) -> Vec<Instruction> {
        let mut writer = Writer { unit: puzzle.glasses().unit(), lines: Vec::new(), next: 0, started: None };
        for piece in &timeline::play(puzzle.glasses().minutes(), self, LONGEST_UNFOLDED) {
            match piece.event {
                Event::Wait(ref wait) => writer.add_wait(piece, wait),
                Event::Repeat { waits, times } => writer.add_repeat(piece, waits, times),
            }
        }
        writer.lines
    }
}

/// An instruction as a table's row: its number, its action, the time, the timer and the sand in each glass.
pub fn cells(line: &Instruction) -> Vec<String> {
    let timer = line.timer.map_or("-".into(), |timer| timer.to_string());
    let cells = [format!("{}.", line.number), line.action.clone(), line.time.to_string(), timer];
    cells.into_iter().chain(line.sand.iter().map(u64::to_string)).collect()
}

/// Instructions as a table, with a column for the time, the timer and each of the `glasses`.
pub fn tabulate(glasses: usize, instructions: &[Instruction]) -> String {
    let titles = ["Step", "", "Time", "Timer"].map(String::from).into_iter();
    let mut rows: Vec<Vec<String>> =
        vec![titles.chain((0..glasses).map(|glass| sand::letter(glass).into())).collect()];
    rows.extend(instructions.iter().map(cells));
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let figures = row.iter().zip(&widths).skip(2).map(|(figure, &width)| format!("{figure:>width$}"));
        format!("{:>2$} {:3$}  {4}\n", row[0], row[1], widths[0], widths[1], joined(figures, "  "))
    };
    rows.iter().map(line).collect()
}
