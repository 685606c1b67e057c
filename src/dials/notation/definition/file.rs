//! Reads a definition from TOML. `docs/definitions.md` is the manual of the keys.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;

use super::edges::EdgeList;
use super::moves::{self, WrittenMove};
use super::schema::{DialsEntry, File, GoalEntry, MoveEntry, PositionsEntry, PressEntry, SymbolsEntry};
use crate::dials::notation::counting::Counting;
use crate::dials::notation::state::StateText;
use crate::dials::rules::spec::checked_positions;
use crate::dials::rules::{
    Board, Definition, Goal, Graph, Grid, Look, Moves, Press, Spec, Symbols, check_size,
};
use crate::error::{Error, Result};
use crate::limits;
use crate::remedy::BuildArgs;
use crate::text::{counted, quoted, with_newlines};

/// A few dots are left for the parser to refuse, with a better message.
const MOST_DOTS: usize = 1 << 14;

impl PressEntry {
    fn read(&self, wrap: bool) -> Result<Press> {
        const EXAMPLE: &str = r####"[".#.", "###", ".#."]"####;
        match self {
            Self::Drawn(drawing) => Press::drawn(drawing, wrap, EXAMPLE),
            Self::Named(name) => Press::named(name).ok_or_else(|| {
                Error::input("`press` must be \"cross\", or a list of rows").with_example(EXAMPLE)
            }),
        }
    }
}

impl Definition {
    /// Reads a definition. `file` says where the text came from, for messages.
    pub fn from_toml(text: &str, file: &str) -> Result<Self> {
        if text.len() > limits::DEFINITION_BYTES {
            let most = limits::DEFINITION_BYTES >> 20;
            return Err(Error::limit(format_args!("the definition is past the limit of {most} MiB")).at(file));
        }
        let text = &with_newlines(text);
        let source = TomlText { text: Some(text), file };
        source.check_structure(text)?;
        let parsed = toml::from_str(text).map_err(|error| {
            source.fault(error.span().unwrap_or_default(), in_plain_words(error.message()))
        })?;
        source.definition(parsed)
    }

    /// Makes a definition from keys that a program has filled in. Its errors name no file and no line.
    pub fn from_keys(keys: File) -> Result<Self> {
        TomlText { text: None, file: &keys.name.get_ref().clone() }.definition(keys)
    }
}

/// The parser's message, on one line and without the names of Rust's types.
fn in_plain_words(message: &str) -> String {
    let numbers = message
        .replace("expected usize", "expected a count")
        .replace("expected i64", "expected a whole number");
    numbers.replace(char::is_control, " ")
}

/// The look that the key `look` names, and the message to give if the rules do not fit it.
fn look_named(name: &str) -> Result<(Look, &'static str)> {
    Ok(match name {
        "lock" => (
            Look::Lock,
            "a lock needs `dials`, `stops` and `reversible`, and a move for each plate that turns it by 1",
        ),
        "cubes" => (Look::Cubes, "cubes need a move for each cube, and no stops"),
        "compass" => (Look::Compass, "a compass needs `dials = 3`, and no stops"),
        "arrows" => (Look::Arrows, "arrows go round, so they have no stops"),
        _ => {
            return Err(Error::input(format_args!(
                "the looks are \"lock\", \"cubes\", \"compass\" and \"arrows\", not {}",
                quoted(name)
            )));
        }
    })
}

/// Whether a puzzle's name is safe in a file name and in a spreadsheet. It may be in any script.
pub(crate) fn is_name(name: &str) -> bool {
    (1..=limits::NAME_LENGTH).contains(&name.len())
        && name.chars().all(|letter| letter == '-' || unicode_ident::is_xid_continue(letter))
}

/// A definition's text and file name, kept so that each error can name its line.
struct TomlText<'a> {
    /// `None` if the keys were not read from text.
    text: Option<&'a str>,
    file: &'a str,
}

