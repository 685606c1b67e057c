// Solve has two modes: taps set the puzzle up, or they follow its answer.

import type { JSX } from "preact";
import { replyOf, useAnswer } from "../engine/hooks";
import type { App } from "../state/app";
import { startOf } from "../state/desk";
import { Follow } from "./follow";
import { Unopened } from "./picker";
import { SetUp } from "./set-up";
import { useDesk } from "./use-desk";

export function SolveScreen({ app }: { app: App }): JSX.Element {
  const open = useDesk(app, app.chosen);
  const { desk, puzzle, drawn } = open;
  const isSetUp = puzzle !== null && desk.typed === null;
  const solving = useAnswer("solve", isSetUp ? { source: desk.source, state: startOf(desk, puzzle) } : null);
  if (drawn === null) return <Unopened app={app} open={open} />;
  const solved = replyOf(solving);
  if (desk.isFollowing && solved !== null && solved.steps.length > 0)
    return <Follow open={open} puzzle={drawn} solved={solved} />;
  return <SetUp app={app} open={open} puzzle={drawn} solving={solving} />;
}
