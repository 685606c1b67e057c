// Writes the page's link to the address bar and the browser's history, no faster than every browser allows.

/**
 * Older Safari throws after 100 changes of the address in 30 seconds. A burst of 20, then one per gap, makes
 * at most 95.
 */
const MAX_BURST = 20;
const GAP_MS = 400;

interface Entry {
  subject: string;
  hash: string;
}

/**
 * A number stored in each history entry made since the last link from outside, to tell Back and Forward from
 * a new link.
 */
let visit = 0;
let subject = "";
let allowance = MAX_BURST;
let refill: number | undefined;
/**
 * The entries still to be written: the latest, and before it at most the last link of the entry that is being
 * left.
 */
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
  // The entry that is being left must get its last link, for Back. Screens passed through while waiting get
  // no entry.
  const [leaving] = waiting;
  waiting = leaving?.subject === subject && entry.subject !== subject ? [leaving, entry] : [entry];
  write();
}

/**
 * Notes that the browser itself has changed the address (a load, a link, Back or Forward), and drops pending
 * writes.
 */
export function arrivedAt(reached: string): void {
  visit = typeof history.state === "number" ? history.state : Math.random();
  subject = reached;
  waiting = [];
}
