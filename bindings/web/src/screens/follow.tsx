// Following an answer a step at a time. Nothing here can change the puzzle.

import type { ComponentChildren, JSX } from "preact";
import type { PuzzleView, Solved, Step } from "../engine/protocol";
import type { App } from "../state/app";
import type { State } from "../state/setup";
import { Board, stepMarks } from "../view/board";
import { BackAndNext, clampedStep, CopyLink, Dock } from "../view/controls";
import { capitalised, counted, notation, sentence } from "../view/words";
import { RulesInWords } from "./picker";

interface Props {
  app: App;
  puzzle: PuzzleView;
  start: State;
  solved: Solved;
  step: number;
  onStep: (change: (step: number) => number) => void;
  isHintOnly?: boolean;
  /** The button that leaves the answer, shown beside the title. */
  children: ComponentChildren;
}

export function Follow({
  app,
  puzzle,
  start,
  solved,
  onStep,
  isHintOnly,
  children,
  ...props
}: Props): JSX.Element {
  const { steps } = solved;
  const at = Math.min(props.step, steps.length);
  const step = steps[at];
  const go = (by: number): void => onStep((now) => clampedStep(now, by, steps.length));
  const pressed = (cell: number): void => onStep((now) => (steps[now]?.index === cell ? now + 1 : now));
  const length = solved.length ?? 0;
  const title = `Shortest answer: ${counted(length, "move")}${length === steps.length ? "" : ` in ${counted(steps.length, "step")}`}`;
  const words = notation(steps);
  const isOrdered = puzzle.stops || puzzle.look === "rubiksClock";
  const item = (listed: Step, index: number): JSX.Element => (
    <li>
      <button
        aria-current={index === at && "step"}
        class={index < at ? "done" : ""}
        onClick={() => onStep(() => index)}
      >
        <span class="quiet">{index + 1}.</span>
        <span>{capitalised(listed.sentence)}</span>
        <code>{words[index]}</code>
      </button>
    </li>
  );
  return (
    <>
      <section aria-label="Puzzle" class="following">
        <div class="title">
          <h2>{isHintOnly ? "Hint" : title}</h2>
          {children}
        </div>
        <Board
          puzzle={puzzle}
          state={steps[at - 1]?.after ?? start}
          marks={stepMarks(puzzle, steps.slice(at, isHintOnly ? at + 1 : undefined))}
          step={step}
          onTap={puzzle.presses ? pressed : null}
        />
      </section>
      <div>
        <Dock buttons={<BackAndNext at={at} last={steps.length} onStep={go} />}>
          <p class="quiet">
            {step === undefined ? "Done" : `Step ${at + 1}${isHintOnly ? "" : ` of ${steps.length}`}`}
          </p>
          <p id="now" class="instruction">
            {step === undefined ? "That is the goal." : sentence(step.sentence)}
          </p>
        </Dock>
        {!isHintOnly && (
          <>
            <p class="quiet">{isOrdered ? "Keep to this order." : "The order does not matter."}</p>
            <ol id="moves" class="steps">
              {steps.map(item)}
            </ol>
          </>
        )}
        <RulesInWords puzzle={puzzle} />
        <div class="row">
          <CopyLink app={app} />
        </div>
      </div>
    </>
  );
}
