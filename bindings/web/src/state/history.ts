// Undo and Redo, for any kind of work. One gesture makes one entry, and a reply of the engine makes none.

import { isSame } from "./same";

export const MAX_UNDO_STEPS = 200;

interface Entry<Work> {
  work: Work;
  /** The puzzle that this one replaced, however much has been done since. */
  previous: Work | null;
}

export interface History<Work> extends Entry<Work> {
  past: Entry<Work>[];
  future: Entry<Work>[];
  /** The field whose keystrokes are making the present entry. */
  field: string | null;
}

/** A way through a history, whatever its work. */
export type HistoryAction = <Work>(history: History<Work>) => History<Work>;

const entryOf = <Work>({ work, previous }: Entry<Work>): Entry<Work> => ({ work, previous });

export function newHistory<Work>(work: Work): History<Work> {
  return { work, previous: null, past: [], future: [], field: null };
}

function withNewEntry<Work>(history: History<Work>, entry: Entry<Work>, field: string | null): History<Work> {
  if (isSame(entry.work, history.work)) return history;
  return { ...entry, past: [...history.past, entryOf(history)].slice(-MAX_UNDO_STEPS), future: [], field };
}

/** A change to the puzzle. What is typed in one `field` is one change, until it is `closed`. */
export function withChange<Work>(
  history: History<Work>,
  work: Work,
  field: string | null = null,
): History<Work> {
  if (field !== null && field === history.field) return amended(history, work);
  return withNewEntry(history, { work, previous: history.previous }, field);
}

/** Another puzzle altogether. */
export function withReplacement<Work>(history: History<Work>, work: Work): History<Work> {
  return withNewEntry(history, { work, previous: history.work }, null);
}

/** What the last gesture turns out to have done. If that is nothing, its entry goes. */
export function amended<Work>(history: History<Work>, work: Work): History<Work> {
  const before = history.past.at(-1);
  if (before === undefined || !isSame(before.work, work)) return { ...history, work };
  return { ...history, ...before, past: history.past.slice(0, -1), field: null };
}

/** Another step of the same answer, which needs no entry. */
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
