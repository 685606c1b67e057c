// Following an hourglass plan, through every round of a repeat. The glasses and the timer are shown as the user
// has them before the instruction, and so after the step before it.

import type { ComponentChildren, JSX } from "preact";
import type { Line, Measured, Way } from "../engine/protocol";
import { withRiddleHistory } from "../state/app";
import { atPlanStep, type PlanStep, planStepIndex, progressOf, type Unit } from "../state/riddle";
import { update } from "../store";
import { Dock } from "../view/controls";
import { Glass } from "../view/glass";
import { BackAndNext, StepList, useReveal } from "../view/steps";
import { sentence } from "../view/words";

/** The most glasses in one row, which is as many as a phone has the width for. */
const MAX_ACROSS = 4;

export interface Following {
  measured: Measured;
  way: Way;
  planSteps: PlanStep[];
  at: number;
}

function goToLine(line: number): void {
  update((app) => withRiddleHistory(app, (riddleHistory) => atPlanStep(riddleHistory, { line, within: 0 })));
}

export function Sand({ measured, planSteps, at, unit }: Following & { unit: Unit }): JSX.Element {
  const last = planSteps[at - 1]?.shown;
  const rows = Math.ceil(measured.glasses.length / MAX_ACROSS);
  return (
    <div class="sand">
      <div
        class="glasses fitted"
        style={{ "--rows": rows, "--across": Math.ceil(measured.glasses.length / rows) }}
      >
        {measured.glasses.map((time, glass) => (
          <Glass
            glass={glass}
            time={time}
            unit={unit}
            top={last?.sand[glass] ?? "0"}
            wasFlipped={last?.flipped.includes(glass) ?? false}
            isToFlip={planSteps[at]?.shown.flipped.includes(glass) ?? false}
          />
        ))}
      </div>
      <div class="timer">
        <b>{last?.timer ?? "–"}</b>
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

/** How a line moves the timer on, if it does. */
function timerChange(before: Line | undefined, { timer }: Line): string | null {
  const from = before?.timer ?? null;
  return from === null || timer === null || from === timer ? null : `timer ${from} → ${timer}`;
}

/** The present instruction, and the whole plan. The children stand between them. */
export function Steps({
  measured,
  way,
  planSteps,
  at,
  children,
}: Following & { children: ComponentChildren }): JSX.Element {
  const planStep = planSteps[at];
  const end = { line: way.lines.length, within: 0 };
  const { line: current } = planStep ?? end;
  useReveal(at || null);
  const go = (by: number): void =>
    update((app) =>
      withRiddleHistory(app, (riddleHistory) => {
        const now = planStepIndex(planSteps, progressOf(riddleHistory.work)) ?? 0;
        return atPlanStep(riddleHistory, planSteps[Math.max(0, now + by)] ?? end);
      }),
    );
  const rows = way.lines.map((line, index) => ({
    number: line.number,
    words: line.action,
    aside: timerChange(way.lines[index - 1], line),
  }));
  return (
    <>
      <Dock buttons={<BackAndNext at={at} last={planSteps.length} onStep={go} />}>
        <div class="title">
          <div>
            <p class="quiet">{planStep ? heading(planStep, way) : "Done"}</p>
            <p id="now" class="instruction">
              {planStep ? instruction(planStep) : `Stop the timer: you have measured ${measured.target}.`}
            </p>
          </div>
          {planStep?.roundsDone != null && (
            <button id="skip" aria-label="Skip the rest of the repeat" onClick={() => goToLine(current + 1)}>
              Skip
            </button>
          )}
        </div>
      </Dock>
      {children}
      <StepList id="lines" rows={rows} current={current} onChoose={goToLine} />
      <p class="quiet">
        In short: <code id="plan">{way.notation}</code>
      </p>
    </>
  );
}
