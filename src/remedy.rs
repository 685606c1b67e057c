//! What a caller can do about an error or an answer, as data: a command line words a remedy as a
//! flag, Python as a keyword, and a page as a control.

use std::fmt;
use std::path::PathBuf;

/// A shell's words for a remedy: a clause in the imperative, such as "allow 18 steps".
pub type Wording = fn(&Remedy) -> String;

/// Something that would help. It displays in words that suit any shell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Words that are the same in every shell.
    Advice(&'static str),
    /// Build a table that is missing.
    Build(BuildArgs),
    /// Build a damaged table again.
    Mend(BuildArgs),
    /// Stop insisting on a table.
    AllowSearch,
    /// Use another table folder.
    ChooseFolder,
    /// Build on fewer threads.
    FewerThreads,
    /// Cover smaller glasses or targets.
    SmallerRange,
    /// Admit plans of this many steps.
    Depth(u64),
    /// Admit longer plans.
    RaiseDepth,
    /// Admit only shorter plans.
    LowerDepth,
    /// Admit plans with setup.
    AllowSetup,
    /// Ask only for the plan of fewest steps.
    PreferSteps,
    /// Ask for the plan of least setup, admitting this many steps.
    PreferTime(u64),
    /// Say whether clocks are in quarter turns or in hours.
    NameNotation,
    /// Say whether numbers count from 0 or from 1.
    NameCounting,
    /// Give every time as a whole number of one unit, and say which.
    SmallerUnit,
    /// Give the states one at a time, or as a batch.
    Batch,
    /// Write a number or a state with all its digits, of which some may have been dropped.
    GiveEveryDigit,
    /// Give the puzzle the size of the state: this grid, such as `3x3`, if the state shows one.
    Resize(Option<String>),
    /// Say which symbols the state is typed in.
    NameSymbols,
    /// Say where the board has no dial, if that is what a state's gaps mean.
    MarkHoles,
    /// Let the work have more memory.
    MoreMemory,
    /// Count the lengths of some puzzles that are drawn at random, and not of all.
    Sample,
    /// Say that an edge list begins with its size.
    SizeLine,
    /// Take the best answer that is found, though it is not proved shortest.
    BestEffort,
    /// Raise the limit on the work for one state.
    MoreEffort,
}

/// How to build one table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildArgs {
    /// `hourglass`, a built-in dial puzzle or a definition's file.
    pub puzzle: String,
    /// What differs from the defaults.
    pub settings: Vec<Setting>,
    /// The folder, unless it is the standard one.
    pub folder: Option<PathBuf>,
    /// Whether only the puzzle's name is known, and not the file or the settings that gave it its rules.
    pub is_partial: bool,
}

/// One setting in [`BuildArgs`], such as a `max` of 60.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// Lower-case words, joined by `_`.
    pub name: &'static str,
    /// `None` for a switch that is on.
    pub value: Option<String>,
}

impl BuildArgs {
    pub(crate) fn new(puzzle: impl Into<String>) -> Self {
        Self { puzzle: puzzle.into(), settings: Vec::new(), folder: None, is_partial: false }
    }

    pub(crate) fn set(&mut self, name: &'static str, value: Option<String>) {
        self.settings.retain(|setting| setting.name != name);
        self.settings.push(Setting { name, value });
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Advice(words) => words,
            Self::Build(build_args) => return write!(f, "build a table for {}", build_args.puzzle),
            Self::Mend(build_args) => return write!(f, "rebuild the table for {}", build_args.puzzle),
            Self::AllowSearch => "allow solving on the spot",
            Self::ChooseFolder => "choose another table folder",
            Self::FewerThreads => "use fewer threads",
            Self::SmallerRange => "choose a smaller range",
            Self::Depth(steps) => return write!(f, "allow {steps} steps"),
            Self::RaiseDepth => "allow more steps",
            Self::LowerDepth => "allow fewer steps",
            Self::AllowSetup => "allow setup",
            Self::PreferSteps => "ask only for the plan of fewest steps",
            Self::PreferTime(_) => "ask for the plan of least setup",
            Self::NameNotation => "write 3 o'clock as 3:00, or three quarter turns as 9:00",
            Self::NameCounting => "say which",
            Self::SmallerUnit => "write every time as a whole number of a smaller unit, such as seconds",
            Self::Resize(Some(grid)) => return write!(f, "choose the size {grid}"),
            Self::Resize(None) => "choose the size of your board",
            Self::NameSymbols => "type each position as the puzzle's own symbol for it",
            Self::MarkHoles => "if the gaps are holes, give the board's shape, and write _ for each",
            Self::MoreMemory => "free some, or raise this process's memory limit",
            Self::Sample => "count a sample",
            Self::SizeLine => "if it is the graph's size, leave it out",
            Self::BestEffort => "take the best answer found",
            Self::MoreEffort => "allow more effort",
            Self::Batch => "give them one at a time",
            Self::GiveEveryDigit => "give every digit, leading zeros too",
        })
    }
}
