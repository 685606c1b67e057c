// The choice of a dial puzzle and its size, and the line that says what it is.

import { el, field, numbers, select, sentence } from "./dom";
import { ask } from "./engine";
import type { Puzzle, Source } from "./protocol";

const LARGEST_SIDE = 12;
let builtIns: string[] | null = null;

export async function catalog(): Promise<string[]> {
  return (builtIns ??= await ask("catalog", {}));
}

function title(name: string): string {
  return name
    .replace("rubiks", "rubik's")
    .replaceAll("-", " ")
    .replace(/(^| )\w/g, (start) => start.toUpperCase());
}

export function picker(
  names: string[],
  source: Source,
  puzzle: Puzzle,
  choose: (source: Source) => void,
): HTMLElement {
  const choices = names.map((name) => ({ value: name, label: title(name) }));
  if (source.kind !== "builtIn") choices.unshift({ value: "", label: puzzle.name });
  const chosen = source.kind === "builtIn" ? source.name : "";
  const row = el(
    "div",
    { class: "fields" },
    field(
      "Puzzle",
      select("puzzle", choices, chosen, (name) => choose({ kind: "builtIn", name, grid: null })),
    ),
  );
  if (puzzle.size !== null && source.kind === "builtIn") {
    const [rows, columns] = puzzle.size;
    const resize = (grid: string): void => choose({ ...source, grid });
    row.append(
      field(
        "Rows",
        numbers("rows", 1, LARGEST_SIDE, rows, (value) => resize(`${value}x${columns}`)),
      ),
      field(
        "Columns",
        numbers("columns", 1, LARGEST_SIDE, columns, (value) => resize(`${rows}x${value}`)),
      ),
    );
  }
  return row;
}

export function rules(puzzle: Puzzle): HTMLElement {
  const note = puzzle.note === null ? [] : [sentence(puzzle.note)];
  return el("p", { class: "quiet" }, [...puzzle.rules, ...note].join(" "));
}
