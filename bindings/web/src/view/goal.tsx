// A dial puzzle's goal, in a sentence or, for a pattern of lights, in a picture.

import type { JSX } from "preact";
import type { PuzzleView } from "../engine/protocol";
import { hasLitCubes, Thumbnail } from "./board";

export function Goal({ puzzle }: { puzzle: PuzzleView }): JSX.Element {
  const words = hasLitCubes(puzzle) ? "Light every cube fully." : puzzle.rules.at(-1);
  if (puzzle.look !== "lights" || new Set(puzzle.goal).size < 2) return <span id="goal">{words}</span>;
  const lit = puzzle.goal?.flatMap((position, dial) => (position === 1 ? [dial] : [])) ?? [];
  return (
    <span id="goal" role="img" aria-label={words}>
      Light just these: <Thumbnail puzzle={puzzle} dials={lit} />
    </span>
  );
}
