// The Hourglass screen: the fields for the times, the task in words, and the choice of plan.

import type { JSX } from "preact";
import { type Query, replyOf, useQuery } from "../engine/hooks";
import type { Measured, Way } from "../engine/protocol";
import { type App, riddleHistoryOf, withRiddleHistory } from "../state/app";
import { type History, withFieldClosed } from "../state/history";
import * as riddles from "../state/riddle";
import type { Progress, Riddle, Task } from "../state/riddle";
import { update } from "../store";
import { CopyLink, Field, NoReply } from "../view/controls";
import { UndoAndRedo } from "../view/history";
import { NoSuchStep } from "../view/steps";
import { counted, letter, sentence } from "../view/words";
import { type Following, Sand, Steps } from "./plan";

const MAX_GLASSES = 12;

const change = (changed: (riddleHistory: History<Riddle>) => History<Riddle>): void =>
  update((app) => withRiddleHistory(app, changed));

const changeTimes = (changed: (times: string[]) => string[], field?: string): void =>
  change((now) => riddles.withTimes(now, changed, field));

function TaskFields({ task: { times, unit } }: { task: Task }): JSX.Element {
  const field = (text: string, at: number): JSX.Element => (
    <Field label={at === times.length - 1 ? "Target" : `Glass ${letter(at)}`}>
      <input
        id={`minutes-${at}`}
        value={text}
        inputMode="numeric"
        autocomplete="off"
        onInput={({ currentTarget }) =>
          changeTimes((now) => now.with(at, currentTarget.value), currentTarget.id)
        }
        onChange={() => change(withFieldClosed)}
      />
    </Field>
  );
  const choose = (chosen: string): void => {
    if (riddles.isUnit(chosen)) change((now) => riddles.withUnit(now, chosen));
  };
  return (
    <div class="fields">
      {times.map(field)}
      <Field key="unit" label="Unit" isSnug>
        <select id="unit" value={unit} onChange={(event) => choose(event.currentTarget.value)}>
          {Object.keys(riddles.UNITS).map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      </Field>
    </div>
  );
}

function Glasses({ count }: { count: number }): JSX.Element {
  return (
    <>
      {count < MAX_GLASSES && (
        <button id="more" onClick={() => changeTimes((now) => now.toSpliced(-1, 0, ""))}>
          + Glass
        </button>
      )}
      {count > 2 && (
        <button
          id="fewer"
          aria-label="Remove a glass"
          onClick={() => changeTimes((now) => now.toSpliced(-2, 1))}
        >
          −
        </button>
      )}
    </>
  );
}

function PlanChoice({ front, way }: { front: Query<Way[]>; way: Way }): JSX.Element {
  if (front.status === "waiting") return <p class="quiet">Looking for other plans…</p>;
  if (front.status === "refused")
    return (
      <p class="quiet">The search for other plans has reached its limit, so one may have fewer steps.</p>
    );
  if (front.status !== "done") {
    return (
      <p class="quiet">
        The search for other plans has stopped
        {front.status === "outOfMemory" && " short of 256 MB of memory, past which a phone may close the tab"}
        .{" "}
        <button id="retry" onClick={front.retry}>
          Go on anyway
        </button>
      </p>
    );
  }
  if (front.reply.length === 1) return <p class="quiet">No plan has fewer steps or less setup.</p>;
  const chosen = front.reply.findIndex(({ cost }) => cost === way.cost);
  return (
    <Field label="Choose a plan. Setup is the time before the timer starts">
      <select
        id="plans"
        value={chosen}
        onChange={({ currentTarget }) => change((now) => riddles.withPlan(now, Number(currentTarget.value)))}
      >
        {front.reply.map(({ cost }, plan) => (
          <option value={plan}>{cost}</option>
        ))}
      </select>
    </Field>
  );
}

/** The plan and the step that `progress` names, or why a link's are not there. Null until the engine has replied. */
function followingOf(measured: Measured, front: Query<Way[]>, progress: Progress): Following | string | null {
  const ways = replyOf(front);
  if (measured.best === null || (progress.plan !== null && ways === null)) return null;
  const way = progress.plan === null ? measured.best : ways?.[progress.plan];
  if (way === undefined)
    return `This riddle has ${counted(ways?.length ?? 0, "plan")}, and the link names one that is not among them.`;
  const planSteps = riddles.planStepsOf(way);
  const at = riddles.planStepIndex(planSteps, progress);
  return at === null
    ? "The link names a step that its plan does not have."
    : { measured, way, planSteps, at };
}

function Outcome({ measured, way }: { measured: Measured; way: Way | undefined }): JSX.Element | null {
  if (measured.best === null) {
    return (
      <>
        <h2 class="bad">Impossible</h2>
        <p>{sentence(measured.reason ?? "")}</p>
      </>
    );
  }
  if (way === undefined) return null;
  return (
    <div class="verdict">
      <h2>{way.cost}</h2>
      {way.cost === measured.best.cost && <p class="quiet">Least setup is preferred, then fewest steps.</p>}
    </div>
  );
}

export function HourglassScreen({ app }: { app: App }): JSX.Element {
  const riddleHistory = riddleHistoryOf(app);
  const { task } = riddleHistory.work;
  const isFilledIn = riddles.isFilledIn(task);
  const measuring = useQuery("measure", isFilledIn ? task : null);
  const measured = replyOf(measuring);
  const front = useQuery("front", measured?.best ? task : null);
  const found = measured && followingOf(measured, front, riddles.progressOf(riddleHistory.work));
  const following = typeof found === "string" ? null : found;
  const awaitsPlan = Boolean(measured?.best) && found === null;
  const takeDefaultPlan = (): void => change((now) => riddles.withPlan(now, null));
  return (
    <>
      <div class="head">
        <TaskFields task={task} />
        <div class="row tools">
          <UndoAndRedo history={riddleHistory} onAction={change} />
          <Glasses count={task.times.length - 1} />
        </div>
        <p id="task">{measured && sentence(measured.task)}</p>
      </div>
      {typeof found === "string" ? (
        <NoSuchStep words={found} onRestart={takeDefaultPlan} />
      ) : (
        <section aria-label="Riddle" class="stage">
          <div role="status">
            {isFilledIn ? (
              <NoReply
                query={awaitsPlan ? front : measuring}
                waiting="Solving…"
                refused={awaitsPlan ? "The link's plan cannot be found" : "No answer"}
              />
            ) : (
              <p>Type the time of each glass, and the target.</p>
            )}
            {measured && <Outcome measured={measured} way={following?.way} />}
          </div>
          {awaitsPlan && front.status !== "waiting" && (
            <button id="from-beginning" onClick={takeDefaultPlan}>
              Take the plan of least setup
            </button>
          )}
          {following && <Sand {...following} unit={task.unit} />}
        </section>
      )}
      <div class="rest">
        {following && (
          <Steps {...following}>
            <PlanChoice front={front} way={following.way} />
          </Steps>
        )}
        <div class="row">
          <CopyLink app={app} />
        </div>
      </div>
    </>
  );
}
