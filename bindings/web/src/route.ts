// The address holds the puzzle, so that reload, Back and a shared link all work.

import type { Move, Puzzle, Source, State } from "./protocol";

export interface Dials {
  source: Source;
  /** As typed. */
  state: string | null;
}

export type Route =
  | ({ screen: "solve"; hint: boolean } & Dials)
  | ({ screen: "play"; moves: Move[] } & Dials)
  | { screen: "make"; draft: string | null }
  | { screen: "hourglass"; minutes: string[]; plan: number | null };

export const FIRST_PUZZLE: Source = { kind: "builtIn", name: "lights-out", grid: null };
export const FIRST_RIDDLE = ["7", "11", "15"];

function readMove(text: string): Move {
  const [number = "", times = "1"] = text.split("x");
  return { index: Number(number) - 1, times: Number(times) };
}

export function current(): Route {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [name, value] = [...parts][0] ?? ["", ""];
  if (name === "hourglass") {
    const plan = parts.get("plan");
    return {
      screen: "hourglass",
      minutes: value === "" ? FIRST_RIDDLE : value.split(/[, ]/),
      plan: plan === null ? null : Number(plan) - 1,
    };
  }
  if (name === "make") return { screen: "make", draft: value || null };

  let dials: Dials = { source: FIRST_PUZZLE, state: null };
  if (name === "file" || name === "draft")
    dials = { source: { kind: name, text: value }, state: parts.get("state") };
  else if (name !== "")
    dials = { source: { kind: "builtIn", name, grid: parts.get("grid") }, state: value || null };
  const play = parts.get("play");
  if (play === null) return { screen: "solve", hint: parts.has("hint"), ...dials };
  return { screen: "play", moves: play.split(",").filter(Boolean).map(readMove), ...dials };
}

function parts(route: Route): Record<string, string | null> {
  if (route.screen === "make") return { make: route.draft ?? "" };
  if (route.screen === "hourglass") {
    return { hourglass: route.minutes.join(","), plan: route.plan === null ? null : String(route.plan + 1) };
  }
  const { source, state } = route;
  const puzzle: Record<string, string | null> =
    source.kind === "builtIn"
      ? { [source.name]: state ?? "", grid: source.grid }
      : { [source.kind]: source.text, state };
  if (route.screen === "solve") return { ...puzzle, hint: route.hint ? "" : null };
  return {
    ...puzzle,
    play: route.moves.map(({ index, times }) => `${index + 1}${times === 1 ? "" : `x${times}`}`).join(","),
  };
}

export function address(route: Route): string {
  const present = Object.entries(parts(route)).filter((part): part is [string, string] => part[1] !== null);
  return `#${new URLSearchParams(present).toString().replaceAll("%2C", ",")}`;
}

export function go(route: Route): void {
  location.hash = address(route);
}

/** Changes the address with no entry in the history, and draws the screen for it. */
export function goInstead(route: Route): void {
  location.replace(address(route));
}

/** Notes in the address what the screen shows already. */
export function remember(route: Route): void {
  history.replaceState(null, "", address(route));
}

export function typed(puzzle: Puzzle, state: State): string {
  return state
    .map((position) => puzzle.typed[position])
    .join(puzzle.typed.every((symbol) => symbol.length === 1) ? "" : " ");
}
