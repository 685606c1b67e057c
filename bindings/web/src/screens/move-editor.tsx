// The part of the editor that is tapped: what each move turns, the goal, and the board's holes.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Draft, PuzzleView } from "../engine/protocol";
import * as drafts from "../state/draft";
import { placeOf, zeroPerCell } from "../state/grid";
import { Field, Toggle } from "../view/controls";
import { Label, type Tile, Tiles } from "../view/tiles";
import { letter, signed } from "../view/words";

export interface Editing {
  draft: Draft;
  /** The puzzle that the engine made from the draft, or null if it has made none. */
  puzzle: PuzzleView | null;
  /** Edits the draft. Keystrokes in one `field` are one step of Undo, until `closeField` is called. */
  edit: (change: (draft: Draft) => Draft, field?: string) => void;
  closeField: () => void;
}

const MOVE_KINDS: Record<drafts.MoveKind, string> = {
  listed: "Moves that I list",
  drawn: "Pressing a cell turns a pattern",
  cross: "Pressing a cell turns its row and column",
};

/** What a tap on a dial edits: the move with this index, the goal, or the board's holes. */
type Tool = number | "goal" | "holes";

const nameOf = (draft: Draft, move: number): string => draft.names?.[move] ?? String(move + 1);

function Dials({
  draft,
  puzzle,
  text,
  onTap,
}: Editing & { text: (cell: number) => string; onTap: (cell: number) => void }): JSX.Element {
  const isLettered = draft.rows === 1 && draft.columns <= 26 && draft.holes.length === 0;
  const tiles = zeroPerCell(draft).map((_, cell): Tile => {
    const place = placeOf(draft, cell);
    const isHole = draft.holes.includes(cell);
    const shown = isHole ? "" : text(cell);
    return {
      ...place,
      name: `row ${place.row + 1}, dial ${place.column + 1}`,
      caption: isLettered ? (puzzle?.cells[cell]?.caption ?? letter(cell)) : null,
      face: <Label text={shown} />,
      spoken: isHole ? "a hole" : shown || "not turned",
      isLit: /^[+−]/.test(shown),
      isHole,
    };
  });
  return <Tiles tiles={tiles} label="Dials" isRound canFold onTap={onTap} />;
}

function Amounts({ move, ...editing }: Editing & { move: number }): JSX.Element {
  const { draft, edit, closeField } = editing;
  const [tapped, setTapped] = useState<number | null>(null);
  const amount = (cell: number): number => draft.moves[move]?.[cell] ?? 0;
  const tap = (cell: number): void => {
    if (draft.holes.includes(cell)) return;
    setTapped(cell);
    edit((now) => drafts.withNextAmount(now, move, cell));
  };
  const cell = tapped !== null && tapped < draft.rows * draft.columns ? tapped : null;
  const type = ({ valueAsNumber }: HTMLInputElement): void => {
    if (cell !== null && Number.isSafeInteger(valueAsNumber))
      edit((now) => drafts.withAmount(now, move, cell, valueAsNumber), "amount");
  };
  return (
    <>
      <p class="quiet">Tap the dials that move {nameOf(draft, move)} turns. Tap again for another amount.</p>
      <Dials {...editing} text={(at) => (amount(at) === 0 ? "" : signed(amount(at)))} onTap={tap} />
      <div class="fields">
        <Field label="The dial just tapped turns by">
          <input
            id="amount"
            type="number"
            disabled={cell === null}
            value={cell === null ? "" : amount(cell)}
            onInput={(event) => type(event.currentTarget)}
            onChange={closeField}
          />
        </Field>
        {draft.moves.length > 1 && (
          <button
            id="remove"
            onClick={() => edit((now) => (now.moves.length > 1 ? drafts.withoutMove(now, move) : now))}
          >
            Remove move
          </button>
        )}
      </div>
    </>
  );
}

