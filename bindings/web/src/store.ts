// Holds the one state, and keeps the address, the tab's storage and the recent puzzles in step with it.

import { useReducer } from "preact/hooks";
import {
  arrivedAt,
  type Entry,
  isInThisVisit,
  leaveEntry,
  linkInAddress,
  showInAddress,
} from "./browser/address";
import { assumeKept, keep, recentPuzzles, watchOtherTabs } from "./browser/recent-storage";
import { type App, INITIAL_APP, isOnSteps, onBoard } from "./state/app";
import { afterBackOrForward, linkTo, withLinkOpened } from "./state/link";
import { nameToKeepUnder } from "./state/recent";

/** Change this key whenever the shape of `App` changes, so that a state stored by an older page is not read. */
const STORAGE_KEY = "puztab-4";

let app = restored();
let redraw = (): void => undefined;

function isReload(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload";
}

function restored(): App {
  // An address with no link goes on with the newest puzzle.
  const hash = linkInAddress() || (recentPuzzles()[0]?.hash ?? "");
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") as App | null;
    // Writes to the address can lag, so after a reload the stored state is newer than the link.
    if (stored !== null) return isReload() ? stored : withLinkOpened(stored, hash);
  } catch {
    // A browser may forbid storage. The address still has what is on the screen.
  }
  return withLinkOpened(INITIAL_APP, hash);
}

function save(): void {
  try {
    // If the new state does not fit, the old one must not come back in its place.
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(app));
  } catch {
    // Storage may be forbidden or full. A reload then goes by the address.
  }
}

/** Names the screen, its puzzle, and whether the board or the steps are shown. */
function subjectOf(shown: App): string {
  const { screen, chosen, linkFault } = shown;
  if (linkFault !== null) return "";
  if (screen === "make" || screen === "hourglass") return screen;
  return `${screen} ${isOnSteps(shown) ? "steps" : "board"} ${chosen}`;
}

function entryOf(shown: App): Entry {
  const parent = isOnSteps(shown) ? entryOf(onBoard(shown)) : undefined;
  return { subject: subjectOf(shown), hash: linkTo(shown), parent };
}

function publish(): void {
  if (app.linkFault === null) {
    const entry = entryOf(app);
    showInAddress(entry);
    const name = nameToKeepUnder(app);
    if (name !== null) keep(name, entry.hash);
  }
  redraw();
}

function arrive(): void {
  arrivedAt(subjectOf(app));
  publish();
}

/** Changes the state at once, and then updates the address and schedules a redraw. */
export function update(change: (app: App) => App): void {
  app = change(app);
  publish();
}

/** Opens a link as if it had been followed, so that Back returns to what is on the screen now. */
export function openLink(hash: string): void {
  leaveEntry();
  update((now) => withLinkOpened(now, hash));
}

export function useApp(): App {
  const [, draw] = useReducer<number, null>((draws) => draws + 1, 0);
  redraw = () => draw(null);
  return app;
}

const reloaded = isReload() ? nameToKeepUnder(app) : null;
if (reloaded !== null) assumeKept(reloaded, linkTo(app));
arrive();
watchOtherTabs(() => redraw());
addEventListener("popstate", () => {
  app = (isInThisVisit() ? afterBackOrForward : withLinkOpened)(app, linkInAddress());
  arrive();
});
addEventListener("pagehide", save);
// A phone may close a hidden tab with no further event.
document.addEventListener("visibilitychange", save);
