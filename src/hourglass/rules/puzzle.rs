//! A puzzle, the options of a query, and how they choose from a front.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

use super::Unit;
use super::sand::letter;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::{counted, listed};

/// The minutes that each glass holds. Glasses are called A, B, ... in this order. It displays
/// as `4- and 6-minute glasses`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Glasses {
    minutes: SmallVec<[u64; 2]>,
    unit: Unit,
}

impl Glasses {
    /// One or more glasses, each of at least a minute.
    pub fn new(minutes: &[u64]) -> Result<Self> {
        if minutes.is_empty() {
            return Err(Error::input("give one or more glasses"));
        }
        if minutes.contains(&0) {
            return Err(Error::input("each glass must hold a time of at least 1, not 0"));
        }
        if minutes.len() > limits::GLASSES {
            let count = minutes.len();
            let most = limits::GLASSES;
            return Err(Error::limit(format_args!("{count} glasses are past the limit of {most}")));
        }
        Ok(Self { minutes: minutes.into(), unit: Unit::Minutes })
    }

    /// The same glasses, spoken of in another unit than minutes.
    #[must_use]
    pub fn in_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// The unit that the glasses are spoken of in.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The minutes that each glass holds.
    pub fn minutes(&self) -> &[u64] {
        &self.minutes
    }

    /// The greatest common divisor. The glasses measure its multiples and nothing else.
    pub fn divisor(&self) -> u64 {
        self.minutes.iter().copied().reduce(num_integer::gcd).unwrap_or(1)
    }
}

impl fmt::Display for Glasses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{} glasses",
            listed(self.minutes.iter().map(|minutes| format!("{minutes}-"))),
            self.unit.noun()
        )
    }
}

impl Serialize for Glasses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.minutes().serialize(serializer)
    }
}

/// Glasses and the minutes to measure with them. It displays as the task in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Puzzle {
    glasses: Glasses,
    target: u64,
}

impl Puzzle {
    /// Two or more glasses and a target, each of at least a minute.
    #[inline(always)]
    pub fn new(glasses: &[u64], target: u64) -> Result<Self> {
        // Two glasses are copied with no call, which spares a batch a twentieth of its time.
        if let (&[a @ 1..=u64::MAX, b @ 1..=u64::MAX], 1..) = (glasses, target) {
            return Ok(Self { glasses: Glasses { minutes: [a, b].into(), unit: Unit::Minutes }, target });
        }
        Self::of_any_glasses(glasses, target)
    }

    fn of_any_glasses(glasses: &[u64], target: u64) -> Result<Self> {
        if glasses.len() < 2 {
            return Err(Error::input("a puzzle needs two or more glasses and a target"));
        }
        if target == 0 {
            return Err(Error::input("the target must be at least 1, not 0"));
        }
        Ok(Self { glasses: Glasses::new(glasses)?, target })
    }

    /// The same puzzle, with instructions, pictures and worksheets that speak of another unit than minutes.
    #[must_use]
    pub fn in_unit(self, unit: Unit) -> Self {
        Self { glasses: self.glasses.in_unit(unit), ..self }
    }

    /// The glasses.
    pub fn glasses(&self) -> &Glasses {
        &self.glasses
    }

    /// The minutes to measure.
    pub fn target(&self) -> u64 {
        self.target
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Glasses { ref minutes, unit } = self.glasses;
        let glasses = minutes
            .iter()
            .enumerate()
            .map(|(glass, time)| format!("{} ({})", letter(glass), unit.in_short(time)));
        write!(f, "Measure {} with glasses {}", unit.in_words(self.target), listed(glasses))
    }
}

/// What a plan costs. It displays as `10 steps, 13 minutes of setup`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Every flip, wait and start but the opening flip.
    pub steps: u64,
    /// The minutes before the timer starts. A plan with none is perfect.
    pub setup: u128,
}

impl Cost {
    /// The cost in words, with the setup in this unit.
    pub fn in_words(self, unit: Unit) -> String {
        let setup = if self.setup == 0 { "no".into() } else { unit.in_words(self.setup) + " of" };
        format!("{}, {setup} setup", counted(self.steps, "step"))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Unit::Minutes))
    }
}

/// Which plan of a puzzle's front is the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Prefer {
    /// A perfect plan if there is one; then fewest steps; then least setup.
    #[default]
    Perfect,
    /// Least setup; then fewest steps.
    Time,
    /// Fewest steps; then least setup.
    Steps,
}

/// Which plans a query admits and prefers. Start from [`Options::default`] and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Admit only plans of at most this many steps.
    pub depth: Option<u64>,
    /// Admit only perfect plans.
    pub no_setup: bool,
    /// The order among admitted plans.
    pub prefer: Prefer,
    /// Return every admitted plan of the front instead of the preferred one.
    pub all: bool,
}

impl Options {
    pub(crate) fn allows_steps(&self, steps: u64) -> bool {
        self.depth.is_none_or(|depth| steps <= depth)
    }

    /// The indices of the plans to answer with. `front` must be in order of rising steps and falling setup.
    pub(crate) fn choose<T>(&self, front: &[T], cost: impl Fn(&T) -> Cost) -> Range<usize> {
        let admitted = front.iter().take_while(|point| self.allows_steps(cost(point).steps)).count();
        let Some(last) = admitted.checked_sub(1) else { return 0..0 };
        let perfect = cost(&front[last]).setup == 0;
        match self.prefer {
            _ if self.no_setup && !perfect => 0..0,
            _ if self.no_setup => last..admitted,
            _ if self.all => 0..admitted,
            Prefer::Time => last..admitted,
            Prefer::Perfect if perfect => last..admitted,
            Prefer::Perfect | Prefer::Steps => 0..1,
        }
    }
}