impl TomlText<'_> {
    /// Adds the file and the line of `span` to an error.
    fn place(&self, span: Range<usize>, error: Error) -> Error {
        let Some(text) = self.text else { return error };
        let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        error.at(format_args!("{}, line {line}", self.file))
    }

    fn fault(&self, span: Range<usize>, cause: impl Display) -> Error {
        self.place(span, Error::input(cause))
    }

    /// The parser spends hundreds of bytes on each key, list and table, so a file with far more of
    /// them than any definition has is refused unparsed.
    fn check_structure(&self, text: &str) -> Result<()> {
        use toml_parser::lexer::TokenKind::{Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
        let tokens = toml_parser::Source::new(text).lex();
        let (mut parts, mut dots) = (0, 0);
        let mut structure = tokens
            .filter(|token| matches!(token.kind(), Dot | Equals | LeftCurlyBracket | LeftSquareBracket));
        // A table takes several times the memory of a list, and only a move is one.
        let excess = structure.find(|token| {
            parts += if token.kind() == LeftCurlyBracket { 4 } else { 1 };
            dots += usize::from(token.kind() == Dot);
            parts > limits::DEFINITION_PARTS || dots > MOST_DOTS
        });
        let Some(excess) = excess else { return Ok(()) };
        let error = if dots > MOST_DOTS {
            Error::input("a definition has no dotted keys")
        } else {
            Error::limit(format_args!(
                "the keys and lists are past the limit of {}",
                limits::DEFINITION_PARTS
            ))
        };
        Err(self.place(excess.span().start()..excess.span().end(), error))
    }

    /// Calls `read` on an entry's value, and adds the entry's line to any error.
    fn at<T, R>(&self, entry: &Spanned<T>, read: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        read(entry.get_ref()).map_err(|error| self.place(entry.span(), error))
    }

    fn definition(&self, file: File) -> Result<Definition> {
        let graph = self.graph(&file)?;
        let (dials, board) =
            graph.as_ref().map_or_else(|| self.layout(&file), |(graph, _)| Ok((graph.vertices, None)))?;
        let symbols = file.symbols.as_ref().map(|entry| {
            self.at(entry, |symbols| match symbols {
                SymbolsEntry::Together(text) => Symbols::new(&Symbols::split(text)),
                SymbolsEntry::Each(symbols) => Symbols::new(symbols),
            })
        });
        let symbols = symbols.transpose()?;
        let (positions, positions_span) = self.positions(&file, symbols.as_ref(), dials)?;
        let name = self.puzzle_name(&file.name)?;
        let clock_notation = self.clock_notation(&file, &positions)? && symbols.is_none();
        let (moves, note) = match graph {
            Some((graph, note)) => (Moves::Graph(graph), note),
            None => self.moves(&file, dials, board.is_some())?,
        };
        let look = file.look.as_ref().map(|entry| self.at(entry, |name| look_named(name))).transpose()?;

        let spec = Spec {
            look: look.map(|(look, _)| look),
            about: file.about.clone(),
            example: file.example,
            reversible: file.reversible,
            stops: file.stops,
            any_amount: file.any_amount,
            note,
            board,
            symbols,
            clock_notation,
            ..Spec::new(name, positions, moves)
        };
        // An error in the spec as a whole is reported at the line that gives the positions.
        let definition = Definition::new(spec, BuildArgs::new(self.file))
            .map_err(|error| self.place(positions_span, error))?;
        if let Some((entry, (look, needs))) = file.look.as_ref().zip(look)
            && definition.look() != look
        {
            return Err(
                self.fault(entry.span(), format_args!("{needs}; change the rules, or leave out `look`"))
            );
        }

        let Some(entry) = file.goal else { return Ok(definition) };
        let mut definition = self.at(&entry, |goal| {
            let goal = match goal {
                GoalEntry::State(state) => Goal::State(state[..].into()),
                GoalEntry::Typed(text) => StateText::new(&definition, None)?.read_stored_goal(text)?,
            };
            definition.with_goal(goal).map_err(|error| error.at("the goal"))
        })?;
        definition.spec_mut().about = file.about;
        // The goal is in the file, so a build needs no argument for it.
        definition.build_args = BuildArgs::new(self.file);
        Ok(definition)
    }

    fn puzzle_name(&self, name: &Spanned<String>) -> Result<String> {
        self.at(name, |name| {
            is_name(name).then(|| name.clone()).ok_or_else(|| {
                let (shown, most) = (quoted(name), limits::NAME_LENGTH);
                Error::input(format_args!(
                    "the name {shown} must be 1 to {most} bytes of letters, digits, - and _"
                ))
            })
        })
    }

    /// A move's name is typed in answers, so it is kept to the letters that every keyboard has.
    fn move_name(&self, name: &Spanned<String>) -> Result<String> {
        self.at(name, |name| {
            (name.is_ascii() && is_name(name)).then(|| name.clone()).ok_or_else(|| {
                let (shown, most) = (quoted(name), limits::NAME_LENGTH);
                Error::input(format_args!(
                    "the name {shown} must be 1 to {most} letters, digits, - and _, with letters from A to Z"
                ))
            })
        })
    }

    /// The graph that `edges` give, and a note if its vertices could have been counted another way.
    fn graph(&self, file: &File) -> Result<Option<(Graph, Option<String>)>> {
        let Some(edges) = &file.edges else { return Ok(None) };
        if file.grid.is_some()
            || file.board.is_some()
            || file.press.is_some()
            || file.wrap.is_some()
            || !file.moves.is_empty()
        {
            return Err(self.fault(
                edges.span(),
                "`edges` cannot go with `grid`, `board`, `press`, `wrap` or [[move]] entries",
            ));
        }
        let pair = |entry: &Spanned<Vec<u64>>| {
            self.at(entry, |pair| {
                pair[..].try_into().map_err(|_| Error::input("an edge is two vertex numbers, such as [1, 2]"))
            })
        };
        let pairs: Vec<[u64; 2]> = edges.get_ref().iter().map(pair).collect::<Result<_>>()?;
        let vertices = file.dials.as_ref().map(|dials| *dials.get_ref());
        // As with moves, numbers that fit both ways are not refused, since there is no one to ask.
        let counting = if pairs.iter().flatten().any(|&vertex| vertex == 0) {
            Counting::FromZero
        } else {
            Counting::FromOne
        };
        let list = self.at(edges, |_| EdgeList::of_pairs(&pairs))?;
        let graph = self.at(edges, |_| list.graph(vertices, Some(counting)))?;
        let note = list.graph(vertices, None).is_err().then(|| {
            format!("no edge has vertex 0 or vertex {}, so the vertices are counted from 1; if yours count from 0, add 1 to each", graph.vertices)
        });
        Ok(Some((graph, note)))
    }

    fn layout(&self, file: &File) -> Result<(usize, Option<Board>)> {
        let board = match (&file.dials, &file.grid, &file.board) {
            (Some(dials), None, None) => {
                return self
                    .at(dials, |&dials| check_size(dials, limits::CELLS, "dials").map(|()| (dials, None)));
            }
            (None, Some(sides), None) => self.at(sides, |sides| match sides[..] {
                [rows, columns] => Board::full(Grid { rows, columns }),
                _ => Err(Error::input("`grid` must be [rows, columns]")),
            })?,
            (None, None, Some(drawing)) => {
                self.at(drawing, |drawing| Board::drawn(drawing, r####"["###", "#.#", "###"]"####))?
            }
            (None, None, None) => {
                return Err(self.fault(
                    file.name.span(),
                    "the puzzle needs `dials = N`, `grid = [rows, columns]` or a `board`",
                ));
            }
            (_, grid, board) => {
                let span = board.as_ref().map(Spanned::span).or(grid.as_ref().map(Spanned::span));
                return Err(
                    self.fault(span.unwrap_or_default(), "give only one of `dials`, `grid` and `board`")
                );
            }
        };
        Ok((board.dials(), Some(board)))
    }

    /// Each dial's number of positions, and the span of the key that gives them.
    fn positions(
        &self,
        file: &File,
        symbols: Option<&Symbols>,
        dials: usize,
    ) -> Result<(Vec<u16>, Range<usize>)> {
        let (listed, span) = match (&file.positions, file.symbols.as_ref().zip(symbols)) {
            (Some(entry), _) => match entry.get_ref() {
                PositionsEntry::All(positions) => (vec![*positions], entry.span()),
                PositionsEntry::Each(listed) if listed.len() == dials => (listed.clone(), entry.span()),
                PositionsEntry::Each(listed) => {
                    return Err(self.fault(
                        entry.span(),
                        format_args!(
                            "`positions` has {} for {}",
                            counted(listed.len(), "number"),
                            counted(dials, "dial")
                        ),
                    ));
                }
            },
            (None, Some((entry, symbols))) => (vec![symbols.all().len() as u64], entry.span()),
            (None, None) => {
                return Err(self.fault(file.name.span(), "the puzzle needs `positions` or `symbols`"));
            }
        };
        Ok((checked_positions(&listed, dials).map_err(|error| self.place(span.clone(), error))?, span))
    }

    fn clock_notation(&self, file: &File, positions: &[u16]) -> Result<bool> {
        file.notation.as_ref().map_or(Ok(false), |entry| {
            self.at(entry, |word| match &**word {
                "clock" if positions.iter().all(|&positions| positions == 4) => Ok(true),
                "clock" => Err(Error::input("the notation \"clock\" needs `positions = 4`")),
                _ => Err(Error::input(format_args!("the only notation is \"clock\", not {}", quoted(word)))),
            })
        })
    }

    /// The moves, and a note if their dials could have been counted another way.
    fn moves(&self, file: &File, dials: usize, has_board: bool) -> Result<(Moves, Option<String>)> {
        match (&file.press, &file.wrap, file.moves.last()) {
            (Some(press), _, Some(_)) => {
                Err(self.fault(press.span(), "give either `press` or [[move]] entries, not both"))
            }
            (Some(press), ..) if !has_board => Err(self.fault(
                press.span(),
                "`press` needs `grid = [rows, columns]` or a `board` in place of `dials`",
            )),
            (Some(press), wrap, None) => {
                let wrap = wrap.as_ref().is_some_and(|wrap| *wrap.get_ref());
                Ok((Moves::Press(self.at(press, |press| press.read(wrap))?), None))
            }
            (None, Some(wrap), _) => Err(self.fault(wrap.span(), "`wrap` applies only to a `press` pattern")),
            (None, None, None) => Err(self
                .fault(0..0, "the puzzle has no moves; add [[move]] entries, a `press` pattern or `edges`")),
            (None, None, Some(_)) => self.listed(&file.moves, dials),
        }
    }

    fn listed(&self, entries: &[MoveEntry], dials: usize) -> Result<(Moves, Option<String>)> {
        let mut names = Vec::new();
        let mut written = Vec::new();
        let mut spans = Vec::new();
        let mut seen = HashSet::new();
        for entry in entries {
            names.push(self.move_name(&entry.name)?);
            if !seen.insert(entry.name.get_ref()) {
                return Err(self.fault(
                    entry.name.span(),
                    format_args!("two moves are named {}", quoted(entry.name.get_ref())),
                ));
            }
            let (span, form) = match (&entry.turns, &entry.dials) {
                (Some(turns), None) => (turns.span(), WrittenMove::Amounts(turns.get_ref().clone())),
                (None, Some(named)) => match named.get_ref() {
                    DialsEntry::Letters(letters) => (named.span(), WrittenMove::Letters(letters.clone())),
                    DialsEntry::Numbers(numbers) => (named.span(), WrittenMove::List(numbers.clone())),
                },
                _ => {
                    return Err(
                        self.fault(entry.name.span(), "a move needs either `turns` or `dials`, and not both")
                    );
                }
            };
            spans.push(span);
            written.push(form);
        }
        // A file must open with no one to ask, so numbers that fit both ways are not refused.
        let counting = moves::usual_counting(&written);
        let note = moves::counting(&written, dials, None).is_none().then(|| {
            format!("no move names dial 0 or dial {dials}, so the dials are counted from 1; if yours count from 0, add 1 to each")
        });
        let turns = written
            .iter()
            .zip(spans)
            .map(|(form, span)| form.turns(counting, dials).map_err(|error| self.place(span, error)));
        Ok((Moves::Listed { names, turns: turns.collect::<Result<_>>()? }, note))
    }
}
