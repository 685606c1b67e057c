// Following an hourglass plan: the sand and the instruction at each step, through every round of a repeat.

import type { JSX } from "preact";
import type { Measured, Way } from "../engine/protocol";
import { withRiddleHistory } from "../state/app";
import { atPlanStep, type PlanStep, planStepIndex, progressOf } from "../state/riddle";
import { update } from "../store";
import { BackAndNext, clampedStep, Dock } from "../view/controls";
import { Glass } from "../view/glass";
import { sentence } from "../view/words";

interface Props {
  measured: Measured;
  way: Way;
  planSteps: PlanStep[];
  at: number;
}

function goToLine(line: number): void {
  update((app) => withRiddleHistory(app, (riddleHistory) => atPlanStep(riddleHistory, { line, within: 0 })));
}

export function Sand({ measured, planSteps, at }: Props): JSX.Element {
  const line = (planSteps[at] ?? planSteps.at(-1))?.shown;
  return (
    <div class="glasses">
      {measured.glasses.map((minutes, glass) => (
        <Glass
          glass={glass}
          minutes={minutes}
          top={line?.sand[glass] ?? "0"}
          isFlipped={planSteps[at]?.shown.flipped.includes(glass) ?? false}
        />
      ))}
      <div class="timer">
        <b>{line?.timer ?? "–"}</b>
        <span class="quiet">timer</span>
      </div>
    </div>
  );
}

function heading({ line, shown, roundsDone }: PlanStep, way: Way): string {
  const repeat = way.lines[line];
  if (line === 0) return "To begin, with all the sand at the bottom";
  if (roundsDone === null || repeat === undefined) return `Step ${shown.number}`;
  if (shown === repeat) return `The rest of steps ${shown.number}`;
  return `Step ${shown.number}: repeat ${roundsDone + 1}${repeat.hasMoreRounds ? "" : ` of ${repeat.rounds.length}`}`;
}

function instruction({ shown, roundsDone }: PlanStep): string {
  return sentence(
    shown.hasMoreRounds ? `${shown.action}, of which you have done ${roundsDone ?? 0}` : shown.action,
  );
}

export function Steps({ measured, way, planSteps, at }: Props): JSX.Element {
  const planStep = planSteps[at];
  const end = { line: way.lines.length, within: 0 };
  const { line: current } = planStep ?? end;
  const go = (by: number): void =>
    update((app) =>
      withRiddleHistory(app, (riddleHistory) => {
        const next = clampedStep(
          planStepIndex(planSteps, progressOf(riddleHistory.work)),
          by,
          planSteps.length,
        );
        return atPlanStep(riddleHistory, planSteps[next] ?? end);
      }),
    );
  return (
    <div>
      <Dock buttons={<BackAndNext at={at} last={planSteps.length} onStep={go} />}>
        <div class="title">
          <div>
            <p class="quiet">{planStep ? heading(planStep, way) : "Done"}</p>
            <p id="now" class="instruction">
              {planStep ? instruction(planStep) : `Stop the timer: you have measured ${measured.target} min.`}
            </p>
          </div>
          {planStep?.roundsDone != null && (
            <button id="skip" aria-label="Skip the rest of the repeat" onClick={() => goToLine(current + 1)}>
              Skip
            </button>
          )}
        </div>
      </Dock>
      <ol id="lines" class="steps">
        {way.lines.map(({ number, action, timer }, line) => (
          <li>
            <button
              aria-current={line === current && "step"}
              class={line < current ? "done" : ""}
              onClick={() => goToLine(line)}
            >
              <span class="quiet">{number}.</span>
              <span>{action}</span>
              <span class="quiet">{timer && `timer ${timer}`}</span>
            </button>
          </li>
        ))}
      </ol>
      <p class="quiet">
        In short: <code id="plan">{way.notation}</code>
      </p>
    </div>
  );
}
