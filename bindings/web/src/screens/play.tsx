// The Play screen: deals a puzzle of a chosen length, which the user plays or sees the answer to.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { replyOf, useLatest, useQuery } from "../engine/hooks";
import type { Lengths } from "../engine/protocol";
import { type App, onBoard, playSessionOf, rulesInSolve, withPlaySession } from "../state/app";
import { newRound, type PlaySession, withDealtStart, withNewRound, withRound } from "../state/play-session";
import { isSamePuzzle, sourceOf } from "../state/rules";
import { update } from "../store";
import { Field, NoReply } from "../view/controls";
import { counted } from "../view/words";
import { Follow } from "./follow";
import { type ChangeRules, Picker, Unopened } from "./picker";
import { Playing } from "./playing";

const MAX_LISTED_LENGTHS = 1000;

/**
 * The length for the Difficulty menu. The round's true length comes first, since a link may give a start of
 * any length. Until that is known, it is the chosen length, capped at the longest that exists.
 */
function shownLength(chosen: number, lengths: Lengths | null, best: number | null): number {
  if (best !== null && best >= 1 && best <= MAX_LISTED_LENGTHS) return best;
  return lengths?.isExact ? Math.min(chosen, lengths.longest) : chosen;
}

function Difficulty({ length, lengths }: { length: number; lengths: Lengths | null }): JSX.Element {
  const longest = Math.min(Math.max(lengths?.longest ?? 0, length), MAX_LISTED_LENGTHS);
  const deal = (chosen: number): void =>
    update((now) => withPlaySession(now, now.chosen, (session) => withNewRound(session, chosen)));
  return (
    <div class="fields">
      <Field label="Difficulty" isWide>
        <select id="difficulty" value={length} onChange={(event) => deal(Number(event.currentTarget.value))}>
          {Array.from({ length: longest }, (_, below) => (
            <option value={below + 1}>{counted(below + 1, "move")}</option>
          ))}
          {lengths?.isExact === false && <option value={longest + 1}>Look for a longer one</option>}
        </select>
      </Field>
      <button id="deal" onClick={() => deal(length)}>
        New puzzle
      </button>
    </div>
  );
}

export function PlayScreen({ app }: { app: App }): JSX.Element {
  const session = playSessionOf(app, app.chosen);
  const round = session.history.work;
  const { rules, length, start } = round;
  const source = sourceOf(rules);
  const change = (changed: (session: PlaySession) => PlaySession): void =>
    update((now) => withPlaySession(now, app.chosen, changed));

  const opening = useQuery("open", { source });
  const puzzle = replyOf(opening);
  const puzzleToDraw = useLatest(opening, app.chosen);
  const lengths = replyOf(useQuery("lengths", puzzle && { source }));
  const seed = useMemo(() => Math.floor(Math.random() * 2 ** 32), [round]);
  const dealing = useQuery("deal", puzzle && start === null ? { source, length, seed } : null);
  const deal = replyOf(dealing);
  useLayoutEffect(() => {
    if (deal !== null) change((now) => withDealtStart(now, round, deal));
  });

  const unplayed = replyOf(useQuery("play", puzzle && start !== null ? { source, start, moves: [] } : null));
  const solving = useQuery("solve", unplayed && { source, state: unplayed.start });
  const solved = replyOf(solving);
  if (
    session.answer !== null &&
    puzzle !== null &&
    unplayed !== null &&
    solved !== null &&
    solved.steps.length > 0
  ) {
    return (
      <Follow
        app={app}
        puzzle={puzzle}
        start={unplayed.start}
        solved={solved}
        bookmark={session.answer}
        onMove={(moved) => change((now) => ({ ...now, answer: now.answer && moved(now.answer) }))}
      >
        <button id="play-on" onClick={() => update(onBoard)}>
          Play on
        </button>
      </Follow>
    );
  }

  const inSolve = rulesInSolve(app, app.chosen);
  const changeRules: ChangeRules = (changed) =>
    change((now) => withRound(now, newRound(changed(now.history.work.rules), length)));
  return (
    <>
      <div class="head">
        <Picker app={app} rules={rules} puzzle={puzzleToDraw} onChange={changeRules} />
        <Difficulty length={shownLength(length, lengths, solved?.length ?? null)} lengths={lengths} />
        {/* Play has no form for a game's rules, or for the user's own. */}
        {rules.kind !== "builtIn" && !isSamePuzzle(rules, inSolve) && (
          <button id="take-rules" onClick={() => changeRules(() => inSolve)}>
            Take the rules from Solve
          </button>
        )}
      </div>
      {puzzle === null ? (
        <Unopened opening={opening} rules={rules} onChange={changeRules} />
      ) : start === null ? (
        <section class="stage" role="status">
          <NoReply query={dealing} waiting="Finding a puzzle…" refused="No such puzzle" />
        </section>
      ) : (
        <Playing
          key={app.chosen}
          app={app}
          puzzle={puzzle}
          session={session}
          start={start}
          solving={solving}
          change={change}
        />
      )}
    </>
  );
}
