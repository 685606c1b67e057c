// The screen on which cells are tapped until they match, and the answer shows on the board.

import { board, cells, type Mark } from "./board";
import { button, type Child, counted, el, redraw, say, sentence, stepper, toggle, whenRefused } from "./dom";
import { ask } from "./engine";
import { catalog, picker, rules } from "./picker";
import type { Puzzle, Solved, State, Step } from "./protocol";
import { address, go, type Route, typed } from "./route";

type SolveRoute = Extract<Route, { screen: "solve" }>;

/** The steps still to come: on their cells where moves are presses, and else the dials that the next one turns. */
function stepMarks(puzzle: Puzzle, steps: Step[]): Map<number, Mark> {
  const [next] = steps;
  if (next === undefined) return new Map();
  if (!puzzle.presses)
    return new Map(
      puzzle.moves[next.index]?.dials.map((dial) => [
        dial,
        { spoken: "the next move turns it", isRinged: true },
      ]),
    );
  const marks = new Map<number, Mark>();
  const marked = puzzle.stops ? [next] : steps;
  for (const index of new Set(marked.map((step) => step.index))) {
    const net = marked.filter((step) => step.index === index).reduce((sum, step) => sum + step.times, 0);
    const [times, isBackwards] = [Math.abs(net), net < 0];
    const badge = puzzle.shown.length > 2 ? `×${times}${isBackwards ? "′" : ""}` : undefined;
    marks.set(index, {
      spoken: `press ${counted(times, "time")}${isBackwards ? " backwards" : ""}`,
      badge,
      isRinged: true,
    });
  }
  return marks;
}

function proofMarks(weights: number[]): Map<number, Mark> {
  const isPlain = weights.every((weight) => weight <= 1);
  const mark = (weight: number): Mark => ({
    spoken: `marked${isPlain ? "" : `, weight ${weight}`}`,
    badge: isPlain ? undefined : `×${weight}`,
    isRinged: true,
  });
  return new Map(weights.flatMap((weight, dial) => (weight === 0 ? [] : [[dial, mark(weight)]])));
}

class Solving {
  readonly dials = el("div");
  readonly answer = el("section", { class: "card", "aria-label": "Answer" });
  /** The dials as they are drawn, which the next tap starts from. */
  private onBoard: State;

  constructor(
    private readonly route: SolveRoute,
    private readonly puzzle: Puzzle,
  ) {
    this.onBoard = puzzle.state;
  }

  moveTo(state: State): void {
    this.onBoard = state;
    go({ ...this.route, state: typed(this.puzzle, state) });
  }

  draw(state: State, marks: Map<number, Mark>, ...panel: Child[]): void {
    this.onBoard = state;
    const tap = (dial: number, way: number): void => {
      const positions = this.puzzle.positions[dial] ?? 1;
      this.moveTo(
        this.onBoard.map((position, other) =>
          other === dial ? (position + way + positions) % positions : position,
        ),
      );
    };
    redraw(this.dials, board(this.puzzle, state, marks, tap));
    redraw(this.answer, ...panel);
  }

  show(solved: Solved): void {
    const { puzzle, route } = this;
    const [first] = solved.steps;
    const hint = toggle("hint", "Only a hint", route.hint, (isOn) => go({ ...route, hint: isOn }));
    if (solved.report.length === undefined) {
      const why = sentence(solved.proof ?? solved.report.reason ?? "");
      const advice = el("p", { class: "quiet" }, "If this came from a game, check that every cell matches.");
      this.draw(
        puzzle.state,
        proofMarks(solved.report.witness?.weights ?? []),
        el("h2", { class: "bad" }, "Impossible"),
        el("p", {}, why),
        advice,
      );
      say(`Impossible. ${why}`);
    } else if (first === undefined) {
      this.draw(
        puzzle.state,
        new Map(),
        el("h2", {}, "Already solved"),
        el("p", {}, "Tap the cells to set up your puzzle."),
        hint,
      );
      say("Already solved.");
    } else if (route.hint) {
      const words = sentence(first.sentence);
      const done = button("next", "Done, next hint →", () => this.moveTo(first.after), { class: "primary" });
      this.draw(
        puzzle.state,
        stepMarks(puzzle, [first]),
        el("h2", {}, "Hint"),
        el("p", { class: "now" }, words),
        el("div", { class: "row" }, done),
        hint,
      );
      say(`Hint: ${words}`);
    } else {
      this.step(solved, 0, hint);
    }
  }

