// The part of the editor that is tapped: what each move turns, the goal, and the board's holes.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import * as drafts from "../state/draft";
import type { Draft } from "../state/draft";
import { dialName } from "../state/games";
import { Field, Toggle } from "../view/controls";
import { Label, type Tile, Tiles } from "../view/tiles";
import { letter, signed } from "../view/words";

export type Edit = (change: (draft: Draft, earlier: Draft[]) => Draft) => void;

interface Props {
  draft: Draft;
  edit: Edit;
}

/** What a tap changes: a move by its place, the goal, or the board's shape. */
type Tool = number | "goal" | "holes";

const nameOf = (draft: Draft, move: number): string => draft.names?.[move] ?? String(move + 1);

function Dials({
  draft,
  text,
  onTap,
}: {
  draft: Draft;
  text: (cell: number) => string;
  onTap: (cell: number) => void;
}): JSX.Element {
  const isLettered = draft.rows === 1 && draft.columns <= 26 && draft.holes.length === 0;
  const tiles = drafts.blank(draft).map((_, cell): Tile => {
    const place = drafts.placeOf(draft, cell);
    const isHole = draft.holes.includes(cell);
    const shown = isHole ? "" : text(cell);
    return {
      ...place,
      name: `row ${place.row + 1}, dial ${place.column + 1}`,
      caption: dialName(draft, cell) ?? (isLettered ? letter(cell) : null),
      face: <Label text={shown} />,
      spoken: isHole ? "a hole" : shown || "not turned",
      isLit: /^[+−]/.test(shown),
      isHole,
    };
  });
  return <Tiles tiles={tiles} label="Dials" isRound onTap={onTap} />;
}

function Amounts({ draft, edit, move }: Props & { move: number }): JSX.Element {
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
      edit((now) => drafts.withAmount(now, move, cell, valueAsNumber));
  };
  return (
    <>
      <p class="quiet">Tap the dials that move {nameOf(draft, move)} turns. Tap again for another amount.</p>
      <Dials draft={draft} text={(at) => (amount(at) === 0 ? "" : signed(amount(at)))} onTap={tap} />
      <div class="fields">
        <Field label="The dial just tapped turns by">
          <input
            id="amount"
            type="number"
            disabled={cell === null}
            value={cell === null ? "" : amount(cell)}
            onInput={(event) => type(event.currentTarget)}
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

function Pattern({ draft, edit, press }: Props & { press: string[] }): JSX.Element {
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

function Goal({ draft, edit }: Props): JSX.Element {
  const text = (cell: number): string => {
    const position = draft.goal?.[cell];
    return position === undefined
      ? "="
      : (draft.symbols?.[position] ?? String(position + Number(draft.fromOne)));
  };
  return (
    <>
      <p class="quiet">Tap the dials until they show the goal.</p>
      <Dials draft={draft} text={text} onTap={(cell) => edit((now) => drafts.withGoalTurned(now, cell))} />
      <Toggle
        id="same"
        label="All the same will do"
        isOn={draft.goal === null}
        onToggle={(isOn) => edit((now) => ({ ...now, goal: isOn ? null : drafts.blank(now) }))}
      />
    </>
  );
}

function Shape({ draft, edit }: Props): JSX.Element {
  return (
    <>
      <p class="quiet">Tap a dial to leave it out, and again to bring it back.</p>
      <Dials
        draft={draft}
        text={() => "•"}
        onTap={(cell) => edit((now) => drafts.withHoleToggled(now, cell))}
      />
    </>
  );
}

export function MoveEditor({ draft, edit }: Props): JSX.Element {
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
      <Toggle
        id="presses"
        label="Every cell is pressed, with one pattern"
        isOn={press !== undefined}
        onToggle={(isOn) => edit((now) => drafts.withPresses(now, isOn))}
      />
      <div class="row" role="group" aria-label="What a tap changes">
        {tab("goal", "Goal")}
        {tab("holes", "Holes")}
        {press ? (
          tab(0, "Pattern")
        ) : (
          <button id="add" onClick={add}>
            + Add a move
          </button>
        )}
      </div>
      {!press && (
        <div class="row">{draft.moves.map((_, move) => tab(move, `Move ${nameOf(draft, move)}`))}</div>
      )}
      {tool === "goal" && <Goal draft={draft} edit={edit} />}
      {tool === "holes" && <Shape draft={draft} edit={edit} />}
      {typeof tool === "number" &&
        (press ? (
          <Pattern draft={draft} edit={edit} press={press} />
        ) : (
          <Amounts key={tool} draft={draft} edit={edit} move={tool} />
        ))}
    </>
  );
}
