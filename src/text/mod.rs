//! Text that the library and its shells read and write alike: numbers and comments as people type them,
//! and counts, lists and quotations in messages.

mod lines;
mod number;
mod words;

pub use lines::{before_comment, first_filled, is_blank, is_rule, is_space, with_newlines};
pub(crate) use number::digits;
pub use number::{whole_minutes, whole_number};
pub use words::{counted, joined, listed, printable, quoted, shortened, wrap};
pub(crate) use words::{plural, product_in_words};
