// The forms in which each game's rules are set, in that game's own words.

import type { JSX } from "preact";
import type { PuzzleView } from "../engine/protocol";
import * as games from "../state/games";
import type { Compass, Cubes, Effects, Game } from "../state/games";
import { withGame } from "../state/rules";
import { isSame } from "../state/same";
import { Field } from "../view/controls";
import { capitalised } from "../view/words";
import type { ChangeRules } from "./picker";

interface RowsProps {
  id: string;
  effects: Effects;
  /** What a screen reader calls a part's row. */
  row: (part: number) => string;
  /** The word on an effect's button. `spoken` makes the button's label for a screen reader from it. */
  word: (effect: number) => string;
  spoken: (part: number, word: string) => string;
  isOwnEffectFixed: boolean;
  onTap: (moved: number, other: number) => void;
}

/** A row for each part that can be moved, with a button for each part that may go with it. */
function EffectRows({ id, effects, row, word, spoken, isOwnEffectFixed, onTap }: RowsProps): JSX.Element {
  const button = (moved: number, other: number, effect: number): JSX.Element =>
    isOwnEffectFixed && moved === other ? (
      <span class="quiet">·</span>
    ) : (
      <button
        id={`${id}-${moved}-${other}`}
        class={effect === 0 ? "" : effect > 0 ? "with" : "against"}
        aria-label={spoken(other + 1, word(effect))}
        onClick={() => onTap(moved, other)}
      >
        {other + 1}
        <small>{word(effect)}</small>
      </button>
    );
  return (
    <div class="lines-of-buttons">
      {effects.map((all, moved) => (
        <div class="line" role="group" aria-label={row(moved + 1)}>
          <b>{moved + 1}</b>
          {all.map((effect, other) => button(moved, other, effect))}
        </div>
      ))}
    </div>
  );
}

interface Props<Parameters> {
  game: Parameters;
  puzzle: PuzzleView;
  onChange: ChangeRules;
}

function CompassForm({ game, puzzle, onChange }: Props<Compass>): JSX.Element {
  const change = (changed: (compass: Compass) => Compass): void =>
    onChange((now) => withGame(now, "compass", changed));
  const ringName = (ring: number): string => puzzle.cells[ring]?.caption ?? "";
  const amountField = (amount: number, ring: number): JSX.Element => (
    <Field label={capitalised(ringName(ring))}>
      <select
        id={`amount-${ring}`}
        value={amount}
        onChange={({ currentTarget }) =>
          change((now) => games.withRingAmount(now, ring, Number(currentTarget.value)))
        }
      >
        {games.RING_AMOUNTS.map((sixths) => (
          <option
            value={sixths}
            aria-label={`${Math.abs(sixths)} ${sixths < 0 ? "anticlockwise" : "clockwise"}`}
          >
            {Math.abs(sixths)} {sixths < 0 ? "↺" : "↻"}
          </option>
        ))}
      </select>
    </Field>
  );
  const setButton = (set: number[]): JSX.Element => (
    <button
      id={`rings-${set.join("")}`}
      aria-pressed={game.sets.some((chosen) => isSame(chosen, set))}
      onClick={() => change((now) => games.withSetToggled(now, set))}
    >
      {set.length === games.RINGS ? "all three" : set.map(ringName).join(" + ")}
    </button>
  );
  return (
    <>
      <p class="quiet">How many sixths of a circle does each ring turn at a time? ↻ is clockwise.</p>
      <div class="fields">{game.amounts.map(amountField)}</div>
      <p class="quiet">Which rings turn together? Choose each set that the game offers.</p>
      <div class="row choices" role="group" aria-label="Rings that turn together">
        {games.RING_SETS.map(setButton)}
      </div>
    </>
  );
}

function CubesGoal({ game, onChange }: Omit<Props<Cubes>, "puzzle">): JSX.Element {
  const choose = (goal: string): void =>
    onChange((now) => withGame(now, "cubes", (cubes) => ({ ...cubes, mustBeLit: goal === "lit" })));
  return (
    <Field label="The cubes must">
      <select
        id="cubes-goal"
        value={game.mustBeLit ? "lit" : "same"}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="same">all face one way</option>
        <option value="lit">all be fully lit</option>
      </select>
    </Field>
  );
}

export function GameForm({ game, puzzle, onChange }: Props<Game>): JSX.Element {
  switch (game.look) {
    case "lock":
      return (
        <>
          <p class="quiet">
            Slide each plate once in the game. In its row, tap the plates that go with it, and tap twice those
            that go against it.
          </p>
          <EffectRows
            id="link"
            effects={games.effectsInUse(game.links, game.plates)}
            row={(plate) => `When plate ${plate} slides`}
            word={(link) => (link === 0 ? "" : link > 0 ? "with" : "against")}
            spoken={(plate, way) => `Plate ${plate} ${way ? `goes ${way} it` : "stays"}`}
            isOwnEffectFixed
            onTap={(moved, other) =>
              onChange((now) => withGame(now, "lock", (lock) => games.withNextLink(lock, moved, other)))
            }
          />
        </>
      );
    case "cubes":
      return (
        <>
          <CubesGoal game={game} onChange={onChange} />
          <p class="quiet">
            Hit each cube once in the game. In its row, mark just the cubes that{" "}
            {game.mustBeLit ? "gain a light" : "turn clockwise"}.
          </p>
          <EffectRows
            id="hit"
            effects={games.effectsInUse(game.hits, game.cubes)}
            row={(cube) => `When cube ${cube} is hit`}
            word={(turn) => (turn === 0 ? "" : game.mustBeLit ? "gains" : "turns")}
            spoken={(cube, turns) => `Cube ${cube} ${turns || "stays"}`}
            isOwnEffectFixed={false}
            onTap={(hit, other) =>
              onChange((now) => withGame(now, "cubes", (cubes) => games.withHitToggled(cubes, hit, other)))
            }
          />
        </>
      );
    case "compass":
      return <CompassForm game={game} puzzle={puzzle} onChange={onChange} />;
  }
}
