// The rules of a dial puzzle as the user gave them: a built-in's name, a file, a draft or a game's
// parameters.

import type { Source } from "../engine/protocol";
import { draftOf, type Game, type GameName, type GameWith } from "./games";
import { isSame } from "./same";

export type Rules = Source | { kind: "game"; game: Game };

/** The name of the user's own puzzle, which is the only one that the editor changes. */
export const OWN = "own";

/** The name that the work on these rules is held under: `OWN`, a game's or a built-in's. */
export function nameFor(rules: Rules): string {
  if (rules.kind === "builtIn") return rules.name;
  return rules.kind === "game" ? rules.game.look : OWN;
}

export function builtIn(name: string): Rules {
  return { kind: "builtIn", name, grid: null, positions: null };
}

export function sourceOf(rules: Rules): Source {
  return rules.kind === "game" ? { kind: "draft", draft: draftOf(rules.game) } : rules;
}

/** Whether two sets of rules give the engine the same puzzle. A game's unused plates or cubes do not count. */
export function isSamePuzzle(one: Rules, other: Rules): boolean {
  return isSame(sourceOf(one), sourceOf(other));
}

/** Applies `change` if the rules are the game named by `look`, and leaves any other rules alone. */
export function withGame<Look extends GameName>(
  rules: Rules,
  look: Look,
  change: (game: GameWith<Look>) => GameWith<Look>,
): Rules {
  const hasLook = (game: Game): game is GameWith<Look> => game.look === look;
  return rules.kind === "game" && hasLook(rules.game) ? { kind: "game", game: change(rules.game) } : rules;
}
