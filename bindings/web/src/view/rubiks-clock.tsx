// Rubik's Clock: both faces as they are seen, with the pins and the wheel of a step or of a player.

import type { ComponentChildren, JSX } from "preact";
import type { ClockTurn, Play, PuzzleView } from "../engine/protocol";
import { type Grip, HOURS, moveOf, turnedOver, withPinToggled } from "../state/clock";
import type { State } from "../state/setup";
import { Hand, Label, type Marks, type OnTap, type Tile, Tiles } from "./tiles";

/** The dial that each clock of a face shows, row by row. A corner at the back is one of the front's, mirrored. */
const FACES = [
  { name: "Front", dials: [0, 1, 2, 3, 4, 5, 6, 7, 8] },
  { name: "Back", dials: [2, 9, 0, 10, 11, 12, 8, 13, 6] },
];
const CORNERS = ["Upper left", "Upper right", "Lower left", "Lower right"];

const atCorner = (corner: number) => ({ "--right": corner % 2, "--low": Math.floor(corner / 2) });

interface FacesProps {
  state: State;
  marks: Marks;
  onTap: OnTap | null;
  /**
   * Whether the back faces the player; undefined if neither side is singled out. The children are drawn on
   * the facing side.
   */
  isOnBack?: boolean;
  children: ComponentChildren;
}

function Faces({ state, marks, onTap, isOnBack, children }: FacesProps): JSX.Element {
  const faces = FACES.map(({ name, dials }, side) => {
    const sign = (clock: number): number => (side === 1 && (dials[clock] ?? 0) < 9 ? -1 : 1);
    const tiles = dials.map((dial, clock): Tile => {
      const hour = (HOURS + sign(clock) * (state[dial] ?? 0)) % HOURS;
      const row = Math.floor(clock / 3);
      const mark = marks.get(dial);
      return {
        row,
        column: clock % 3,
        name: `${name}, row ${row + 1}, clock ${(clock % 3) + 1}`,
        face: [<Hand shape="notch" degrees={30 * hour} />, <Label text={String(hour || HOURS)} />],
        spoken: `${hour || HOURS} o'clock`,
        isLit: hour !== 0,
        mark: mark?.kind === "proof" ? mark : undefined,
      };
    });
    const isFacing = isOnBack === (side === 1);
    const tap: OnTap | null =
      onTap && ((clock, direction) => onTap(dials[clock] ?? 0, direction * sign(clock)));
    return (
      <figure class={isOnBack === undefined || isFacing ? "side" : "side away"}>
        <figcaption>{isFacing ? `${name}, facing you` : name}</figcaption>
        <Tiles id={name.toLowerCase()} tiles={tiles} label={name} isRound onTap={tap}>
          {isFacing && children}
        </Tiles>
      </figure>
    );
  });
  return <div class="sides">{faces}</div>;
}

export function RubiksClock({
  turn,
  ...faces
}: Pick<FacesProps, "state" | "marks" | "onTap"> & { turn: ClockTurn | null }): JSX.Element {
  return (
    <Faces {...faces} isOnBack={turn?.isOnBack}>
      {turn?.pinsUp.map((isUp, corner) => (
        <span class={isUp ? "pin up" : "pin"} style={atCorner(corner)} />
      ))}
      {turn && (
        <span class="wheel held" style={atCorner(turn.wheel)}>
          {turn.hours < 0 ? "↺" : "↻"} {Math.abs(turn.hours)}
        </span>
      )}
    </Faces>
  );
}

/** Rubik's Clock with pins and wheels to play it by. Setting pins and turning it over do not count as moves. */
export function PlayableClock({
  puzzle,
  state,
  grip,
  onGrip,
  onMove,
}: {
  puzzle: PuzzleView;
  state: State;
  grip: Grip;
  onGrip: (change: (grip: Grip) => Grip) => void;
  onMove: (move: Play) => void;
}): JSX.Element {
  const controls = CORNERS.map((name, corner) => [
    <button
      id={`pin-${corner}`}
      class={grip.pinsUp[corner] ? "pin up" : "pin"}
      style={atCorner(corner)}
      aria-label={`${name} pin: ${grip.pinsUp[corner] ? "up" : "down"}`}
      onClick={() => onGrip((now) => withPinToggled(now, corner))}
    />,
    <button
      id={`wheel-${corner}`}
      class={grip.wheel === corner ? "wheel held" : "wheel"}
      style={atCorner(corner)}
      aria-label={`${name} wheel`}
      aria-pressed={grip.wheel === corner}
      onClick={() => onGrip((now) => ({ ...now, wheel: corner }))}
    />,
  ]);
  const turn = (id: string, arrow: string, hours: number): JSX.Element => (
    <button
      id={id}
      aria-label={`Turn the wheel 1 hour ${id}`}
      onClick={() => onMove(moveOf(puzzle, grip, hours))}
    >
      {arrow} 1 hour
    </button>
  );
  return (
    <>
      <Faces state={state} marks={new Map()} onTap={null} isOnBack={grip.isOnBack}>
        {controls}
      </Faces>
      <div class="turns">
        {turn("anticlockwise", "↺", -1)}
        {turn("clockwise", "↻", 1)}
        <button id="turn-over" onClick={() => onGrip(turnedOver)}>
          Turn over
        </button>
      </div>
    </>
  );
}
