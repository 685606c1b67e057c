//! The forms of output, and the words that they share.

pub mod csv;
pub mod json;
pub mod steps;

use std::fmt::{Display, Write};
use std::io::{self, IsTerminal};

use clap::ValueEnum;
use puztab::{Notice, Source};

use crate::common::console::{print, tell};
use crate::common::failure::{Exit, Failure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub fn source_word(source: Source) -> &'static str {
    match source {
        Source::Table => "table",
        Source::Search => "search",
    }
}

pub fn failure_word(failure: &Failure) -> &'static str {
    if failure.exit == Exit::Limit { "limit" } else { "error" }
}

/// Tells a program that reads JSON why the command stopped. People are told on stderr.
pub fn print_failure(failure: &Failure, format: Format) {
    if format == Format::Json && failure.exit != Exit::Answered {
        let mut out = Vec::new();
        json::Object::line(&mut out, |object| object.failure(failure));
        // The failure at hand is the one to report.
        let _ = print(&out);
    }
}

#[inline]
pub fn tell_notice(notice: Option<Notice>) {
    match notice {
        Some(Notice::Damaged(error)) => tell(format_args!("warning: {error}; solving on the spot")),
        Some(Notice::Uncovered(command)) if io::stderr().is_terminal() => {
            tell(format_args!("note: solved on the spot; `{command}` makes this a lookup"));
        }
        _ => {}
    }
}

pub fn joined(values: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (number, value) in values.into_iter().enumerate() {
        let _ = write!(text, "{}{value}", if number == 0 { "" } else { separator });
    }
    text
}

/// `A`, `A and B`, or `A, B and C`.
pub fn listed(values: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = joined(values, ", ");
    if let Some(last) = text.rfind(", ") {
        text.replace_range(last..last + 1, " and");
    }
    text
}

pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn glass_name(glass: usize) -> char {
    char::from(b'A' + glass as u8)
}
