// Hourglass riddles: the instructions, the sand at each step, and the choice of plan.

import type { JSX } from "preact";
import { type Answer, replyOf, useAnswer } from "../engine/hooks";
import type { Measured, Way } from "../engine/protocol";
import { type App, type Riddle, stepped, withMinutes } from "../state/app";
import { update, useAddress } from "../store";
import { BackAndNext, Dock, Field, NoReply } from "../view/controls";
import { Glass } from "../view/glass";
import { letter, sentence } from "../view/words";

const MOST_GLASSES = 12;

const changeRiddle = (change: (riddle: Riddle) => Partial<Riddle>): void =>
  update((app) => ({ ...app, riddle: { ...app.riddle, ...change(app.riddle) } }));

function Minutes({ minutes }: { minutes: string[] }): JSX.Element {
  const change = (changed: (minutes: string[]) => string[]): void =>
    update((app) => withMinutes(app, changed));
  const field = (text: string, at: number): JSX.Element => (
    <Field label={at === minutes.length - 1 ? "Target" : `Glass ${letter(at)}`}>
      <input
        id={`minutes-${at}`}
        value={text}
        inputMode="numeric"
        autocomplete="off"
        onInput={({ currentTarget }) => change((now) => now.with(at, currentTarget.value))}
      />
    </Field>
  );
  return (
    <div class="fields">
      {minutes.map(field)}
      {minutes.length > 3 && (
        <button id="fewer" aria-label="Remove a glass" onClick={() => change((now) => now.toSpliced(-2, 1))}>
          −
        </button>
      )}
      {minutes.length <= MOST_GLASSES && (
        <button id="more" onClick={() => change((now) => now.toSpliced(-1, 0, ""))}>
          + Glass
        </button>
      )}
    </div>
  );
}

function Choice({ front, way }: { front: Answer<Way[]>; way: Way }): JSX.Element {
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
        onChange={({ currentTarget }) => changeRiddle(() => ({ plan: Number(currentTarget.value), step: 0 }))}
      >
        {front.reply.map(({ cost }, plan) => (
          <option value={plan}>{cost}</option>
        ))}
      </select>
    </Field>
  );
}

function Sand({ measured, way, at }: { measured: Measured; way: Way; at: number }): JSX.Element {
  const line = way.lines[at] ?? way.lines.at(-1);
  return (
    <div class="glasses">
      {measured.glasses.map((minutes, glass) => (
        <Glass
          glass={glass}
          minutes={minutes}
          top={line?.sand[glass] ?? "0"}
          isFlipped={way.lines[at]?.flipped.includes(glass) ?? false}
        />
      ))}
      <div class="timer">
        <b>{line?.timer ?? "–"}</b>
        <span class="quiet">timer</span>
      </div>
    </div>
  );
}

function Steps({ measured, way, at }: { measured: Measured; way: Way; at: number }): JSX.Element {
  const { lines } = way;
  const line = lines[at];
  const go = (by: number): void => changeRiddle(({ step }) => ({ step: stepped(step, by, lines.length) }));
  return (
    <div>
      <Dock buttons={<BackAndNext at={at} last={lines.length} onStep={go} />}>
        <p class="quiet">
          {line === undefined
            ? "Done"
            : at === 0
              ? "To begin, with all the sand at the bottom"
              : `Step ${line.number}`}
        </p>
        <p id="now" class="instruction">
          {line === undefined
            ? `Stop the timer: you have measured ${measured.target} min.`
            : sentence(line.action)}
        </p>
      </Dock>
      <ol id="lines" class="steps">
        {lines.map(({ number, action, timer }, step) => (
          <li>
            <button
              aria-current={step === at && "step"}
              class={step < at ? "done" : ""}
              onClick={() => changeRiddle(() => ({ step }))}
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

export function HourglassScreen({ app }: { app: App }): JSX.Element {
  const { minutes, plan, step } = app.riddle;
  useAddress(app, null);
  const isFilledIn = minutes.every((text) => text.trim() !== "");
  const measuring = useAnswer("measure", isFilledIn ? { minutes } : null);
  const measured = replyOf(measuring);
  const front = useAnswer("front", measured?.best ? { minutes } : null);
  const awaitsPlan = plan !== null && Boolean(measured?.best) && front.status === "waiting";
  const way = awaitsPlan ? null : (replyOf(front)?.[plan ?? -1] ?? measured?.best);
  const at = Math.min(step, way?.lines.length ?? 0);
  return (
    <>
      <section aria-label="Riddle">
        <Minutes minutes={minutes} />
        <div role="status">
          {isFilledIn ? (
            <NoReply answer={awaitsPlan ? front : measuring} waiting="Solving…" refused="No answer" />
          ) : (
            <p>Type the minutes of each glass, and the target.</p>
          )}
          {measured?.best === null && [
            <h2 class="bad">Impossible</h2>,
            <p>{sentence(measured.reason ?? "")}</p>,
          ]}
          {way && <h2>{way.cost}</h2>}
        </div>
        {measured &&
          way && [<Sand measured={measured} way={way} at={at} />, <Choice front={front} way={way} />]}
      </section>
      {measured && way && <Steps measured={measured} way={way} at={at} />}
    </>
  );
}
