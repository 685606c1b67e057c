// Keeps the recent puzzles on the device. Each record has a key of its own in `localStorage`, which only one
// page load ever writes, so two tabs cannot overwrite each other's puzzles.

import * as v from "valibot";
import { entriesOf, type Recent, recentOf, surplus } from "../state/recent";

const PREFIX = "puztab recent ";
const VERSION = 1;
/**
 * A stored record. Every later release must read this version. A record of another version is from a later
 * release, so it is neither listed nor deleted.
 */
const RECORD = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(VERSION),
    link: v.string(),
    time: v.pipe(v.number(), v.maxValue(2 ** 52), v.minValue(0)),
  }),
);

const thisLoad = Math.random().toString(36).slice(2);
/** The link last kept under each name. A puzzle that is only looked at, or was removed, is not written again. */
const written = new Map<string, string>();
/** The records that storage has refused, which last as long as the page does. */
const unstored = new Map<string, Recent>();
let stored = readAll();

function readAll(): Map<string, Recent> {
  const records = new Map<string, Recent>();
  try {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      const read = v.safeParse(RECORD, localStorage.getItem(key));
      const record = read.success ? recentOf(key, read.output.link, read.output.time) : null;
      if (record !== null) records.set(key, record);
    }
  } catch {
    // A browser may forbid storage. Then there is nothing to read.
  }
  return records;
}

const allRecords = (): Recent[] => [...stored.values(), ...unstored.values()];

function drop({ key }: Recent): void {
  unstored.delete(key);
  if (stored.delete(key)) localStorage.removeItem(key);
}

/** The recent puzzles, newest first. */
export function recentPuzzles(): Recent[] {
  return entriesOf(allRecords()).map(([listed]) => listed);
}

/** Whether storage is full or forbidden, so that some recent puzzle will be lost with the tab. */
export function isStorageRefusing(): boolean {
  return unstored.size > 0;
}

/** Notes a puzzle that an earlier load has kept already, so that it is written only once it changes. */
export function assumeKept(name: string, hash: string): void {
  if (allRecords().some((record) => record.hash === hash)) written.set(name, hash);
}

/** Keeps a puzzle's link, in place of the one that this load last kept under the same name. */
export function keep(name: string, hash: string): void {
  if (written.get(name) === hash) return;
  written.set(name, hash);
  // Times only rise, so that the order holds within a millisecond and when the clock is put back.
  const time = Math.max(Date.now(), ...allRecords().map((record) => record.time + 1));
  const record = recentOf(`${PREFIX}${thisLoad} ${name}`, hash, time);
  if (record === null) return;
  const { key } = record;
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, link: hash, time }));
    stored.set(key, record);
    unstored.delete(key);
    surplus(allRecords()).forEach(drop);
  } catch {
    unstored.set(key, record);
  }
}

/** Removes an entry of the list, with the older records that it hides. */
export function forget({ key }: Recent): void {
  entriesOf(allRecords())
    .find(([listed]) => listed.key === key)
    ?.forEach(drop);
}

/** Calls `onChange` whenever another tab may have changed the list. */
export function watchOtherTabs(onChange: () => void): void {
  const reread = (): void => {
    stored = readAll();
    onChange();
  };
  addEventListener("storage", reread);
  // A page that Back restores from the browser's cache has missed the events in between.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) reread();
  });
}
