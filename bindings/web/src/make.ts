// The screen on which a puzzle is described with no file, saved as a definition, or opened from one.

import { type Tile, tiles } from "./board";
import { button, el, field, numbers, redraw, toggle, whenRefused } from "./dom";
import {
  blank,
  firstDraft,
  resized,
  withGoalTurned,
  withHoleToggled,
  withPositions,
  withTurn,
} from "./draft";
import { ask } from "./engine";
import type { Draft, Puzzle, Source } from "./protocol";
import { go, remember, type Route } from "./route";

const MOST_ACROSS = 12;
const MOST_POSITIONS = 24;

/** What a tap on a dial changes: a move by its place, the goal, or the board's shape. */
type Tool = number | "goal" | "holes";

function save(puzzle: Puzzle): void {
  const href = URL.createObjectURL(new Blob([puzzle.file ?? ""], { type: "application/toml" }));
  el("a", { href, download: `${puzzle.name}.toml` }).click();
}

class Maker {
  private tool: Tool = 0;
  private readonly problem = el("p", { class: "bad" });

  constructor(
    private readonly main: HTMLElement,
    private draft: Draft,
  ) {}

  draw(): void {
    redraw(
      this.main,
      el("section", { "aria-label": "Dials and moves" }, this.size(), this.tools(), this.dials()),
      el("div", {}, this.card(), this.opener()),
    );
  }

  private change(draft: Draft, tool = this.tool): void {
    [this.draft, this.tool] = [draft, tool];
    this.problem.replaceChildren();
    remember({ screen: "make", draft: JSON.stringify(draft) });
    this.draw();
  }

  /** Has the engine read a puzzle, and does something with it if it is sound. */
  private ifSound(source: Source, action: (puzzle: Puzzle, source: Source) => void): void {
    ask("open", { source, state: null }).then(
      (puzzle) => action(puzzle, source),
      whenRefused((words) => redraw(this.problem, words)),
    );
  }

  private size(): HTMLElement {
    const { draft } = this;
    return el(
      "div",
      { class: "fields" },
      field(
        "Dials across",
        numbers("columns", 1, MOST_ACROSS, draft.columns, (columns) =>
          this.change(resized(draft, draft.rows, columns)),
        ),
      ),
      field(
        "Rows",
        numbers("rows", 1, MOST_ACROSS, draft.rows, (rows) =>
          this.change(resized(draft, rows, draft.columns)),
        ),
      ),
      field(
        "Positions",
        numbers("positions", 2, MOST_POSITIONS, draft.positions, (positions) =>
          this.change(withPositions(draft, positions)),
        ),
      ),
    );
  }

  private tools(): HTMLElement {
    const { draft } = this;
    const tab = (tool: Tool, label: string): HTMLElement =>
      button(`tool-${tool}`, label, () => this.change(draft, tool), {
        class: "chip",
        "aria-pressed": tool === this.tool,
      });
    const add = button(
      "add",
      "+ Add a move",
      () => this.change({ ...draft, moves: [...draft.moves, blank(draft)] }, draft.moves.length),
      { class: "chip" },
    );
    const moves = draft.moves.map((_, move) => tab(move, `Move ${move + 1}`));
    return el(
      "div",
      { class: "chips", role: "group", "aria-label": "What a tap changes" },
      ...moves,
      add,
      tab("goal", "Goal"),
      tab("holes", "Holes"),
    );
  }

  private dials(): HTMLElement {
    const { draft, tool } = this;
    const all = blank(draft).map((_, cell): Tile => {
      const [row, column] = [Math.floor(cell / draft.columns), cell % draft.columns];
      const place = { row, column, name: `row ${row + 1}, dial ${column + 1}` };
      if (draft.holes.includes(cell)) return { ...place, face: "", spoken: "a hole", isHole: true };
      if (tool === "holes") return { ...place, face: el("span", { class: "dot" }), spoken: "a dial" };
      const amount = tool === "goal" ? 0 : (draft.moves[tool]?.[cell] ?? 0);
      const goal = draft.goal === null ? "=" : String((draft.goal[cell] ?? 0) + Number(draft.fromOne));
      const text =
        tool === "goal" ? goal : amount === 0 ? "" : `${amount > 0 ? "+" : "−"}${Math.abs(amount)}`;
      return {
        ...place,
        face: el("span", { class: "symbol", style: "--letters:2" }, text),
        spoken: text || "not turned",
        isLit: amount !== 0,
      };
    });
    const tap = (cell: number, way: number): void => {
      if (tool === "holes") this.change(withHoleToggled(draft, cell));
      else if (!draft.holes.includes(cell))
        this.change(tool === "goal" ? withGoalTurned(draft, cell, way) : withTurn(draft, tool, cell, way));
    };
    return el(
      "div",
      {},
      this.caption(),
      tiles(all, { label: "Dials", isRound: true, isStaggered: false }, tap),
    );
  }

