// Solve has two modes: taps set the puzzle up, or they follow its answer.

import type { JSX } from "preact";
import { replyOf, useAnswer } from "../engine/hooks";
import type { App } from "../state/app";
import { atStep, withChangedRules } from "../state/desk";
import { stateOf } from "../state/setup";
import { Follow } from "./follow";
import { type ChangeRules, Picker, Unopened } from "./picker";
import { SetUp } from "./set-up";
import { useDesk } from "./use-desk";

export function SolveScreen({ app }: { app: App }): JSX.Element {
  const open = useDesk(app, app.chosen);
  const { desk, setup, source, puzzle, drawn, change } = open;
  const isSetUp = puzzle !== null && setup.start.kind !== "typed";
  const solving = useAnswer("solve", isSetUp ? { source, state: stateOf(setup, puzzle) } : null);
  const solved = replyOf(solving);
  if (desk.isFollowing && puzzle !== null && solved !== null && solved.steps.length > 0) {
    return (
      <Follow
        app={app}
        puzzle={puzzle}
        start={stateOf(setup, puzzle)}
        solved={solved}
        step={setup.step}
        onStep={(stepped) => change((now) => atStep(now, stepped))}
        isHintOnly={desk.isHintOnly}
        note={desk.note}
      >
        <button id="set-up" onClick={() => change((now) => ({ ...now, isFollowing: false }))}>
          Change
        </button>
      </Follow>
    );
  }
  const changeRules: ChangeRules = (changed) => change((now) => withChangedRules(now, changed));
  return (
    <>
      <div class="head">
        <Picker app={app} rules={setup.rules} puzzle={drawn} onChange={changeRules} />
      </div>
      {drawn === null ? (
        <Unopened opening={open.opening} rules={setup.rules} onChange={changeRules} />
      ) : (
        <SetUp key={app.chosen} app={app} open={open} puzzle={drawn} solving={solving} />
      )}
    </>
  );
}
