// Rubik's Clock: both faces as they are seen, with the pins and the wheel of a step.

import type { JSX } from "preact";
import type { ClockTurn, State } from "../engine/protocol";
import { Hand, Label, type Mark, type OnTap, type Tile, Tiles } from "./tiles";

const HOURS = 12;

/** The dial that each clock of a face shows, row by row. A corner at the back is one of the front's, mirrored. */
const FACES = [
  { name: "Front", dials: [0, 1, 2, 3, 4, 5, 6, 7, 8] },
  { name: "Back", dials: [2, 9, 0, 10, 11, 12, 8, 13, 6] },
];

function Controls({ turn }: { turn: ClockTurn }): JSX.Element {
  const corner = (at: number) => ({ "--right": at % 2, "--low": Math.floor(at / 2) });
  return (
    <>
      {turn.pinsUp.map((isUp, at) => (
        <span class={isUp ? "pin up" : "pin"} style={corner(at)} />
      ))}
      <span class="wheel" style={corner(turn.wheel)}>
        {turn.hours < 0 ? "↺" : "↻"}
        {Math.abs(turn.hours)}
      </span>
    </>
  );
}

interface Props {
  state: State;
  marks: Map<number, Mark>;
  turn: ClockTurn | null;
  onTap: OnTap | null;
}

export function RubiksClock({ state, marks, turn, onTap }: Props): JSX.Element {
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
    const isFacing = turn?.isOnBack === (side === 1);
    const tap: OnTap | null = onTap && ((clock, way) => onTap(dials[clock] ?? 0, way * sign(clock)));
    return (
      <figure class={turn === null || isFacing ? "side" : "side away"}>
        <figcaption>{isFacing ? `${name}, facing you` : name}</figcaption>
        <Tiles id={name.toLowerCase()} tiles={tiles} label={name} isRound onTap={tap}>
          {turn !== null && isFacing && <Controls turn={turn} />}
        </Tiles>
      </figure>
    );
  });
  return (
    <>
      <div class="sides">{faces}</div>
      <p class="quiet">
        To see the back, turn the puzzle over sideways, with 12 still on top.
        {turn !== null && " A filled pin is up."}
      </p>
    </>
  );
}
