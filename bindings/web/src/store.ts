// Holds the one state, and keeps the tab's storage and history in step with it.

import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Puzzle } from "./engine/protocol";
import { type App, FIRST, type View, withView } from "./state/app";
import { isSame } from "./state/desk";
import { linkTo, opened } from "./state/link";

/** Change it with the shape of `App`. */
const STORAGE_KEY = "puztab-1";
/** WebKit throws past 100 changes of the address in 10 seconds. */
const ADDRESS_GAP_MS = 200;

let app = restored();
let redraw = (): void => undefined;
let link: string | null = null;
let addressTimer: number | undefined;
/** The view of the history's current entry. */
let entry = viewOf(app);

function viewOf({ screen, chosen, edited }: App): View {
  return { screen, chosen, edited };
}

/** An entry that the page has not yet marked as its own is a link from outside. */
function arrive(before: App): App {
  const view = history.state as View | null;
  return view === null ? opened(before, location.hash) : withView(before, view);
}

function isReload(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload";
}

function restored(): App {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") as App | null;
    // A reload that overtakes a change of the address gets the old address, unmarked. That is no link.
    if (stored !== null) return isReload() ? stored : arrive(stored);
  } catch {
    // A browser may forbid storage. The address still has what is on the screen.
  }
  return opened(FIRST, location.hash);
}

function save(): void {
  try {
    // If the new state does not fit, the old one must not come back in its place.
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(app));
  } catch {
    // As above, or it is full.
  }
}

function writeAddress(): void {
  addressTimer = undefined;
  if (link === null) return;
  const view = viewOf(app);
  const subject = ({ screen, chosen, edited }: View): string[] => [
    screen,
    screen === "make" ? edited : chosen,
  ];
  history[isSame(subject(view), subject(entry)) ? "replaceState" : "pushState"](view, "", link);
  entry = view;
  link = null;
  save();
  addressTimer = setTimeout(writeAddress, ADDRESS_GAP_MS);
}

/** Changes the state at once. The screen follows. */
export function update(change: (app: App) => App): void {
  app = change(app);
  redraw();
}

export function useApp(): App {
  const [, draw] = useReducer<number, null>((draws) => draws + 1, 0);
  redraw = () => draw(null);
  return app;
}

/** Each screen calls this, with its puzzle if it has one open. */
export function useAddress(shown: App, puzzle: Puzzle | null): void {
  useLayoutEffect(() => {
    link = linkTo(shown, puzzle);
    if (addressTimer === undefined) writeAddress();
  }, [shown, puzzle]);
}

addEventListener("popstate", () => {
  link = null;
  update(arrive);
  entry = viewOf(app);
});
addEventListener("pagehide", save);