  private step(solved: Solved, at: number, hint: HTMLElement): void {
    const { puzzle } = this;
    const { steps } = solved;
    const [next, title] = [steps[at], `Shortest answer: ${counted(solved.report.length ?? 0, "move")}`];
    const words =
      next === undefined ? "That is the goal." : `Step ${at + 1} of ${steps.length}: ${next.sentence}.`;
    const show = (to: number): void => this.step(solved, to, hint);
    const chip = (step: Step, place: number): HTMLElement =>
      el(
        "li",
        {},
        button(`step-${place}`, step.word, () => show(place), {
          class: place < at ? "chip done" : "chip",
          "aria-current": place === at && "step",
          tabindex: -1,
        }),
      );
    this.draw(
      steps[at - 1]?.after ?? puzzle.state,
      stepMarks(puzzle, steps.slice(at)),
      el("h2", {}, title),
      el("p", { class: "quiet" }, puzzle.stops ? "Keep to this order." : "The order does not matter."),
      el("ol", { class: "chips", id: "moves" }, ...steps.map(chip)),
      el("p", { class: "now" }, words),
      stepper(at, steps.length, show),
      hint,
    );
    say(at === 0 ? `${title}. ${words}` : words);
  }
}

function typing(route: SolveRoute, puzzle: Puzzle): HTMLElement {
  const [text, problem] = [
    el("input", {
      id: "typed",
      value: typed(puzzle, puzzle.state),
      "aria-label": "The state, row by row",
      autocapitalize: "off",
    }),
    el("p", { class: "bad" }),
  ];
  const form = el("form", { class: "row" }, text, el("button", { id: "set" }, "Set"));
  form.onsubmit = (event) => {
    event.preventDefault();
    ask("open", { source: route.source, state: text.value }).then(
      (opened) => go({ ...route, state: typed(opened, opened.state) }),
      whenRefused((words) => redraw(problem, words)),
    );
  };
  return el("details", {}, el("summary", {}, "Type it instead"), form, problem);
}

export async function solveScreen(main: HTMLElement, route: SolveRoute): Promise<void> {
  const { source } = route;
  const names = await catalog();
  const puzzle = await ask("open", route);
  const solving = new Solving(route, puzzle);
  const rest = puzzle.goal === "same" ? cells(puzzle).map(() => 0) : puzzle.goal;
  solving.draw(puzzle.state, new Map(), el("h2", { class: "waiting" }, "Solving…"));
  const tools = el(
    "div",
    { class: "caption" },
    el("p", {}, "Tap the cells until they match your puzzle."),
    button("clear", "Clear", () => solving.moveTo(rest), { class: "link" }),
    source.kind === "draft" &&
      el("a", { href: address({ screen: "make", draft: source.text }) }, "Edit the rules"),
  );
  redraw(
    main,
    el(
      "section",
      { "aria-label": "Puzzle" },
      picker(names, source, puzzle, (chosen) => go({ ...route, source: chosen, state: null })),
      tools,
      solving.dials,
    ),
    el("div", {}, solving.answer, rules(puzzle), typing(route, puzzle)),
  );
  await ask("solve", { source, state: puzzle.state }).then(
    (solved) => solving.show(solved),
    whenRefused((words) => redraw(solving.answer, el("h2", {}, "No proven answer"), el("p", {}, words))),
  );
}
