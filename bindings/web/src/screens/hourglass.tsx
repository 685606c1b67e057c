// The Hourglass screen: the fields for the minutes, the task in words, and the choice of plan.

import type { JSX } from "preact";
import { type Query, replyOf, useQuery } from "../engine/hooks";
import type { Way } from "../engine/protocol";
import { type App, riddleHistoryOf, withRiddleHistory } from "../state/app";
import { type History, withFieldClosed } from "../state/history";
import { planStepIndex, planStepsOf, progressOf, type Riddle, withMinutes, withPlan } from "../state/riddle";
import { update } from "../store";
import { CopyLink, Field, NoReply } from "../view/controls";
import { PreviousPuzzle, UndoAndRedo } from "../view/history";
import { letter, sentence } from "../view/words";
import { Sand, Steps } from "./plan";

const MAX_GLASSES = 12;

const change = (changed: (riddleHistory: History<Riddle>) => History<Riddle>): void =>
  update((app) => withRiddleHistory(app, changed));

const changeMinutes = (changed: (minutes: string[]) => string[], field?: string): void =>
  change((now) => withMinutes(now, changed, field));

function Minutes({ minutes }: { minutes: string[] }): JSX.Element {
  const field = (text: string, at: number): JSX.Element => (
    <Field label={at === minutes.length - 1 ? "Target" : `Glass ${letter(at)}`}>
      <input
        id={`minutes-${at}`}
        value={text}
        inputMode="numeric"
        autocomplete="off"
        onInput={({ currentTarget }) =>
          changeMinutes((now) => now.with(at, currentTarget.value), currentTarget.id)
        }
        onChange={() => change(withFieldClosed)}
      />
    </Field>
  );
  return <div class="fields">{minutes.map(field)}</div>;
}

function Glasses({ count }: { count: number }): JSX.Element {
  return (
    <>
      {count < MAX_GLASSES && (
        <button id="more" onClick={() => changeMinutes((now) => now.toSpliced(-1, 0, ""))}>
          + Glass
        </button>
      )}
      {count > 2 && (
        <button
          id="fewer"
          aria-label="Remove a glass"
          onClick={() => changeMinutes((now) => now.toSpliced(-2, 1))}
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
    return <p class="quiet">The search for other plans has reached its limit, so there may be more.</p>;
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
    <Field label="Fewer steps take more setup before the timer starts">
      <select
        id="plans"
        value={chosen}
        onChange={({ currentTarget }) => change((now) => withPlan(now, Number(currentTarget.value)))}
      >
        {front.reply.map(({ cost }, plan) => (
          <option value={plan}>{cost}</option>
        ))}
      </select>
    </Field>
  );
}

export function HourglassScreen({ app }: { app: App }): JSX.Element {
  const riddleHistory = riddleHistoryOf(app);
  const { minutes } = riddleHistory.work;
  const progress = progressOf(riddleHistory.work);
  const isFilledIn = minutes.every((text) => text.trim() !== "");
  const measuring = useQuery("measure", isFilledIn ? { minutes } : null);
  const measured = replyOf(measuring);
  const front = useQuery("front", measured?.best ? { minutes } : null);
  const awaitsPlan = progress.plan !== null && Boolean(measured?.best) && front.status === "waiting";
  const way = awaitsPlan ? null : (replyOf(front)?.[progress.plan ?? -1] ?? measured?.best);
  const planSteps = way ? planStepsOf(way) : [];
  const following = measured && way && { measured, way, planSteps, at: planStepIndex(planSteps, progress) };
  return (
    <>
      <section aria-label="Riddle">
        <Minutes minutes={minutes} />
        <div class="row">
          <UndoAndRedo history={riddleHistory} onAction={change} />
          <Glasses count={minutes.length - 1} />
        </div>
        <div role="status">
          {measured && <p id="task">{sentence(measured.task)}</p>}
          {isFilledIn ? (
            <NoReply query={awaitsPlan ? front : measuring} waiting="Solving…" refused="No answer" />
          ) : (
            <p>Type the minutes of each glass, and the target.</p>
          )}
          {measured?.best === null && [
            <h2 class="bad">Impossible</h2>,
            <p>{sentence(measured.reason ?? "")}</p>,
          ]}
          {way && <h2>{way.cost}</h2>}
        </div>
        {following && [<Sand {...following} />, <PlanChoice front={front} way={following.way} />]}
        <div class="row">
          <CopyLink app={app} />
          <PreviousPuzzle history={riddleHistory} onAction={change} />
        </div>
      </section>
      {following && <Steps {...following} />}
    </>
  );
}