function Pattern({ draft, edit, press }: Editing & { press: string[] }): JSX.Element {
  const tiles = press.flatMap((line, row) =>
    Array.from(line, (sign, column): Tile => {
      const isMiddle = 2 * row + 1 === press.length && 2 * column + 1 === line.length;
      const isLit = sign === "#";
      const name = isMiddle ? "the pressed cell" : `row ${row + 1}, column ${column + 1}`;
      const mark = isMiddle ? ({ kind: "later", spoken: "the middle" } as const) : undefined;
      return {
        row,
        column,
        name,
        face: isLit && <Label text="+1" />,
        spoken: isLit ? "turned" : "not turned",
        isLit,
        mark,
      };
    }),
  );
  const tap = (at: number): void =>
    edit((now) => (tiles[at] ? drafts.withPressToggled(now, tiles[at]) : now));
  return (
    <>
      <p class="quiet">The ringed cell is the one that is pressed. Tap the cells that turn.</p>
      <Tiles tiles={tiles} label="Press pattern" isRound={false} onTap={tap} />
      <Toggle
        id="wrap"
        label="It goes on over the edges"
        isOn={draft.wrap ?? false}
        onToggle={(wrap) => edit((now) => ({ ...now, wrap }))}
      />
    </>
  );
}

function Goal(editing: Editing): JSX.Element {
  const { draft, edit } = editing;
  const text = (cell: number): string => {
    const position = draft.goal?.[cell];
    return position === undefined
      ? "="
      : (draft.symbols?.[position] ?? String(position + Number(draft.fromOne)));
  };
  return (
    <>
      <p class="quiet">Tap the dials until they show the goal.</p>
      <Dials {...editing} text={text} onTap={(cell) => edit((now) => drafts.withGoalTurned(now, cell))} />
      <Toggle
        id="same"
        label="Any position, if all match"
        isOn={draft.goal === null}
        onToggle={(isOn) => edit((now) => ({ ...now, goal: isOn ? null : zeroPerCell(now) }))}
      />
    </>
  );
}

function Shape(editing: Editing): JSX.Element {
  return (
    <>
      <p class="quiet">Tap a dial to leave it out, and again to bring it back.</p>
      <Dials
        {...editing}
        text={() => "•"}
        onTap={(cell) => editing.edit((now) => drafts.withHoleToggled(now, cell))}
      />
    </>
  );
}

function Press(editing: Editing): JSX.Element {
  const { press } = editing.draft;
  if (Array.isArray(press)) return <Pattern {...editing} press={press} />;
  return <p class="quiet">A press turns the cell once, and every other cell in its row and its column.</p>;
}

export function MoveEditor(editing: Editing): JSX.Element {
  const { draft, edit } = editing;
  const [chosen, setTool] = useState<Tool>(0);
  const { press } = draft;
  const tool = typeof chosen === "number" ? Math.min(chosen, press ? 0 : draft.moves.length - 1) : chosen;
  const tab = (of: Tool, label: string): JSX.Element => (
    <button key={of} id={`tool-${of}`} aria-pressed={of === tool} onClick={() => setTool(of)}>
      {label}
    </button>
  );
  const add = (): void => {
    setTool(draft.moves.length);
    edit(drafts.withNewMove);
  };
  return (
    <>
      <Field label="The moves">
        <select
          id="move-kind"
          value={drafts.moveKindOf(draft)}
          onChange={({ currentTarget }) =>
            edit((now) => drafts.withMoveKind(now, currentTarget.value as drafts.MoveKind))
          }
        >
          {Object.entries(MOVE_KINDS).map(([kind, words]) => (
            <option value={kind}>{words}</option>
          ))}
        </select>
      </Field>
      <div class="row" role="group" aria-label="What a tap changes">
        {tab("goal", "Goal")}
        {tab("holes", "Holes")}
        {press ? (
          tab(0, "Press")
        ) : (
          <button id="add" onClick={add}>
            + Add a move
          </button>
        )}
      </div>
      {!press && (
        <div class="row">{draft.moves.map((_, move) => tab(move, `Move ${nameOf(draft, move)}`))}</div>
      )}
      {tool === "goal" && <Goal {...editing} />}
      {tool === "holes" && <Shape {...editing} />}
      {typeof tool === "number" &&
        (press ? <Press {...editing} /> : <Amounts key={tool} {...editing} move={tool} />)}
    </>
  );
}
