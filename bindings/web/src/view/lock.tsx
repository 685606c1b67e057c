// A lock: plates that slide past a fixed pin, and the holes to choose from.

import type { JSX } from "preact";
import type { Play, PuzzleView, Step } from "../engine/protocol";
import type { State } from "../state/setup";

interface PlatesProps {
  puzzle: PuzzleView;
  state: State;
  /** The step that is to be made now. */
  step?: Step;
  /** If given, each plate has a button at either end that slides it that way. */
  onSlide?: (move: Play) => void;
}

export function Plates({ puzzle, state, step, onSlide }: PlatesProps): JSX.Element {
  const slider = (index: number, times: 1 | -1): JSX.Element => (
    <button
      id={`move-${index}${times < 0 ? "-back" : ""}`}
      class={step?.index === index && Math.sign(step.times) === times ? "hinted" : ""}
      aria-label={`Plate ${index + 1} ${times < 0 ? "right" : "left"}`}
      onClick={() => onSlide?.({ index, times })}
    >
      {times < 0 ? "→" : "←"}
    </button>
  );
  const plates = state.map((hole, plate) => {
    const isMoved = step?.index === plate;
    const holeClass = (at: number): string =>
      ["socket", at === hole && "pinned", isMoved && at === step.after[plate] && "wanted"]
        .filter(Boolean)
        .join(" ");
    return (
      <div class={isMoved ? "track now" : "track"}>
        <b aria-hidden>{plate + 1}</b>
        {onSlide && slider(plate, 1)}
        <div class="groove" role="img" aria-label={`Plate ${plate + 1}: hole ${puzzle.shown[hole] ?? ""}`}>
          <div class="plate" style={{ "--hole": hole }}>
            {puzzle.shown.slice(0, puzzle.positions[plate]).map((symbol, at) => (
              <span class={holeClass(at)}>{symbol}</span>
            ))}
          </div>
        </div>
        {onSlide ? slider(plate, -1) : <b class="way">{isMoved && (step.times < 0 ? "→" : "←")}</b>}
      </div>
    );
  });
  return (
    <div class="lock fitted" style={{ "--holes": puzzle.shown.length, "--plates": state.length }}>
      {plates}
    </div>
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
