// The choice of a dial puzzle and its size, and its rules in words.

import type { JSX } from "preact";
import { type Query, replyOf, useQuery } from "../engine/hooks";
import type { PuzzleView } from "../engine/protocol";
import { type App, inEditor, rulesInSolve, withView } from "../state/app";
import { GAMES, MAX_FACES, MAX_PARTS, MIN_PARTS } from "../state/games";
import { builtIn, OWN, type Rules, withGame } from "../state/rules";
import { update } from "../store";
import { BrokenLink, Field, NoReply, NumberSelect } from "../view/controls";
import { builtInTitle, sentence } from "../view/words";

const MAX_SIDE = 12;
const MAX_POSITIONS = 10;

export type ChangeRules = (change: (rules: Rules) => Rules) => void;

interface SizeProps {
  rules: Rules;
  puzzle: PuzzleView | null;
  onChange: ChangeRules;
}

function GameSize({ rules, onChange }: SizeProps): JSX.Element | null {
  if (rules.kind !== "game") return null;
  const { game } = rules;
  const count = (
    id: "plates" | "cubes" | "faces",
    label: string,
    value: number,
    max: number,
  ): JSX.Element => (
    <NumberSelect
      id={id}
      label={label}
      min={MIN_PARTS}
      max={max}
      value={value}
      onChoose={(chosen) =>
        onChange((now) => withGame(now, game.look, (same) => ({ ...same, [id]: chosen })))
      }
    />
  );
  if (game.look === "compass") return null;
  if (game.look === "lock") return count("plates", "Plates", game.plates, MAX_PARTS);
  return (
    <>
      {count("cubes", "Cubes", game.cubes, MAX_PARTS)}
      {count("faces", game.mustBeLit ? "Lights" : "Faces", game.faces, MAX_FACES)}
    </>
  );
}

function BoardSize({ rules, puzzle, onChange }: SizeProps): JSX.Element | null {
  if (rules.kind !== "builtIn" || puzzle?.size == null) return null;
  const [rows = 1, columns = 1] = rules.grid?.split(/\D/).map(Number) ?? [
    puzzle.size.rows,
    puzzle.size.columns,
  ];
  const resize = (grid: string): void => onChange(() => ({ ...rules, grid }));
  // A puzzle with symbols of its own, such as arrows from 1 to 4, has none for more positions.
  const isNumbered = puzzle.typed[0] === "0";
  return (
    <>
      <NumberSelect
        id="rows"
        label="Rows"
        min={1}
        max={MAX_SIDE}
        value={rows}
        onChoose={(value) => resize(`${value}x${columns}`)}
      />
      <NumberSelect
        id="columns"
        label="Columns"
        min={1}
        max={MAX_SIDE}
        value={columns}
        onChoose={(value) => resize(`${rows}x${value}`)}
      />
      {isNumbered && (
        <NumberSelect
          id="positions"
          label="Positions"
          min={2}
          max={MAX_POSITIONS}
          value={rules.positions ?? puzzle.typed.length}
          onChoose={(positions) => onChange(() => ({ ...rules, positions }))}
        />
      )}
    </>
  );
}

export function Picker({ app, ...size }: SizeProps & { app: App }): JSX.Element {
  const builtIns = replyOf(useQuery("catalog", {})) ?? [];
  const own = rulesInSolve(app, OWN);
  return (
    <div class="fields">
      <Field label="Puzzle" isWide>
        <select
          id="puzzle"
          value={app.chosen}
          onChange={(event) => update((now) => withView(now, { chosen: event.currentTarget.value }))}
        >
          {builtIns.map((name) => (
            <option key={name} value={name}>
              {builtInTitle(name)}
            </option>
          ))}
          {Object.entries(GAMES).map(([name, game]) => (
            <option key={name} value={name}>
              {game.title}
            </option>
          ))}
          <option key={OWN} value={OWN}>
            Your own{own.kind === "draft" && own.draft.name ? `: ${own.draft.name}` : ""}
          </option>
        </select>
      </Field>
      <BoardSize {...size} />
      <GameSize {...size} />
    </div>
  );
}

export function EditRules({ rules }: { rules: Rules }): JSX.Element {
  return (
    <button id="edit" onClick={() => update(inEditor)}>
      {rules.kind === "game" ? "Edit a copy" : "Edit the rules"}
    </button>
  );
}

/** Shown in place of the board while the puzzle is opening, or if it cannot be opened. */
export function Unopened({
  opening,
  rules,
  onChange,
}: Omit<SizeProps, "puzzle"> & { opening: Query<PuzzleView> }): JSX.Element {
  if (
    opening.status === "refused" &&
    rules.kind === "builtIn" &&
    rules.grid === null &&
    rules.positions === null
  )
    return <BrokenLink words={opening.words} />;
  return (
    <section class="stage">
      <NoReply query={opening} waiting="Opening…" refused="These rules do not work" />
      {opening.status === "refused" &&
        (rules.kind === "builtIn" ? (
          <button onClick={() => onChange(() => builtIn(rules.name))}>Take the usual rules</button>
        ) : (
          <EditRules rules={rules} />
        ))}
    </section>
  );
}

export function RulesInWords({ puzzle }: { puzzle: PuzzleView }): JSX.Element {
  return (
    <details>
      <summary>The rules</summary>
      <ul class="quiet rules">
        {puzzle.rules.map((rule, place) => (
          <li key={place}>{rule}</li>
        ))}
        {puzzle.note && <li>{sentence(puzzle.note)}</li>}
      </ul>
    </details>
  );
}
