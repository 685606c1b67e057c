//! A row's own rules. Each cell becomes the text that its flag would take, and sets that flag.

use std::borrow::Cow;
use std::sync::Arc;

use puztab::dials::Definition;
use puztab::text::{joined, quoted};
use serde_json::Value;

use crate::common::failure::Failure;
use crate::common::puzzle::{RuleFlags, Size};
use crate::family::differs;
use crate::input::json::{self, List};
use crate::input::{Cell, Record};

pub const RULES: &[&str] = &[
    "goal",
    "grid",
    "cells",
    "press",
    "edges",
    "turns",
    "positions",
    "symbols",
    "wrap",
    "reversible",
    "stops",
    "any_amount",
];
const SWITCHES: [&str; 4] = ["wrap", "reversible", "stops", "any_amount"];

/// The rules that a row states, but for its goal, each with the text of its flag.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct OwnRules(Option<Arc<[(&'static str, String)]>>);

impl OwnRules {
    pub fn of(record: Record) -> Result<Self, Failure> {
        let rules = record.rules().filter(|(rule, _)| *rule != "goal");
        let rules = rules.map(|(rule, cell)| Ok((rule, flag_text(rule, cell)?.into_owned())));
        Ok(Self::new(rules.collect::<Result<_, Failure>>()?))
    }

