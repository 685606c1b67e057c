//! Two glasses as a walk on a number line.
//!
//! Put a *mark* at each multiple of X and of Y, the glasses' sizes. Just after a wait one glass is empty, and
//! the sand in the other is the distance to its next mark. So refilling the empty glass walks on to the next
//! mark, flipping both turns round, and letting both run out (a *drain*) jumps back to 0. The line repeats
//! after X * Y minutes and X + Y - 1 marks, and reads the same in both directions.

use num_integer::gcd;

/// Two coprime glasses, the smaller first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    pub x: u64,
    pub y: u64,
}

impl Pair {
    /// Every pair up to `max`, by `y` and then by `x`.
    pub fn up_to(max: u32) -> impl Iterator<Item = Self> {
        let all = (1..=u64::from(max)).flat_map(|y| (1..=y).map(move |x| Self { x, y }));
        all.filter(|pair| gcd(pair.x, pair.y) == 1)
    }

    /// The last mark before the line mirrors itself. No best plan sets up past it.
    pub fn middle(self) -> u64 {
        self.x.midpoint(self.y - 1)
    }

    /// The minutes from 0 to a mark that is not past the middle.
    pub fn position(self, mark: u64) -> u64 {
        // The multiples of X and of Y interleave as two complementary Beatty sequences.
        let of_x = (mark + 1) * self.y / (self.x + self.y);
        (of_x * self.x).max((mark - of_x) * self.y)
    }
}

/// How a puzzle's own two glasses map to a [`Pair`].
#[derive(Clone, Copy, Debug)]
pub struct Reduction {
    pub pair: Pair,
    pub divisor: u64,
    /// Whether glass A is the larger.
    pub swapped: bool,
}

impl Reduction {
    pub fn new(a: u64, b: u64) -> Self {
        let divisor = gcd(a, b);
        Self { pair: Pair { x: a.min(b) / divisor, y: a.max(b) / divisor }, divisor, swapped: a > b }
    }

    /// The minutes of glasses A and B.
    pub fn glasses(self) -> [u64; 2] {
        let Pair { x, y } = self.pair;
        (if self.swapped { [y, x] } else { [x, y] }).map(|minutes| minutes * self.divisor)
    }
}

/// A mark, as seen when heading for the next one. Each drain is the minutes until both glasses are empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub number: usize,
    /// The mark's cost row: the lesser of its number and its mirror image's, since the two share their costs.
    pub row: usize,
    /// The previous mark's row.
    pub previous_row: usize,
    /// Minutes to the next mark.
    pub ahead: usize,
    /// Minutes to the previous mark.
    pub behind: usize,
    /// The sand on top of the running glass.
    pub running: usize,
    /// The drain after flipping the empty glass.
    pub drain_onward: usize,
    /// The drain after flipping both glasses.
    pub drain_turned: usize,
    /// The drain after flipping the running glass.
    pub drain_back: usize,
    /// Minutes to turn round, walk to the previous mark and drain back from there.
    pub back_from_previous: usize,
}

/// One period of a pair's line. A walker that turns round is taken to stand at the mirror image
/// of its mark, so it always heads for the next one.
#[derive(Clone, Default)]
pub struct Line {
    marks: Vec<Mark>,
}

impl Line {
    /// Rebuilds the line for `pair`, reusing its memory.
    pub fn mark_out(&mut self, pair: Pair) {
        let x = pair.x as usize;
        let y = pair.y as usize;
        let count = x + y - 1;
        self.marks.clear();
        // At 0 both glasses are empty, and the drains are those of one glass alone.
        let origin =
            Mark { ahead: x, behind: x, drain_onward: y, drain_turned: y, drain_back: x, ..Mark::default() };
        self.marks.push(origin);
        let mut a = 0;
        let mut b = y - x;
        let mut behind = x;
        let mut last_drain = x;
        self.marks.extend((1..count).map(|number| {
            let (empty, full, running) = if a == 0 { (x, y, b) } else { (y, x, a) };
            let ahead = empty.min(running);
            let mark = Mark {
                number,
                row: number.min(count - number),
                previous_row: (number - 1).min(count - number + 1),
                ahead,
                behind,
                running,
                drain_onward: empty.max(running),
                drain_turned: empty.max(full - running),
                drain_back: full - running,
                back_from_previous: behind + last_drain,
            };
            (a, b) = if a == 0 { (x - ahead, b - ahead) } else { (a - ahead, y - ahead) };
            behind = ahead;
            last_drain = running;
            mark
        }));
    }

    pub fn mark(&self, number: usize) -> &Mark {
        &self.marks[number]
    }

    pub fn marks_from(&self, number: usize) -> &[Mark] {
        &self.marks[number..]
    }

    pub fn middle(&self) -> usize {
        self.marks.len() / 2
    }

    /// The mark reached by walking on.
    pub fn onward(&self, number: usize) -> usize {
        if number + 1 == self.marks.len() { 0 } else { number + 1 }
    }

    /// The mark reached by turning round and walking.
    pub fn turned(&self, number: usize) -> usize {
        self.onward(if number == 0 { 0 } else { self.marks.len() - number })
    }
}

/// A flip and a wait, named by its effect on the line. The order is part of the table format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Flip both; wait for the first to run out.
    Turn,
    /// Flip what is empty; wait for the first to run out.
    Onward,
    /// Flip the empty glass (of two, the larger); wait for both.
    DrainOnward,
    /// Flip the running glass (of none, the smaller); wait for it.
    DrainBack,
    /// Flip both; wait for both.
    DrainTurned,
    /// Flip nothing; wait for the running glass. Only straight after the start.
    Coast,
}
