// Opens a desk's puzzle, and has the engine settle its start.

import { useLayoutEffect } from "preact/hooks";
import { type Answer, replyOf, useAnswer, useLatest } from "../engine/hooks";
import type { Puzzle, Read, Source } from "../engine/protocol";
import { type App, deskOf, withDesk } from "../state/app";
import { type Desk, withReplies } from "../state/desk";
import { sourceOf } from "../state/rules";
import type { Setup } from "../state/setup";
import { update } from "../store";

export interface OpenDesk {
  desk: Desk;
  setup: Setup;
  source: Source;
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
  const setup = desk.history.work;
  const { start } = setup;
  const source = sourceOf(setup.rules);
  const change = (changed: (desk: Desk) => Desk): void => update((now) => withDesk(now, name, changed));
  const opening = useAnswer("open", { source });
  const reading = useAnswer("read", start.kind === "typed" ? { source, text: start.text } : null);
  const puzzle = replyOf(opening);
  const read = replyOf(reading);
  useLayoutEffect(() => {
    if (puzzle !== null && withReplies(desk, setup, puzzle, read) !== desk)
      change((now) => withReplies(now, setup, puzzle, read));
  });
  return { desk, setup, source, change, opening, puzzle, drawn: useLatest(opening, name), reading };
}
