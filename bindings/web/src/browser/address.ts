// Writes the address, at a pace that every browser allows.

/** Older Safari throws past 100 changes in 30 seconds. These allow 95. */
const MAX_BURST = 20;
const GAP_MS = 400;

interface Entry {
  subject: string;
  hash: string;
}

/** It marks the entries that the page has made since the last link from outside. */
let visit = 0;
let subject = "";
let allowance = MAX_BURST;
let refill: number | undefined;
/** The last link of each subject that is still to be written. */
let waiting: Entry[] = [];

export function isInThisVisit(): boolean {
  return history.state === visit;
}

function write(): void {
  while (allowance > 0) {
    const entry = waiting.shift();
    if (entry === undefined) break;
    if (entry.subject === subject && entry.hash === location.hash && isInThisVisit()) continue;
    history[entry.subject === subject ? "replaceState" : "pushState"](visit, "", entry.hash);
    subject = entry.subject;
    allowance--;
  }
  if (allowance === MAX_BURST) return;
  refill ??= setTimeout(() => {
    refill = undefined;
    allowance++;
    write();
  }, GAP_MS);
}

export function showInAddress(entry: Entry): void {
  // The entry that is being left must get its last link. Those passed in haste since need none.
  const [leaving] = waiting;
  waiting = leaving?.subject === subject && entry.subject !== subject ? [leaving, entry] : [entry];
  write();
}

/** The browser has gone to an entry by itself. */
export function arrivedAt(reached: string): void {
  visit = typeof history.state === "number" ? history.state : Math.random();
  subject = reached;
  waiting = [];
}
