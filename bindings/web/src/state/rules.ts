// The rules of a dial puzzle, in the form that they are set in.

import type { Source } from "../engine/protocol";
import { draftOf, type Game, type GameName, type GameWith } from "./games";
import { isSame } from "./same";

export type Rules = Source | { kind: "game"; game: Game };

export function sourceOf(rules: Rules): Source {
  return rules.kind === "game" ? { kind: "draft", draft: draftOf(rules.game) } : rules;
}

/** Whether they are one puzzle. A game may hold more than is in play. */
export function isSamePuzzle(one: Rules, other: Rules): boolean {
  return isSame(sourceOf(one), sourceOf(other));
}

/** Changes the game, if it is the one with this look. */
export function withGame<Look extends GameName>(
  rules: Rules,
  look: Look,
  change: (game: GameWith<Look>) => GameWith<Look>,
): Rules {
  const hasLook = (game: Game): game is GameWith<Look> => game.look === look;
  return rules.kind === "game" && hasLook(rules.game) ? { kind: "game", game: change(rules.game) } : rules;
}