    pub fn new(rules: Vec<(&'static str, String)>) -> Self {
        Self((!rules.is_empty()).then(|| rules.into()))
    }

    fn each(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().flat_map(|rules| rules.iter()).map(|(rule, text)| (*rule, text.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn bytes(&self) -> usize {
        self.each().map(|(_, text)| text.len()).sum()
    }

    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.each().find(|(rule, _)| *rule == wanted).map(|(_, text)| text)
    }

    /// The rules that decide how a state is cut into values.
    pub fn of_symbols(&self) -> Self {
        let rules = self.each().filter(|(rule, _)| ["positions", "symbols"].contains(rule));
        Self::new(rules.map(|(rule, text)| (rule, text.into())).collect())
    }

    /// Has `load` make the puzzle of the command's `flags` and these rules together. It is an error if a rule
    /// and its flag would make different puzzles.
    pub fn load(
        &self,
        flags: &RuleFlags,
        load: impl Fn(RuleFlags) -> Result<Definition, Failure>,
    ) -> Result<Definition, Failure> {
        let mut both = flags.clone();
        // `--grid auto` yields to a row's own size.
        both.grid = both
            .grid
            .filter(|&size| size != Size::OfEachState || self.get("cells").or(self.get("edges")).is_none());
        self.each()
            .try_for_each(|(rule, text)| set(&mut both, rule, text).map_err(|failure| failure.at(rule)))?;
        let definition = load(both.clone())?;
        for (rule, text) in self.each() {
            let mut commanded = both.clone();
            let flag = restore(&mut commanded, flags, rule);
            if commanded != both && load(commanded).as_ref() != Ok(&definition) {
                return Err(differs(rule, flag));
            }
            if text == "false" && SWITCHES.contains(&rule) && definition.has_switch(rule) {
                let name = definition.name();
                return Err(Failure::input(format_args!(
                    "{name} has the rule {rule}, which cannot be switched off"
                )));
            }
        }
        Ok(definition)
    }
}

fn set(flags: &mut RuleFlags, rule: &str, text: &str) -> Result<(), Failure> {
    match rule {
        "grid" => flags.grid = Some(text.parse().map_err(Failure::input)?),
        "cells" => flags.board = Some(text.into()),
        "press" => flags.press = Some(text.into()),
        "edges" => flags.edges = Some(Arc::new(text.parse()?)),
        "turns" => flags.moves = Some(text.into()),
        "positions" => flags.positions = Some(text.parse()?),
        "symbols" => flags.symbols = Some(text.into()),
        "wrap" => flags.wrap = text == "true",
        "reversible" => flags.reversible = text == "true",
        "stops" => flags.stops = text == "true",
        _ => flags.any_amount = text == "true",
    }
    Ok(())
}

/// Puts the `command`'s flag for `rule` back, if it has that flag, and gives the flag's name.
fn restore(flags: &mut RuleFlags, command: &RuleFlags, rule: &str) -> &'static str {
    fn put<T: Clone>(flag: &mut Option<T>, commanded: &Option<T>, name: &'static str) -> &'static str {
        *flag = commanded.clone().or(flag.take());
        name
    }
    let put_on = |flag: &mut bool, commanded: bool, name| {
        *flag |= commanded;
        name
    };
    match rule {
        "grid" => put(&mut flags.grid, &command.grid.filter(|&size| size != Size::OfEachState), "--grid"),
        "cells" => put(&mut flags.board, &command.board, "--board"),
        "press" => put(&mut flags.press, &command.press, "--press"),
        "edges" => put(&mut flags.edges, &command.edges, "--edges"),
        "turns" => put(&mut flags.moves, &command.moves, "--moves"),
        "positions" => put(&mut flags.positions, &command.positions, "--positions"),
        "symbols" => put(&mut flags.symbols, &command.symbols, "--symbols"),
        "wrap" => put_on(&mut flags.wrap, command.wrap, "--wrap"),
        "reversible" => put_on(&mut flags.reversible, command.reversible, "--reversible"),
        "stops" => put_on(&mut flags.stops, command.stops, "--stops"),
        _ => put_on(&mut flags.any_amount, command.any_amount, "--any-amount"),
    }
}

/// A rule's cell as its flag would take it. A JSON list is in the form of the definition's key.
pub fn flag_text<'a>(rule: &str, cell: &'a Cell) -> Result<Cow<'a, str>, Failure> {
    if SWITCHES.contains(&rule) && !cell.text().is_empty() {
        return Ok(if cell.switch(rule)? { "true" } else { "false" }.into());
    }
    let Some(list) = cell.list() else { return Ok(cell.text().into()) };
    let text = List::parse(list).and_then(|list| list_text(rule, &list));
    let wanted = match rule {
        "grid" => "[rows, columns]",
        "edges" => "a list of pairs, such as [[1, 2], [2, 3]]",
        "turns" => "a list of amounts for each move, such as [[1, 1, 0], [0, 1, 1]]",
        "positions" => "a number, or a list with one for each dial",
        "symbols" => "a list of words or characters",
        _ => "a list of rows, such as [\"#.#\", \"###\"]",
    };
    text.map(Cow::from)
        .ok_or_else(|| Failure::input(format_args!("{rule} must be {wanted}, not {}", quoted(list))))
}

fn list_text(rule: &str, list: &List) -> Option<String> {
    let numbers = |row: &[Value]| {
        row.iter()
            .map(|item| json::whole(item).or_else(|| item.as_str()?.parse().ok()))
            .collect::<Option<Vec<i64>>>()
            .filter(|row| !row.is_empty())
    };
    let texts = || list.items().map(Value::as_str).collect::<Option<Vec<&str>>>().filter(|_| !list.is_nested);
    let row = list.rows.first().filter(|_| !list.is_nested);
    match rule {
        "turns" if list.is_nested => {
            // With its sign, a lone amount of 10 is not read as the two amounts 1 and 0.
            let amounts =
                |row: Vec<i64>| if let [one] = row[..] { format!("{one:+}") } else { joined(row, ",") };
            Some(list.rows.iter().map(|row| numbers(row).map(amounts)).collect::<Option<Vec<_>>>()?.join(" "))
        }
        "edges" if list.is_nested => {
            let pair = |row: &Vec<Value>| Some(joined(numbers(row).filter(|ends| ends.len() == 2)?, "-"));
            Some(list.rows.iter().map(pair).collect::<Option<Vec<_>>>()?.join(" "))
        }
        "turns" | "edges" => Some(texts()?.join(" ")),
        "grid" => Some(joined(numbers(row?).filter(|sides| sides.len() == 2)?, "x")),
        "positions" => Some(joined(numbers(row?)?, ",")),
        "symbols" => {
            let symbols = Vec::from_iter(row?.iter().map(json::typed));
            let has_comma = symbols.iter().any(|symbol| symbol.contains(','));
            let are_characters = symbols.iter().all(|symbol| symbol.chars().count() == 1);
            (are_characters || !has_comma).then(|| symbols.join(if has_comma { "" } else { "," }))
        }
        _ => Some(texts()?.join("/")),
    }
}
