//! The flags of grading, and how an attempt (someone's answer) is passed to the library and echoed.

use std::borrow::Cow;
use std::path::PathBuf;

use clap::Args;
use puztab::{Attempt, Report, Status, Verdict};

use crate::common::decode::NOT_TEXT;
use crate::common::failure::Exit;

#[derive(Clone, Copy, Args)]
pub struct Strictness {
    /// Accept an answer only in exactly the notation that puzq writes, as a contest's judge would
    #[arg(long, help_heading = "Grading")]
    pub strict: bool,
}

impl Strictness {
    pub fn attempt(self, text: &str) -> Attempt<'_> {
        match self.strict {
            _ if text.contains(NOT_TEXT) => Attempt::Unreadable(
                "the answer has bytes that are not text; save it as UTF-8, or give --encoding",
            ),
            true => Attempt::Strict(text),
            false => Attempt::Lenient(text),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Grading")]
pub struct Grading {
    /// Grade ANSWER as optimal, suboptimal, invalid or unproved
    #[arg(long, value_name = "ANSWER", conflicts_with = "batch", allow_hyphen_values = true)]
    pub check: Option<String>,
    /// Grade the answer in FILE (- is stdin); with --batch, it has a line for each puzzle
    #[arg(long, value_name = "FILE", conflicts_with = "check")]
    pub check_file: Option<PathBuf>,
    #[command(flatten)]
    pub strictness: Strictness,
}

/// An attempt as the output repeats it. One that is too long to grade is cut to its start.
pub fn echo(attempt: &str) -> Cow<'_, str> {
    if attempt.len() > Attempt::MOST_BYTES {
        attempt.chars().take(40).chain(['…']).collect()
    } else {
        attempt.into()
    }
}

/// The exit status that a report earns by itself.
pub fn exit_for(report: &impl Report) -> Exit {
    match (report.grade().map(|grade| grade.verdict), report.status()) {
        (Some(Verdict::Optimal), _) | (None, Status::Solved | Status::Feasible) => Exit::Answered,
        (Some(Verdict::Unproved), _) => Exit::Limit,
        _ => Exit::NoAnswer,
    }
}
