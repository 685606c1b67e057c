// Opens a desk's puzzle, and has its board follow what was typed.

import { useLayoutEffect } from "preact/hooks";
import { type Answer, replyOf, useAnswer, useLatest } from "../engine/hooks";
import type { Puzzle, Read } from "../engine/protocol";
import { type App, deskOf, withDesk } from "../state/app";
import { type Desk, withExample, withRead } from "../state/desk";
import { update, useAddress } from "../store";

export interface OpenDesk {
  desk: Desk;
  change: (change: (desk: Desk) => Desk) => void;
  opening: Answer<Puzzle>;
  /** The puzzle of the present rules, to ask about. */
  puzzle: Puzzle | null;
  /** That, or for a moment the one before, to draw. */
  drawn: Puzzle | null;
  reading: Answer<Read>;
}

export function useDesk(app: App, name: string): OpenDesk {
  const desk = deskOf(app, name);
  const { source, typed } = desk;
  const change = (changed: (desk: Desk) => Desk): void => update((now) => withDesk(now, name, changed));
  const opening = useAnswer("open", { source });
  const reading = useAnswer("read", typed === null ? null : { source, text: typed });
  const puzzle = replyOf(opening);
  const read = replyOf(reading);
  useLayoutEffect(() => {
    if (puzzle === null) return;
    if (read !== null) change((now) => withRead(now, desk, puzzle, read));
    else if (desk.board === null && typed === null) change((now) => withExample(now, source, puzzle));
  });
  useAddress(app, puzzle);
  return { desk, change, opening, puzzle, drawn: useLatest(opening), reading };
}
