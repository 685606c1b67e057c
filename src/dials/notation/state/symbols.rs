//! The symbols that a puzzle's positions are typed in.

use rustc_hash::FxHashMap;

use crate::dials::rules::Symbols;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::{digits, is_space, quoted};

/// What sets values apart in a state, beside space. A character that is a symbol never does.
pub const SEPARATORS: &str = ",;/|[](){}\"'`";
/// Variation selector 16. Only some keyboards put it after an emoji, so it is ignored.
const EMOJI_STYLE: char = '\u{fe0f}';

impl Symbols {
    /// Splits a typed list of symbols: into words between commas or spaces, or else into single characters.
    pub fn split(text: &str) -> Vec<String> {
        let words: Vec<&str> = if text.contains(',') {
            text.split(',').map(str::trim).collect()
        } else {
            text.split_whitespace().collect()
        };
        if words.len() > 1 && !words.contains(&"") {
            return words.into_iter().map(String::from).collect();
        }
        text.chars().filter(|&c| c != EMOJI_STYLE).map(String::from).collect()
    }

    pub fn new(symbols: &[String]) -> Result<Self> {
        let symbols: Vec<String> = symbols.iter().map(|symbol| symbol.replace(EMOJI_STYLE, "")).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        for symbol in &symbols {
            let length = symbol.chars().count();
            let is_unfit = |c: char| {
                is_space(c)
                    || c.is_control()
                    || ('\u{fffe}'..='\u{ffff}').contains(&c)
                    || (length > 1 && SEPARATORS.contains(c))
            };
            if symbol.contains(char::REPLACEMENT_CHARACTER) {
                let cause = format!("the symbol {} is garbled; save the file as UTF-8", quoted(symbol));
                return Err(Error::input(cause));
            }
            if !(1..=limits::NAME_LENGTH).contains(&length) || symbol.contains(is_unfit) {
                return Err(Error::input(format_args!(
                    "the symbol {} must be one visible character, or a word with no spaces or separators",
                    quoted(symbol)
                )));
            }
            if !seen.insert(symbol) {
                return Err(Error::input(format_args!(
                    "the symbol {} is given twice; put commas between words, as in off,on",
                    quoted(symbol)
                )));
            }
        }
        Ok(Self(symbols))
    }
}

/// Finds the position that a piece of text stands for.
#[derive(Debug)]
pub struct Alphabet {
    pub symbols: Vec<String>,
    positions: FxHashMap<String, u16>,
    /// Positions by the symbol's lower-case form; `None` where two symbols share that form.
    in_any_case: FxHashMap<String, Option<u16>>,
    pub are_characters: bool,
    /// For the fast reader: each byte's position, or 255 if it is no symbol. `Some` if every symbol is one
    /// byte that cannot be taken for a separator or a part of a number. Without it, a 1000x1000 board in
    /// symbols takes twice as long.
    pub by_byte: Option<Box<[u8; 256]>>,
}

impl Alphabet {
    pub fn new(Symbols(symbols): &Symbols) -> Self {
        let mut in_any_case = FxHashMap::default();
        for (position, symbol) in (0..).zip(symbols) {
            in_any_case
                .entry(symbol.to_lowercase())
                .and_modify(|known| *known = None)
                .or_insert(Some(position));
        }
        Self {
            positions: symbols.iter().cloned().zip(0..).collect(),
            are_characters: symbols.iter().all(|symbol| symbol.chars().count() == 1),
            symbols: symbols.clone(),
            in_any_case,
            by_byte: Self::by_byte(symbols),
        }
    }

    fn by_byte(symbols: &[String]) -> Option<Box<[u8; 256]>> {
        let is_digit = |symbol: &String| symbol.starts_with(|c: char| c.is_ascii_digit());
        // Beside digits, other symbols could make a number such as 1.0.
        let is_plain = |symbol: &String| {
            symbol.len() == 1 && !SEPARATORS.contains(symbol) && is_digit(symbol) == is_digit(&symbols[0])
        };
        symbols.iter().all(is_plain).then(|| {
            let mut by_byte = [u8::MAX; 256];
            (0..)
                .zip(symbols)
                .for_each(|(position, symbol)| by_byte[usize::from(symbol.as_bytes()[0])] = position);
            by_byte.into()
        })
    }

    /// Whether a symbol begins with this character.
    pub fn begins(&self, c: char) -> bool {
        self.symbols.iter().any(|symbol| symbol.starts_with(c))
    }

    pub fn position(&self, value: &str) -> Option<u16> {
        let exact = |value: &str| self.positions.get(value).copied();
        // A spreadsheet may have made `4.0` of a 4.
        let loose = || {
            self.in_any_case
                .get(&value.replace(EMOJI_STYLE, "").to_lowercase())
                .copied()
                .flatten()
                .or_else(|| exact(&digits(value).ok()?))
        };
        exact(value).or_else(loose)
    }

    /// Whether the symbols are just these numbers, as far as they go.
    pub fn are_numbers(&self, numbers: impl Iterator<Item = u16>) -> bool {
        self.symbols.iter().zip(numbers).all(|(symbol, number)| symbol.parse() == Ok(number))
    }

    /// Refuses a state that has a one-letter symbol in both cases, since its writer may mean two things by them.
    pub fn check_case(&self, values: &[impl AsRef<str>]) -> Result<()> {
        let mut spellings = FxHashMap::default();
        let is_letter = |value: &&str| value.chars().count() == 1 && value.contains(char::is_alphabetic);
        for letter in values.iter().map(AsRef::as_ref).filter(is_letter) {
            let first = *spellings.entry(self.position(letter)).or_insert(letter);
            if first != letter {
                return Err(Error::input(format_args!(
                    "{} and {} differ only in letter case; use one case throughout, or if they mean different things, list both as symbols",
                    quoted(first),
                    quoted(letter)
                )));
            }
        }
        Ok(())
    }

    /// The values in a piece of text with no separators in it.
    pub fn values(&self, token: &str) -> Vec<String> {
        if !self.are_characters {
            return vec![token.into()];
        }
        let plain = digits(token).ok().filter(|_| {
            !token.contains(['.', '+', 'e', 'E'])
                || !token.chars().any(|c| !c.is_ascii_digit() && self.begins(c))
        });
        plain.as_deref().unwrap_or(token).chars().filter(|&c| c != EMOJI_STYLE).map(String::from).collect()
    }
}
