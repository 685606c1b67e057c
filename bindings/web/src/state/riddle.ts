// An hourglass riddle, and where one is in its answer.

import type { Line, Way } from "../engine/protocol";
import { type History, withChange, withUnrecordedChange } from "./history";
import { isSame } from "./same";

export interface Progress {
  /** A place in the front, if the default plan is not the one. */
  plan: number | null;
  line: number;
  /** The steps of a repeat that have been made. */
  within: number;
}

export interface Riddle {
  /** The glasses and then the target, as typed. */
  minutes: string[];
  /** It holds only for its own minutes, so mending a slip brings it back. */
  bookmark: { minutes: string[]; progress: Progress };
}

/** What Back and Next stop at: a line of the plan, or one step of a repeat. */
export interface PlanStep extends Omit<Progress, "plan"> {
  shown: Line;
  /** In a repeat, the rounds that are done. */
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

/** The place of the stop that one is at. Past the last, the plan is done. */
export function planStepIndex(planSteps: PlanStep[], { line, within }: Progress): number {
  return planSteps.filter(
    (planStep) => planStep.line < line || (planStep.line === line && planStep.within < within),
  ).length;
}
