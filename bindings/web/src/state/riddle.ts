// An hourglass riddle, and how far the user has followed its answer.

import type { Line, Way } from "../engine/protocol";
import { type History, withChange, withReplacement, withUnrecordedChange } from "./history";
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

/** The units of time, each with its short form. */
export const UNITS = { seconds: "s", minutes: "min", hours: "h" };
export type Unit = keyof typeof UNITS;
export const DEFAULT_UNIT: Unit = "minutes";

export function isUnit(text: string): text is Unit {
  return Object.hasOwn(UNITS, text);
}

export interface Task {
  /** The time of each glass and then the target, as typed. */
  times: string[];
  unit: Unit;
}

export const EXAMPLE_TASK: Task = { times: ["7", "11", "15"], unit: DEFAULT_UNIT };

export interface Riddle {
  task: Task;
  /**
   * The user's progress, and the times that it applies to. It outlasts edits, so correcting a typo restores
   * it.
   */
  bookmark: { times: string[]; progress: Progress };
}

/** What Back and Next stop at: a line of the plan, or one step of a repeat. */
export interface PlanStep extends Omit<Progress, "plan"> {
  shown: Line;
  /** How many rounds of the repeat come before this step, or null outside a repeat. */
  roundsDone: number | null;
}

const BEGINNING: Progress = { plan: null, line: 0, within: 0 };

export function isFilledIn({ times }: Task): boolean {
  return times.every((text) => text.trim() !== "");
}

export function newRiddle(task: Task, progress: Progress = BEGINNING): Riddle {
  return { task, bookmark: { times: task.times, progress } };
}

export function progressOf({ task, bookmark }: Riddle): Progress {
  return isSame(task.times, bookmark.times) ? bookmark.progress : BEGINNING;
}

export function withTimes(
  history: History<Riddle>,
  change: (times: string[]) => string[],
  field: string | null = null,
): History<Riddle> {
  const { work } = history;
  // The target is typed last. After that, or once the plan is begun, an edit begins another riddle.
  const isTargetNew = work.task.times.at(-1) !== history.past.at(-1)?.work.task.times.at(-1);
  const recorded = isTargetNew || progressOf(work).line > 0 ? withReplacement : withChange;
  return recorded(history, { ...work, task: { ...work.task, times: change(work.task.times) } }, field);
}

export function withUnit(history: History<Riddle>, unit: Unit): History<Riddle> {
  return withChange(history, { ...history.work, task: { ...history.work.task, unit } });
}

/** Goes to the beginning of another plan, or of the default one. */
export function withPlan(history: History<Riddle>, plan: number | null): History<Riddle> {
  return withChange(history, newRiddle(history.work.task, { ...BEGINNING, plan }));
}

export function atPlanStep(
  history: History<Riddle>,
  { line, within }: Omit<Progress, "plan">,
): History<Riddle> {
  return withUnrecordedChange(
    history,
    newRiddle(history.work.task, { ...progressOf(history.work), line, within }),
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

/**
 * The index of the step that the user is at, which is `planSteps.length` once the plan is finished. It is null
 * if a link names a step that the plan does not have.
 */
export function planStepIndex(planSteps: PlanStep[], { line, within }: Progress): number | null {
  const end = { line: (planSteps.at(-1)?.line ?? -1) + 1, within: 0 };
  const index = [...planSteps, end].findIndex((stop) => stop.line === line && stop.within === within);
  return index < 0 ? null : index;
}
