//! Writes plan notation: `AB 11 B 2 start A 9 (AB 9)x2`. Batches spend much of their time here,
//! so the usual run is put together from ready-made pieces, without a branch on their lengths.
//! Written a number at a time, a batch takes 1.2 times as long.

use std::fmt;

use crate::hourglass::rules::{Plan, Run};

/// Up to three characters, with their count in the fourth byte, so that every copy is of four bytes.
#[derive(Clone, Copy)]
struct Piece([u8; 4]);

impl Piece {
    const fn of(text: &[u8]) -> Self {
        let mut bytes = [0, 0, 0, text.len() as u8];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Self(bytes)
    }
}

const FLIPS: [Piece; 4] = [Piece::of(b""), Piece::of(b"A "), Piece::of(b"B "), Piece::of(b"AB ")];

static NUMBERS: [Piece; 1000] = {
    let mut numbers = [Piece([0; 4]); 1000];
    let mut n = 0;
    while n < numbers.len() {
        let digits = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8];
        numbers[n] = Piece::of(digits.split_at((n < 100) as usize + (n < 10) as usize).1);
        n += 1;
    }
    numbers
};

/// The most bytes that writing one run from pieces can touch.
const RUN_BYTES: usize = 20;
const START: &[u8; 6] = b"start ";

impl Plan {
    /// Appends what [`Display`](fmt::Display) writes, several times faster.
    pub fn append_notation(&self, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + START.len() + RUN_BYTES * (self.setup().len() + self.timed().len()), 0);
        if let Some(length) = self.put_pieces(&mut out[start..]) {
            return out.truncate(start + length - 1);
        }
        out.truncate(start);
        self.setup().iter().for_each(|run| append_any_run(run, out));
        out.extend_from_slice(START);
        self.timed().iter().for_each(|run| append_any_run(run, out));
        out.pop();
    }

    /// Writes the notation and a space from pieces, and returns their length. `None` if a run flips a glass
    /// past B or has a number past 999.
    fn put_pieces(&self, room: &mut [u8]) -> Option<usize> {
        let put_runs = |room: &mut [u8], runs: &[Run], from: usize| {
            runs.iter()
                .try_fold(from, |end, run| Some(end + put_run(run, room.get_mut(end..)?.first_chunk_mut()?)?))
        };
        let end = put_runs(room, self.setup(), 0)?;
        *room.get_mut(end..)?.first_chunk_mut()? = *START;
        put_runs(room, self.timed(), end + START.len())
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append_notation(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

/// Writes a run and a space, and gives their length.
fn put_run(run: &Run, room: &mut [u8; RUN_BYTES]) -> Option<usize> {
    let number = |value: u64| NUMBERS.get(usize::try_from(value).ok()?).copied();
    let flip = *FLIPS.get(usize::from(run.flip.0))?;
    let wait = number(run.wait)?;
    let times = number(run.times)?;
    let repeats = run.times > 1;
    let mut end = 0;
    let mut put = |Piece(bytes), wanted: bool| {
        room[end..end + 4].copy_from_slice(&bytes);
        end += usize::from(wanted) * usize::from(bytes[3] % 4);
    };
    put(const { Piece::of(b"(") }, repeats);
    put(flip, true);
    put(wait, true);
    put(const { Piece::of(b")x") }, repeats);
    put(times, repeats);
    put(const { Piece::of(b" ") }, true);
    Some(end)
}

/// The slow path, for runs that cannot be made of pieces.
fn append_any_run(run: &Run, out: &mut Vec<u8>) {
    let flip: String = run.flip.letters().collect();
    let steps = if flip.is_empty() { run.wait.to_string() } else { format!("{flip} {}", run.wait) };
    out.extend(if run.times > 1 { format!("({steps})x{} ", run.times) } else { steps + " " }.bytes());
}
