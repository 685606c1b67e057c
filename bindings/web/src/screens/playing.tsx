// The part of Play that shows a dealt round: its goal, board, hints and grade.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Query, replyOf, useLatest, useQuery } from "../engine/hooks";
import type { Hint, Play, Played, PuzzleView, Solved } from "../engine/protocol";
import type { App } from "../state/app";
import { FIRST_STEP } from "../state/bookmark";
import { isGame } from "../state/games";
import type { HistoryAction } from "../state/history";
import {
  type PlaySession,
  withGrip,
  withMove,
  withMoves,
  withPlayed,
  withRoundHistory,
} from "../state/play-session";
import { sourceOf } from "../state/rules";
import { BoardNote } from "../view/board";
import { CopyLink, Dock, NoReply } from "../view/controls";
import { Goal } from "../view/goal";
import { UndoAndRedo } from "../view/history";
import { useReveal } from "../view/steps";
import { counted, notation, sentence } from "../view/words";
import { RulesInWords } from "./picker";
import { PlayControls } from "./play-controls";

/** The heading and the line under it, for a game so far and the best answer from its start. */
function verdictOn({ steps, isSolved }: Played, { length, lowerBound }: Solved): [string, string] {
  const cost = steps.reduce((sum, step) => sum + step.cost, 0);
  const made = counted(cost, "move");
  const best = counted(length ?? 0, "move");
  if (!isSolved) {
    const lastTurn = steps.at(-1)?.turn;
    const soFar = `${made} so far.${lastTurn ? ` Your last move was ${lastTurn.word}.` : ""}`;
    if (length === null) return ["This one is impossible", soFar];
    return [`Solve it in ${best}${lowerBound === null ? "" : ", the best found"}`, soFar];
  }
  if (cost > (length ?? 0))
    return ["Solved, but not optimal", `You took ${made}, and it can be done in ${best}.`];
  if (lowerBound === null) return ["Solved, and optimal", `${made}. No answer is shorter.`];
  return ["Solved", `${made}. No shorter answer was found, but there may be one.`];
}

function Verdict({ played, solved }: { played: Played; solved: Solved }): JSX.Element {
  const [heading, details] = verdictOn(played, solved);
  return (
    <div class="verdict">
      <h2 class={played.isSolved ? "good" : ""}>{heading}</h2>
      <p class="quiet">{details}</p>
    </div>
  );
}

interface Props {
  app: App;
  puzzle: PuzzleView;
  session: PlaySession;
  start: string;
  /** The query for the best answer from `start`. */
  solving: Query<Solved>;
  change: (change: (session: PlaySession) => PlaySession) => void;
}

export function Playing({ app, puzzle, session, start, solving, change }: Props): JSX.Element {
  const round = session.history.work;
  const game = { source: sourceOf(round.rules), start, moves: round.moves };
  const subject = JSON.stringify([game.source, start]);
  const playing = useQuery("play", game);
  const current = replyOf(playing);
  const played = useLatest(playing, subject);
  useLayoutEffect(() => {
    if (current !== null && current.steps.length < round.moves.length)
      change((now) => withPlayed(now, round, current));
  });
  const solved = replyOf(solving);
  const isOver = played?.isSolved ?? false;

  const wantsHint = session.hint !== null && !isOver;
  const hinting = useQuery("hint", wantsHint ? game : null);
  const wanted = (reply: Hint | null): Hint | null =>
    session.hint === "next" || (session.hint === "rest" && reply?.isInHand) ? reply : null;
  const latestHint = useLatest(hinting, `${subject} ${String(wantsHint)}`);
  const hint = wanted(replyOf(hinting));
  useReveal(hint && hint.step.sentence);

  const make = (move: Play): void => {
    // A quick second tap comes before the new hint does, and still goes on with the old one.
    const hinted = wanted(latestHint)?.step.index;
    if (!isOver || current === null) change((now) => withMove(now, puzzle, move, hinted));
  };
  const changeHistory = (action: HistoryAction): void => change((now) => withRoundHistory(now, action));
  const hasAnswer = Boolean(solved?.length);
  const isHintAsked = session.hint === "next" && !isOver;
  const buttons = (
    <>
      <UndoAndRedo history={session.history} onAction={changeHistory} />
      <button id="hint" aria-disabled={isOver} onClick={() => change((now) => ({ ...now, hint: "next" }))}>
        Hint
      </button>
    </>
  );
  return (
    <>
      <section aria-label="Puzzle" class="stage">
        <p class="quiet advice">
          <Goal puzzle={puzzle} />
        </p>
        {played && (
          <PlayControls
            puzzle={puzzle}
            state={played.steps.at(-1)?.after ?? played.start}
            hint={hint?.step}
            grip={round.grip}
            onGrip={(gripped) => change((now) => withGrip(now, gripped))}
            onMove={make}
          />
        )}
      </section>
      <div class="rest">
        <Dock buttons={buttons}>
          {played && solved ? (
            <Verdict played={played} solved={solved} />
          ) : (
            <NoReply
              query={played ? solving : playing}
              waiting="Solving…"
              refused="This game does not open"
            />
          )}
          {session.blocked && <p class="bad">{sentence(session.blocked)}</p>}
          {isHintAsked && solved && <NoReply query={hinting} waiting="Solving…" refused="No hint" />}
          {hint && (
            <p id="now" class="instruction">
              {hint.isInHand ? "Keep going" : "Hint"}: {hint.step.sentence}.
            </p>
          )}
          {isHintAsked && hinting.status === "done" && !hint && (
            <p class="bad">It cannot be solved from here.</p>
          )}
        </Dock>
        <BoardNote puzzle={puzzle} isPlayable />
        <div class="row">
          <button
            id="restart"
            aria-disabled={round.moves.length === 0}
            onClick={() => change((now) => withMoves(now, []))}
          >
            Start again
          </button>
          <button
            id="answer"
            aria-disabled={!hasAnswer}
            onClick={() => change((now) => ({ ...now, answer: hasAnswer ? FIRST_STEP : null }))}
          >
            Show the answer{round.moves.length > 0 && " from the start"}
          </button>
          <CopyLink app={app} />
        </div>
        <p hidden={isGame(puzzle.look)}>
          <code id="played">{notation(played?.steps ?? []).join(" ")}</code>
        </p>
        <RulesInWords puzzle={puzzle} />
      </div>
    </>
  );
}
