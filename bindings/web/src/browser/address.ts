// Writes the page's link to the address bar and the browser's history, no faster than every browser allows.

import { TOO_LONG } from "../state/link-format";

/**
 * Older Safari throws after 100 changes of the address in 30 seconds. A burst of 20, then one per gap, makes
 * at most 95.
 */
const MAX_BURST = 20;
const GAP_MS = 400;
/** Firefox throws on an address of more than 2^20 characters. */
export const LONGEST_LINK = 1_000_000;

export interface Entry {
  /** Each change of subject makes a new entry in the browser's history. */
  subject: string;
  hash: string;
  /** The entry that Back must lead to, which is put in first unless the user comes from it. */
  parent?: Entry;
}

/** What the page stores with each entry of the browser's history. */
interface Stamp {
  /** The same for all entries since the last link from outside, to tell Back and Forward from a new link. */
  visit?: number;
  /** The link, if it is too long for the address. */
  hash?: string;
}

let visit = 0;
/** The present entry's subject, or null if the entry is a link that the page has yet to write. */
let subject: string | null = null;
let allowance = MAX_BURST;
let refill: number | undefined;
/**
 * The entries still to be written: the latest, and before it at most the last link of the entry that is being
 * left.
 */
let waiting: Entry[] = [];

const stamp = (): Stamp => (history.state as Stamp | null) ?? {};

export function isInThisVisit(): boolean {
  return stamp().visit === visit;
}

/** The link of the present entry. */
export function linkInAddress(): string {
  return stamp().hash ?? location.hash;
}

/** Makes one change of the address, and says whether the browser took it. */
function changeAddress(isNewEntry: boolean, details: Stamp, hash: string): boolean {
  allowance--;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](details, "", hash);
    return true;
  } catch {
    return false;
  }
}

function writeEntry({ subject: next, hash }: Entry): void {
  const isNewEntry = subject !== null && next !== subject;
  if (!isNewEntry && hash === linkInAddress() && isInThisVisit()) return;
  // An address that keeps an earlier link would share the wrong puzzle.
  if (hash.length > LONGEST_LINK || !changeAddress(isNewEntry, { visit }, hash))
    changeAddress(isNewEntry, { visit, hash }, `#${TOO_LONG}`);
  subject = next;
}

function write(): void {
  while (allowance > 0) {
    const entry = waiting.shift();
    if (entry === undefined) break;
    if (entry.parent && subject !== entry.subject && subject !== entry.parent.subject)
      writeEntry(entry.parent);
    writeEntry(entry);
  }
  if (allowance === MAX_BURST) return;
  refill ??= setTimeout(() => {
    refill = undefined;
    allowance++;
    write();
  }, GAP_MS);
}

export function showInAddress(entry: Entry): void {
  // The entry that is being left must get its last link, for Back. Screens passed through while waiting get
  // no entry.
  const [leaving] = waiting;
  waiting = leaving?.subject === subject && entry.subject !== subject ? [leaving, entry] : [entry];
  write();
}

/** Leaves the present entry as it is, so that the next link gets one of its own, whatever its subject. */
export function leaveEntry(): void {
  subject = "";
  waiting = [];
}

/**
 * Notes that the browser itself has changed the address (a load, a link, Back or Forward), and drops pending
 * writes.
 */
export function arrivedAt(reached: string): void {
  const known = stamp().visit;
  visit = known ?? Math.random();
  subject = known === undefined && reached !== "" ? null : reached;
  waiting = [];
}
