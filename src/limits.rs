//! The library's limits, which `docs/limits.md` puts in a user's terms. Work is counted, never timed, so a
//! request is answered or refused alike on every machine.

pub const DEFINITION_BYTES: usize = 4 << 20;
pub const NAME_LENGTH: usize = 64;
/// A puzzle with more dials than this, or more moves than `MOVES`, is *large*. It may have up to `CELLS` of each.
pub const DIALS: usize = 1024;
pub const CELLS: usize = 1 << 20;
/// A large board's cells, times the most that one press turns.
pub const TURNS: usize = 1 << 26;
/// The edges of a graph, and the size of the file that lists them.
pub const EDGES: usize = 1 << 23;
pub const EDGE_LIST_BYTES: usize = 128 << 20;
/// The keys, lists and tables of a definition.
pub const DEFINITION_PARTS: usize = 1 << 20;
/// The moves of a large puzzle that chasing does not force.
pub const FREE_MOVES: usize = 2048;
/// The free moves, times those and the dials that a chase leaves over.
pub const CHASED_AMOUNTS: usize = 1 << 25;
/// The move counts held for a large puzzle's *quiet patterns*, the sums of moves that change nothing, whether
/// they are listed or searched.
pub const QUIET_COUNTS: usize = 1 << 25;
/// The work of eliminating the quiet patterns for a search, which is done once for a puzzle.
pub const QUIET_WORK: u64 = 1 << 33;
/// The size, in bits, of the number of states that `explain` writes out.
pub const STATE_BITS: u64 = 1 << 21;
pub const MOVES: usize = 1024;
pub const POSITIONS: u16 = 10_000;
/// The sum of the moves' orders, which bounds the length of an optimal answer where dials wrap.
pub const MOVE_ORDERS: u64 = 10_000_000;
/// The moves of an answer where `MOVE_ORDERS` does not bound them: with stops, and on large puzzles.
pub const ANSWER_MOVES: u32 = 10_000_000;
pub const DIAL_TABLE_STATES: u64 = 1 << 31;

/// States times plays of a table whose moves have any amount.
pub const ANY_AMOUNT_TABLE_WORK: u64 = 1 << 37;
/// A table holds whole answers up to this many states, and this size.
pub const WHOLE_ANSWER_STATES: u64 = 1 << 20;
pub const WHOLE_ANSWER_BYTES: u64 = 5 << 28;
/// The states of a table that a solver makes in memory. Past this many, `pick` scrambles instead of
/// surveying, so changing the limit would change what a seed picks.
pub const DIAL_STATES_IN_MEMORY: u64 = 1 << 27;
/// States times plays of a table that a solver makes in memory, where dials wrap.
pub const DIAL_WORK_IN_MEMORY: u64 = 1 << 33;
/// States times plays of a table that a solver makes in memory, with stops.
pub const STOPS_WORK_IN_MEMORY: u64 = 1 << 30;
/// The states that the shortest answers may pass through, if their tie is to be broken by runs. It is over 7^7.
pub const TIE_STATES: usize = 1 << 20;
/// The states of a puzzle with stops whose runs cost 1 each.
pub const RUN_SEARCH_STATES: u64 = 1 << 26;
/// The plays that a search for the fewest runs may try.
pub const RUN_SEARCH_WORK: u64 = 1 << 30;
/// The partial sums of a trellis, at two bytes each.
pub const TRELLIS_SUMS: u64 = 1 << 29;
/// The work budget for proving one dial answer, at the usual effort. A unit takes about a nanosecond.
pub const DIAL_SEARCH_WORK: u64 = 1 << 32;

/// The bits of all counts of an exact histogram together.
pub const HISTOGRAM_BITS: u64 = 1 << 30;

pub const GLASSES: usize = 12;
pub const TABLE_GLASS: u32 = 2000;
pub const TABLE_TARGET: u32 = 1_000_000;
/// The cells of one pair's sweep: its *marks*, the multiples of either glass on a number line, times minutes.
pub const SWEEP_CELLS: u64 = 1 << 26;
/// The work budget of one hourglass search. A unit is about one edge followed.
pub const HOURGLASS_SEARCH_WORK: u64 = 60_000_000;
/// Steps of an answer that is graded.
pub const REPLAY_STEPS: u64 = 100_000_000;
/// The largest glass or target in a survey of hourglass riddles.
pub const SURVEY_MAX: u32 = 1000;
/// The cells that a pick of riddles may sweep from one find to the next.
pub const FRUITLESS_CELLS: u64 = 1 << 32;
/// Puzzles picked, or times listed, at once.
pub const COUNT: usize = 1_000_000;
/// Dial states that are picked, times their dials.
pub const PICKED_DIALS: usize = 1 << 27;
/// The size of an answer that is graded.
pub const ATTEMPT_BYTES: usize = 64 << 20;
pub const BUILD_MEMORY: u64 = 3 << 29;
/// The characters of a note, an error, a reason or a detail. A shell has a hundred more to add a location.
pub const MESSAGE_LENGTH: usize = 900;
