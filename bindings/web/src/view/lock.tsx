// A lock: plates that slide past a fixed pin, and the holes to choose from.

import type { JSX } from "preact";
import type { PuzzleView, Step } from "../engine/protocol";
import type { State } from "../state/setup";

export function Plates({
  puzzle,
  state,
  step,
}: {
  puzzle: PuzzleView;
  state: State;
  step?: Step;
}): JSX.Element {
  const plates = state.map((hole, plate) => {
    const isMoved = step?.index === plate;
    const holeClass = (at: number): string =>
      ["socket", at === hole && "pinned", isMoved && at === step.after[plate] && "wanted"]
        .filter(Boolean)
        .join(" ");
    return (
      <div
        class={isMoved ? "track now" : "track"}
        role="img"
        aria-label={`Plate ${plate + 1}: hole ${puzzle.shown[hole] ?? ""}`}
      >
        <b>{plate + 1}</b>
        <div class="plate" style={{ "--hole": hole }}>
          {puzzle.shown.slice(0, puzzle.positions[plate]).map((symbol, at) => (
            <span class={holeClass(at)}>{symbol}</span>
          ))}
        </div>
        <b class="way">{isMoved && (step.times < 0 ? "→" : "←")}</b>
      </div>
    );
  });
  return (
    <>
      <div class="lock" style={{ "--holes": puzzle.shown.length }}>
        {plates}
      </div>
      <p class="quiet">The pins stay still. Left and right are the way that the plate slides.</p>
    </>
  );
}

export function Holes(props: {
  puzzle: PuzzleView;
  state: State;
  onChoose: (plate: number, hole: number) => void;
}): JSX.Element {
  const { puzzle, state, onChoose } = props;
  const row = (chosen: number, plate: number): JSX.Element => (
    <div class="line" role="group" aria-label={`Plate ${plate + 1}`}>
      <b>{plate + 1}</b>
      {puzzle.shown.slice(0, puzzle.positions[plate]).map((symbol, hole) => (
        <button
          id={`hole-${plate}-${hole}`}
          aria-label={`Hole ${symbol}`}
          aria-pressed={hole === chosen}
          onClick={() => onChoose(plate, hole)}
        >
          {symbol}
        </button>
      ))}
    </div>
  );
  return <div class="lines-of-buttons">{state.map(row)}</div>;
}
