// Undo and Redo, for any kind of work. One gesture makes one entry, and a reply of the engine makes none.

import { isSame } from "./same";

export const MAX_UNDO_STEPS = 200;

interface Entry<Work> {
  work: Work;
  /** The puzzle that this one replaced. "Previous puzzle" returns to it, however much has been done since. */
  previous: Work | null;
}

export interface History<Work> extends Entry<Work> {
  past: Entry<Work>[];
  future: Entry<Work>[];
  /** The text field that is being typed in, whose further keystrokes join the present entry. */
  field: string | null;
}

/** An action such as Undo or Redo, which applies to a history of any kind of work. */
export type HistoryAction = <Work>(history: History<Work>) => History<Work>;

const entryOf = <Work>({ work, previous }: Entry<Work>): Entry<Work> => ({ work, previous });

export function newHistory<Work>(work: Work): History<Work> {
  return { work, previous: null, past: [], future: [], field: null };
}

function withNewEntry<Work>(history: History<Work>, entry: Entry<Work>, field: string | null): History<Work> {
  if (isSame(entry.work, history.work)) return history;
  return { ...entry, past: [...history.past, entryOf(history)].slice(-MAX_UNDO_STEPS), future: [], field };
}

/** Records a change for Undo. Keystrokes in one `field` share an entry, until `withFieldClosed`. */
export function withChange<Work>(
  history: History<Work>,
  work: Work,
  field: string | null = null,
): History<Work> {
  if (field !== null && field === history.field) return amended(history, work);
  return withNewEntry(history, { work, previous: history.previous }, field);
}

/** Records a switch to another puzzle, and keeps the present one for "Previous puzzle". */
export function withReplacement<Work>(history: History<Work>, work: Work): History<Work> {
  return withNewEntry(history, { work, previous: history.work }, null);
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
  return { ...history, work, field: null };
}

export const withFieldClosed: HistoryAction = (history) => ({ ...history, field: null });

export const undone: HistoryAction = (history) => {
  const before = history.past.at(-1);
  if (before === undefined) return history;
  const future = [entryOf(history), ...history.future];
  return { ...before, past: history.past.slice(0, -1), future, field: null };
};

export const redone: HistoryAction = (history) => {
  const [after, ...future] = history.future;
  if (after === undefined) return history;
  return { ...after, past: [...history.past, entryOf(history)], future, field: null };
};

export const atPrevious: HistoryAction = (history) =>
  history.previous === null ? history : withReplacement(history, history.previous);
