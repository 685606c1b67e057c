// The list of recent puzzles: what goes into it, and which records it shows and drops. A record holds a link,
// since a link has the rules, the state and the step, and opens in every later release.

import { type App, playSessionOf, riddleHistoryOf, workspaceOf } from "./app";
import { type PuzzleLink, readLink } from "./link-format";
import { isFilledIn } from "./riddle";
import { OWN } from "./rules";
import { canonical, isSame } from "./same";

export const MAX_RECENT_PUZZLES = 50;
/**
 * Two tabs may hold the same puzzle. The older record is hidden but kept, since the newer may yet be edited
 * into another puzzle.
 */
const MAX_COPIES = 2;

export interface Recent {
  /** Where the record is stored. Only the page load that made a record writes to it. */
  key: string;
  hash: string;
  link: PuzzleLink;
  /** The puzzle without the user's progress. */
  identity: string;
  /** When the record last changed, in milliseconds since 1970. */
  time: number;
}

/** The record of a link, or null if this release cannot open that link as a puzzle. */
export function recentOf(key: string, hash: string, time: number): Recent | null {
  const link = readLink(hash);
  if (link.kind === "broken" || link.kind === "word") return null;
  const identity = canonical(link.kind === "riddle" ? link.task : [link.kind, link.rules, link.state]);
  return { key, hash, link, identity, time };
}

/** Where the work on the screen is held, its serial number there, and whether it is whole enough to reopen. */
function workOnScreen(app: App): { place: string; serial: number | null; isWhole: boolean } {
  if (app.screen === "hourglass") {
    const { work, serial } = riddleHistoryOf(app);
    return { place: "hourglass", serial, isWhole: isFilledIn(work.task) };
  }
  if (app.screen === "play") {
    const { work, serial } = playSessionOf(app, app.chosen).history;
    return { place: `play ${app.chosen}`, serial, isWhole: work.start !== null };
  }
  const name = app.screen === "make" ? OWN : app.chosen;
  const { work, serial } = workspaceOf(app, name).history;
  // A draft is worth keeping even while its rules do not work, and so have no board.
  const isWhole = work.start.kind === "shown" || (work.rules.kind === "draft" && work.start.kind !== "typed");
  return { place: `solve ${name}`, serial, isWhole };
}

/** A name for the puzzle on the screen that lasts through its edits, or null if it is not worth keeping. */
export function nameToKeepUnder(app: App): string | null {
  const { place, serial, isWhole } = workOnScreen(app);
  return app.linkFault === null && serial !== null && isWhole ? `${place} ${serial}` : null;
}

/** Whether `newer` has come as far with a puzzle as `older`, and by the same way. */
function hasComeAsFar(newer: PuzzleLink, older: PuzzleLink): boolean {
  if (newer.kind === "setup" && older.kind === "setup") return newer.bookmark.step >= older.bookmark.step;
  if (newer.kind === "round" && older.kind === "round")
    return isSame(newer.moves.slice(0, older.moves.length), older.moves);
  if (newer.kind !== "riddle" || older.kind !== "riddle") return false;
  const [now, then] = [newer.progress, older.progress];
  const isAsFar = now.line > then.line || (now.line === then.line && now.within >= then.within);
  return then.line === 0 || (now.plan === then.plan && isAsFar);
}

/** A record that is listed, followed by the older ones that hold nothing more than it does. */
export type Copies = [Recent, ...Recent[]];

/** The entries of the list, newest first. */
export function entriesOf(records: Recent[]): Copies[] {
  const entries: Copies[] = [];
  for (const record of records.toSorted((one, other) => other.time - one.time)) {
    const copies = entries.find(
      ([listed]) => listed.identity === record.identity && hasComeAsFar(listed.link, record.link),
    );
    if (copies === undefined) entries.push([record]);
    else copies.push(record);
  }
  return entries;
}

/** The records that are past the limits. */
export function surplus(records: Recent[]): Recent[] {
  return entriesOf(records).flatMap((copies, age) => copies.slice(age < MAX_RECENT_PUZZLES ? MAX_COPIES : 0));
}