  private caption(): HTMLElement {
    const { draft, tool } = this;
    const caption = (words: string, control: HTMLElement | false): HTMLElement =>
      el("div", { class: "caption" }, el("p", {}, words), control);
    if (tool === "holes") return caption("Tap a dial to leave it out, and again to bring it back.", false);
    if (tool === "goal") {
      const same = toggle("same", "All the same will do", draft.goal === null, (isOn) =>
        this.change({ ...draft, goal: isOn ? null : blank(draft) }),
      );
      return caption("Tap the dials until they show the goal.", same);
    }
    const remove = (): void =>
      this.change({ ...draft, moves: draft.moves.filter((_, move) => move !== tool) }, Math.max(tool - 1, 0));
    return caption(
      `Tap the dials that move ${tool + 1} turns. Tap again for another amount.`,
      draft.moves.length > 1 && button("remove", "Remove this move", remove, { class: "link" }),
    );
  }

  private card(): HTMLElement {
    const { draft } = this;
    const name = el("input", { id: "name", value: draft.name, maxlength: 64, autocapitalize: "off" });
    name.oninput = () => {
      draft.name = name.value.trim().replaceAll(" ", "-");
      remember({ screen: "make", draft: JSON.stringify(draft) });
    };
    const use = (action: (puzzle: Puzzle, source: Source) => void) => (): void =>
      this.ifSound({ kind: "draft", text: JSON.stringify(draft) }, action);
    return el(
      "section",
      { class: "card", "aria-label": "Rules" },
      el("h2", {}, "Your own puzzle"),
      field("Name", name),
      toggle("from-one", "Positions count from 1", draft.fromOne, (fromOne) =>
        this.change({ ...draft, fromOne }),
      ),
      toggle("reversible", "Moves can be played backwards", draft.reversible, (reversible) =>
        this.change({ ...draft, reversible }),
      ),
      toggle("stops", "Dials stop at both ends", draft.stops, (stops) =>
        this.change({ ...draft, stops, anyAmount: false }),
      ),
      toggle("any-amount", "Any amount of a move counts as one", draft.anyAmount, (anyAmount) =>
        this.change({ ...draft, anyAmount, stops: false }),
      ),
      this.problem,
      el(
        "div",
        { class: "row" },
        button("solve", "Solve it →", use(solve), { class: "primary" }),
        button("save", "Save as a file", use(save)),
      ),
    );
  }

  private opener(): HTMLElement {
    const chooser = el("input", { id: "file", type: "file", accept: ".toml,text/plain", hidden: true });
    chooser.onchange = () => {
      const [file, reader] = [chooser.files?.[0], new FileReader()];
      reader.onload = () => this.ifSound({ kind: "file", text: reader.result as string }, solve);
      reader.onerror = () => redraw(this.problem, "That file cannot be read.");
      if (file !== undefined) reader.readAsText(file);
      chooser.value = "";
    };
    return el(
      "p",
      { class: "quiet" },
      "A saved file also works with the puzq command. ",
      button("open", "Open a file", () => chooser.click(), { class: "link" }),
      chooser,
    );
  }
}

function solve(_: Puzzle, source: Source): void {
  go({ screen: "solve", source, state: null, hint: false });
}

export async function makeScreen(
  main: HTMLElement,
  route: Extract<Route, { screen: "make" }>,
): Promise<void> {
  new Maker(main, route.draft === null ? firstDraft() : await ask("draft", { draft: route.draft })).draw();
}
