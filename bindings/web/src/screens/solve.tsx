// The Solve screen, which switches between setting a puzzle up and following its answer.

import type { JSX } from "preact";
import { replyOf, useQuery } from "../engine/hooks";
import { type App, onBoard } from "../state/app";
import { stateOf } from "../state/setup";
import { atBookmark, withChangedRules } from "../state/workspace";
import { update } from "../store";
import { Follow } from "./follow";
import { type ChangeRules, Picker, Unopened } from "./picker";
import { SetUp } from "./set-up";
import { useWorkspace } from "./use-workspace";

export function SolveScreen({ app }: { app: App }): JSX.Element {
  const open = useWorkspace(app, app.chosen);
  const { workspace, setup, source, puzzle, puzzleToDraw, change } = open;
  const isSetUp = puzzle !== null && setup.start.kind !== "typed";
  const solving = useQuery("solve", isSetUp ? { source, state: stateOf(setup, puzzle) } : null);
  const solved = replyOf(solving);
  if (workspace.isFollowing && puzzle !== null && solved !== null && solved.steps.length > 0) {
    return (
      <Follow
        app={app}
        puzzle={puzzle}
        start={stateOf(setup, puzzle)}
        solved={solved}
        bookmark={setup.bookmark}
        onMove={(moved) => change((now) => atBookmark(now, moved))}
        isHintOnly={workspace.isHintOnly}
      >
        <button id="set-up" onClick={() => update(onBoard)}>
          Change
        </button>
      </Follow>
    );
  }
  const changeRules: ChangeRules = (changed) => change((now) => withChangedRules(now, changed));
  return (
    <>
      <div class="head">
        <Picker app={app} rules={setup.rules} puzzle={puzzleToDraw} onChange={changeRules} />
      </div>
      {puzzleToDraw === null ? (
        <Unopened opening={open.opening} rules={setup.rules} onChange={changeRules} />
      ) : (
        <SetUp key={app.chosen} app={app} open={open} puzzle={puzzleToDraw} solving={solving} />
      )}
    </>
  );
}
