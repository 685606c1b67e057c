// Undo and Redo, for any kind of work. One gesture makes one entry, and a reply of the engine makes none.

import { isSame } from "./same";

export const MAX_UNDO_STEPS = 200;

interface Entry<Work> {
  work: Work;
  /**
   * Which puzzle this is, for the list of recent ones: edits keep the number, and another puzzle gets a new one.
   * It is null while the work holds nothing of the user's, as with an example or a cleared board.
   */
  serial: number | null;
}

export interface History<Work> extends Entry<Work> {
  past: Entry<Work>[];
  future: Entry<Work>[];
  /** The text field that is being typed in, whose further keystrokes join the present entry. */
  field: string | null;
  lastSerial: number;
}

/** An action such as Undo or Redo, which applies to a history of any kind of work. */
export type HistoryAction = <Work>(history: History<Work>) => History<Work>;

const entryOf = <Work>({ work, serial }: Entry<Work>): Entry<Work> => ({ work, serial });

export function newHistory<Work>(work: Work): History<Work> {
  return { work, serial: null, past: [], future: [], field: null, lastSerial: 0 };
}

/** Counts the present work as the user's, so that it is kept among the recent puzzles. */
export const claimed: HistoryAction = (history) => {
  const serial = history.lastSerial + 1;
  return history.serial === null ? { ...history, serial, lastSerial: serial } : history;
};

function withNewEntry<Work>(history: History<Work>, entry: Entry<Work>, field: string | null): History<Work> {
  const past = [...history.past, entryOf(history)].slice(-MAX_UNDO_STEPS);
  return { ...history, ...entry, past, future: [], field };
}

/** Records the user's own work. Keystrokes in one `field` share an entry, until `withFieldClosed`. */
function withGesture<Work>(history: History<Work>, entry: Entry<Work>, field: string | null): History<Work> {
  if (field !== null && field === history.field) return amended(history, entry.work);
  return isSame(entry.work, history.work) ? history : claimed(withNewEntry(history, entry, field));
}

/** Records a change to the present puzzle, for Undo. */
export function withChange<Work>(
  history: History<Work>,
  work: Work,
  field: string | null = null,
): History<Work> {
  return withGesture(history, { work, serial: history.serial }, field);
}

/** Records a switch to a puzzle that holds nothing of the user's yet. The present one stays a recent puzzle. */
export function withFreshStart<Work>(history: History<Work>, work: Work): History<Work> {
  return isSame(work, history.work) ? history : withNewEntry(history, { work, serial: null }, null);
}

/** Records a switch to another of the user's puzzles. The present one stays a recent puzzle. */
export function withReplacement<Work>(
  history: History<Work>,
  work: Work,
  field: string | null = null,
): History<Work> {
  return withGesture(history, { work, serial: null }, field);
}

/**
 * Rewrites the present entry, as when the engine's reply completes a gesture. The entry is dropped if it then
 * changes nothing.
 */
export function amended<Work>(history: History<Work>, work: Work): History<Work> {
  const before = history.past.at(-1);
  if (before === undefined || !isSame(before.work, work)) return { ...history, work };
  return { ...history, ...before, past: history.past.slice(0, -1), field: null };
}

/** Changes the work with no entry for Undo, as when going to another step of the same answer. */
export function withUnrecordedChange<Work>(history: History<Work>, work: Work): History<Work> {
  return isSame(work, history.work) ? history : claimed({ ...history, work, field: null });
}

export const withFieldClosed: HistoryAction = (history) => ({ ...history, field: null });

export const undone: HistoryAction = (history) => {
  const before = history.past.at(-1);
  if (before === undefined) return history;
  const future = [entryOf(history), ...history.future];
  return { ...history, ...before, past: history.past.slice(0, -1), future, field: null };
};

export const redone: HistoryAction = (history) => {
  const [after, ...future] = history.future;
  if (after === undefined) return history;
  return { ...history, ...after, past: [...history.past, entryOf(history)], future, field: null };
};
