// The board in Play, with the controls that make moves: its own cells or plates, a button for each move, or the
// Clock's pins and wheels.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Play, PuzzleView, Step } from "../engine/protocol";
import type { Grip } from "../state/clock";
import type { State } from "../state/setup";
import { Board, isDrawnAsLock, isPlayedByTapping, stepMarks, Thumbnail } from "../view/board";
import { Toggle } from "../view/controls";
import { Plates } from "../view/lock";
import { PlayableClock } from "../view/rubiks-clock";

interface Props {
  puzzle: PuzzleView;
  state: State;
  hint: Step | undefined;
  grip: Grip;
  onGrip: (change: (grip: Grip) => Grip) => void;
  onMove: (move: Play) => void;
}

function MoveButtons({ puzzle, hint, onMove }: Pick<Props, "puzzle" | "hint" | "onMove">): JSX.Element {
  const buttons = puzzle.moves.map(({ label, dials }, index) => (
    <button
      id={`move-${index}`}
      class={index === hint?.index ? "hinted" : ""}
      onClick={() => onMove({ index, times: 1 })}
    >
      <Thumbnail puzzle={puzzle} dials={dials} />
      {label}
    </button>
  ));
  return <div class="moves">{buttons}</div>;
}

export function PlayControls({ puzzle, state, hint, grip, onGrip, onMove }: Props): JSX.Element {
  const [isBackwards, setBackwards] = useState(false);
  if (puzzle.look === "rubiksClock")
    return <PlayableClock puzzle={puzzle} state={state} grip={grip} onGrip={onGrip} onMove={onMove} />;
  if (isDrawnAsLock(puzzle)) return <Plates puzzle={puzzle} state={state} step={hint} onSlide={onMove} />;
  const make = ({ index, times }: Play): void =>
    onMove({ index, times: puzzle.reversible ? times * (isBackwards ? -1 : 1) : 1 });
  const isTapped = isPlayedByTapping(puzzle);
  const marks = stepMarks(puzzle, hint ? [hint] : []);
  const makeHinted = (dial: number): void => {
    if (hint && marks.has(dial)) onMove({ index: hint.index, times: Math.sign(hint.times) });
  };
  return (
    <>
      <Board
        puzzle={puzzle}
        state={state}
        marks={marks}
        onTap={isTapped ? (index, times) => make({ index, times }) : hint ? makeHinted : null}
      />
      {!isTapped && <MoveButtons puzzle={puzzle} hint={hint} onMove={make} />}
      {puzzle.reversible && (
        <Toggle id="backwards" label="Play backwards" isOn={isBackwards} onToggle={setBackwards} />
      )}
    </>
  );
}
