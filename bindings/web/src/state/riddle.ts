// An hourglass riddle, and how far the user has followed its answer.

import type { Line, Way } from "../engine/protocol";
import { type History, withChange, withUnrecordedChange } from "./history";
import { isSame } from "./same";

export interface Progress {
  /**
   * The chosen plan's index in the front (the plans that trade steps against setup), or null for the default
   * plan.
   */
  plan: number | null;
  line: number;
  /** How many steps have been made within `line`, if that line is a repeat. */
  within: number;
}

export interface Riddle {
  /** The minutes of each glass and then of the target, as typed. */
  minutes: string[];
  /**
   * The user's progress, and the minutes that it applies to. It outlasts edits, so correcting a typo restores
   * it.
   */
  bookmark: { minutes: string[]; progress: Progress };
}

/** What Back and Next stop at: a line of the plan, or one step of a repeat. */
export interface PlanStep extends Omit<Progress, "plan"> {
  shown: Line;
  /** How many rounds of the repeat come before this step, or null outside a repeat. */
  roundsDone: number | null;
}

const BEGINNING: Progress = { plan: null, line: 0, within: 0 };

export function newRiddle(minutes: string[], progress: Progress = BEGINNING): Riddle {
  return { minutes, bookmark: { minutes, progress } };
}

export function progressOf({ minutes, bookmark }: Riddle): Progress {
  return isSame(minutes, bookmark.minutes) ? bookmark.progress : BEGINNING;
}

export function withMinutes(
  history: History<Riddle>,
  change: (minutes: string[]) => string[],
  field: string | null = null,
): History<Riddle> {
  return withChange(history, { ...history.work, minutes: change(history.work.minutes) }, field);
}

export function withPlan(history: History<Riddle>, plan: number): History<Riddle> {
  return withChange(history, newRiddle(history.work.minutes, { ...BEGINNING, plan }));
}

export function atPlanStep(
  history: History<Riddle>,
  { line, within }: Omit<Progress, "plan">,
): History<Riddle> {
  return withUnrecordedChange(
    history,
    newRiddle(history.work.minutes, { ...progressOf(history.work), line, within }),
  );
}

export function planStepsOf({ lines }: Way): PlanStep[] {
  return lines.flatMap((whole, line): PlanStep[] => {
    if (whole.rounds.length === 0) return [{ line, within: 0, shown: whole, roundsDone: null }];
    const steps = whole.rounds.flatMap((round, roundsDone) => round.map((shown) => ({ shown, roundsDone })));
    const rest = whole.hasMoreRounds ? [{ shown: whole, roundsDone: whole.rounds.length }] : [];
    return [...steps, ...rest].map((step, within) => ({ ...step, line, within }));
  });
}

/** The index of the step that the user is at. It is `planSteps.length` once the plan is finished. */
export function planStepIndex(planSteps: PlanStep[], { line, within }: Progress): number {
  return planSteps.filter(
    (planStep) => planStep.line < line || (planStep.line === line && planStep.within < within),
  ).length;
}
