// The screen on which a puzzle of a chosen difficulty is played, and then graded.

import { board, thumbnail } from "./board";
import { button, type Child, counted, el, field, redraw, say, select, toggle, whenRefused } from "./dom";
import { ask } from "./engine";
import { catalog, picker, rules } from "./picker";
import type { Game, Move, Puzzle } from "./protocol";
import { address, go, goInstead, type Route, typed } from "./route";

type PlayRoute = Extract<Route, { screen: "play" }>;

const LEVELS = { 2: "Gentle", 3: "Easy", 5: "Medium", 8: "Hard", 12: "Very hard", 18: "Fiendish" };
let difficulty = 3;
let isBackwards = false;

/** The moves after one more. Where a move has any amount, playing it again adds to that. */
function withMove(puzzle: Puzzle, moves: Move[], made: Move): Move[] {
  const last = moves.at(-1);
  if (!puzzle.anyAmount || last?.index !== made.index) return [...moves, made];
  return [...moves.slice(0, -1), { ...made, times: last.times + made.times }].filter(
    ({ times }) => times !== 0,
  );
}

function outcome(game: Game): { title: string; words: string } {
  const [made, best] = [counted(game.played.length, "move"), counted(game.best ?? 0, "move")];
  switch (game.grade.verdict) {
    case "optimal":
      return { title: "Solved, and optimal", words: `${made}. No answer is shorter.` };
    case "suboptimal":
      return { title: "Solved, but not optimal", words: `You took ${made}, and it can be done in ${best}.` };
    case "invalid":
      return {
        title: game.best === null ? "This one is impossible" : `Solve it in ${best}`,
        words: `${made} so far.`,
      };
  }
}

function controls(names: string[], route: PlayRoute, puzzle: Puzzle): HTMLElement {
  const deal = (changes: Partial<PlayRoute> = {}): void =>
    go({ ...route, state: null, moves: [], ...changes });
  const levels = Object.entries(LEVELS).map(([value, name]) => ({ value, label: `${name}: ${value} moves` }));
  const level = select("difficulty", levels, String(difficulty), (value) => {
    difficulty = Number(value);
    if (route.state === null) dispatchEvent(new HashChangeEvent("hashchange"));
    else deal();
  });
  const again = button("deal", "New puzzle", () => deal());
  return el(
    "div",
    {},
    picker(names, route.source, puzzle, (source) => deal({ source })),
    el("div", { class: "fields" }, field("Difficulty", level), again),
  );
}

async function deal(main: HTMLElement, head: HTMLElement, route: PlayRoute, puzzle: Puzzle): Promise<void> {
  const card = el("section", { class: "card" }, el("h2", { class: "waiting" }, "Finding a puzzle…"));
  redraw(main, el("section", {}, head), card);
  await ask("deal", {
    source: route.source,
    length: difficulty,
    seed: Math.floor(Math.random() * 2 ** 32),
  }).then(
    (state) => goInstead({ ...route, state: typed(puzzle, state) }),
    whenRefused((words) => redraw(card, el("h2", {}, "No such puzzle"), el("p", {}, words))),
  );
}

export async function playScreen(main: HTMLElement, route: PlayRoute): Promise<void> {
  const { source } = route;
  const names = await catalog();
  const puzzle = await ask("open", route);
  if (route.state === null) return deal(main, controls(names, route, puzzle), route, puzzle);

  const game = await ask("play", { source, state: puzzle.state, moves: route.moves });
  const [{ title, words }, problem] = [outcome(game), el("p", { class: "bad" })];
  let { moves } = route;
  const make = (index: number, way: number): void => {
    const times = puzzle.reversible && (isBackwards || way < 0) ? -1 : 1;
    moves = withMove(puzzle, moves, { index, times });
    ask("play", { source, state: puzzle.state, moves }).then(
      () => go({ ...route, moves }),
      whenRefused((refusal) => {
        ({ moves } = route);
        redraw(problem, refusal);
      }),
    );
  };
  const moveButtons = puzzle.moves.map(({ name, dials }, index): Child => {
    if (puzzle.presses) return null;
    const label = el("span", {}, thumbnail(puzzle, dials), name);
    return button(`move-${index}`, label, () => make(index, 1), {
      class: "move",
      "aria-label": `Move ${name}, which turns dials ${dials.map((dial) => dial + 1).join(", ")}`,
    });
  });
  const isFresh = route.moves.length === 0;
  const card = el(
    "section",
    { class: "card", "aria-label": "Game" },
    el("h2", { class: game.grade.verdict === "optimal" ? "good" : null }, title),
    !puzzle.presses && el("div", { class: "moves" }, ...moveButtons),
    puzzle.reversible && toggle("backwards", "Play backwards", isBackwards, (isOn) => (isBackwards = isOn)),
    el("p", { class: "now" }, words),
    problem,
    el("ol", { class: "chips" }, ...game.played.map((word) => el("li", { class: "chip" }, word))),
    el(
      "div",
      { class: "row" },
      button("undo", "Undo", () => go({ ...route, moves: route.moves.slice(0, -1) }), {
        "aria-disabled": isFresh,
      }),
      button("restart", "Start again", () => go({ ...route, moves: [] }), { "aria-disabled": isFresh }),
      el(
        "a",
        { href: address({ screen: "solve", source, state: route.state, hint: false }) },
        "Show the answer",
      ),
    ),
  );
  const dials = board(puzzle, game.state, new Map(), puzzle.presses ? make : null);
  redraw(
    main,
    el("section", { "aria-label": "Puzzle" }, controls(names, route, puzzle), dials),
    el("div", {}, card, rules(puzzle)),
  );
  say(`${title}. ${words}`);
}
