// Holds the one state, and keeps the address and the tab's storage in step with it.

import { useReducer } from "preact/hooks";
import { arrivedAt, isInThisVisit, showInAddress } from "./browser/address";
import { type App, INITIAL_APP } from "./state/app";
import { afterBackOrForward, linkTo, withLinkOpened } from "./state/link";

/** Change this key whenever the shape of `App` changes, so that a state stored by an older page is not read. */
const STORAGE_KEY = "puztab-3";

let app = restored();
let redraw = (): void => undefined;

function isReload(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload";
}

function restored(): App {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") as App | null;
    // Writes to the address can lag, so after a reload the stored state is newer than the link.
    if (stored !== null) return isReload() ? stored : withLinkOpened(stored, location.hash);
  } catch {
    // A browser may forbid storage. The address still has what is on the screen.
  }
  return withLinkOpened(INITIAL_APP, location.hash);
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

/** Names the screen and its puzzle. Each change of this name makes a new entry in the browser's history. */
function subjectOf({ screen, chosen, isLinkBroken }: App): string {
  if (isLinkBroken) return "";
  return screen === "solve" || screen === "play" ? `${screen} ${chosen}` : screen;
}

function publish(): void {
  if (!app.isLinkBroken) showInAddress({ subject: subjectOf(app), hash: linkTo(app) });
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

export function useApp(): App {
  const [, draw] = useReducer<number, null>((draws) => draws + 1, 0);
  redraw = () => draw(null);
  return app;
}

arrive();
addEventListener("popstate", () => {
  app = (isInThisVisit() ? afterBackOrForward : withLinkOpened)(app, location.hash);
  arrive();
});
addEventListener("pagehide", save);
// A phone may close a hidden tab with no further event.
document.addEventListener("visibilitychange", save);
