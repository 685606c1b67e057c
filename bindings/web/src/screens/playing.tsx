// The part of Play that shows a dealt round: its board, moves, hints and grade.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { replyOf, useLatest, useQuery } from "../engine/hooks";
import type { Play, Played, PuzzleView, Step } from "../engine/protocol";
import type { App } from "../state/app";
import type { HistoryAction } from "../state/history";
import { type PlaySession, withMove, withMoves, withPlayed, withRoundHistory } from "../state/play-session";
import { sourceOf } from "../state/rules";
import type { State } from "../state/setup";
import { Board, stepMarks, Thumbnail } from "../view/board";
import { CopyLink, Dock, NoReply, Toggle } from "../view/controls";
import { PreviousPuzzle, UndoAndRedo } from "../view/history";
import { PlayableClock } from "../view/rubiks-clock";
import { counted, notation, sentence } from "../view/words";
import { RulesInWords } from "./picker";

const stateAfter = ({ start, steps }: Played): State => steps.at(-1)?.after ?? start;

function Verdict({ played: { best, steps, solvedIn } }: { played: Played }): JSX.Element {
  const shortest = counted(best ?? 0, "move");
  const made = counted(solvedIn ?? steps.length, "move");
  if (solvedIn === null) {
    const lastTurn = steps.at(-1)?.turn;
    return (
      <>
        <h2>{best === null ? "This one is impossible" : `Solve it in ${shortest}`}</h2>
        <p class="quiet">
          {made} so far.{lastTurn && ` The last is ${lastTurn.word}.`}
        </p>
      </>
    );
  }
  const isOptimal = solvedIn === best;
  return (
    <>
      <h2 class={isOptimal ? "good" : ""}>{isOptimal ? "Solved, and optimal" : "Solved, but not optimal"}</h2>
      <p class="quiet">
        {isOptimal
          ? `${made}. No answer is shorter.`
          : `You took ${made}, and it can be done in ${shortest}.`}
      </p>
    </>
  );
}

interface MovesProps {
  puzzle: PuzzleView;
  onMove: (move: Play) => void;
}

function MoveButtons({ puzzle, onMove }: MovesProps): JSX.Element {
  const buttons = puzzle.moves.map(({ label, dials }, index) =>
    puzzle.look === "lock" ? (
      <div class="both-ways">
        {[1, -1].map((times) => (
          <button
            id={`move-${index}${times < 0 ? "-back" : ""}`}
            aria-label={`Plate ${index + 1} ${times < 0 ? "right" : "left"}`}
            onClick={() => onMove({ index, times })}
          >
            {times < 0 ? `${index + 1} →` : `← ${index + 1}`}
          </button>
        ))}
      </div>
    ) : (
      <button id={`move-${index}`} onClick={() => onMove({ index, times: 1 })}>
        <Thumbnail puzzle={puzzle} dials={dials} />
        {label}
      </button>
    ),
  );
  return <div class="moves">{buttons}</div>;
}

/**
 * The board with the controls that make moves: its own cells, a button for each move, or the Clock's pins and
 * wheels.
 */
function Controls({ puzzle, state, hint, onMove }: MovesProps & { state: State; hint?: Step }): JSX.Element {
  const [isBackwards, setBackwards] = useState(false);
  if (puzzle.look === "rubiksClock") return <PlayableClock puzzle={puzzle} state={state} onMove={onMove} />;
  const make = ({ index, times }: Play): void =>
    onMove({ index, times: puzzle.reversible ? times * (isBackwards ? -1 : 1) : 1 });
  return (
    <>
      <Board
        puzzle={puzzle}
        state={state}
        marks={stepMarks(puzzle, hint ? [hint] : [])}
        step={hint}
        onTap={puzzle.presses ? (index, times) => make({ index, times }) : null}
      />
      {!puzzle.presses && <MoveButtons puzzle={puzzle} onMove={make} />}
      {puzzle.reversible && puzzle.look !== "lock" && (
        <Toggle id="backwards" label="Play backwards" isOn={isBackwards} onToggle={setBackwards} />
      )}
    </>
  );
}

interface Props {
  app: App;
  puzzle: PuzzleView;
  session: PlaySession;
  start: string;
  change: (change: (session: PlaySession) => PlaySession) => void;
}

export function Playing({ app, puzzle, session, start, change }: Props): JSX.Element {
  const round = session.history.work;
  const source = sourceOf(round.rules);
  const playing = useQuery("play", { source, start, moves: round.moves });
  const current = replyOf(playing);
  const played = useLatest(playing, JSON.stringify([source, start]));
  useLayoutEffect(() => {
    if (current !== null && current.steps.length < round.moves.length)
      change((now) => withPlayed(now, round, current));
  });
  const hinting = useQuery(
    "solve",
    session.wantsHint && current ? { source, state: stateAfter(current) } : null,
  );
  const hinted = replyOf(hinting);

  const isOver = played !== null && played.solvedIn !== null;
  const hasNoAnswer = !played?.best;
  const make = (move: Play): void => {
    if (!isOver || current === null) change((now) => withMove(now, puzzle, move));
  };
  const changeHistory = (action: HistoryAction): void => change((now) => withRoundHistory(now, action));
  const buttons = (
    <>
      <UndoAndRedo history={session.history} onAction={changeHistory} />
      <button id="hint" aria-disabled={isOver} onClick={() => change((now) => ({ ...now, wantsHint: true }))}>
        Hint
      </button>
    </>
  );
  return (
    <>
      <section aria-label="Puzzle" class="playing">
        {played && (
          <Controls puzzle={puzzle} state={stateAfter(played)} hint={hinted?.steps[0]} onMove={make} />
        )}
      </section>
      <div>
        <Dock buttons={buttons}>
          {played ? (
            <Verdict played={played} />
          ) : (
            <NoReply query={playing} waiting="Solving…" refused="This game does not open" />
          )}
          {session.blocked && <p class="bad">{sentence(session.blocked)}</p>}
          {session.wantsHint && <NoReply query={hinting} waiting="Solving…" refused="No hint" />}
          {hinted?.hint && <p class="instruction">Hint: {hinted.hint}.</p>}
          {hinted?.length === null && <p class="bad">It cannot be solved from here.</p>}
        </Dock>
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
            aria-disabled={hasNoAnswer}
            onClick={() => change((now) => ({ ...now, answerStep: hasNoAnswer ? null : 0 }))}
          >
            Show the answer
          </button>
          <CopyLink app={app} />
          <PreviousPuzzle history={session.history} onAction={changeHistory} />
        </div>
        <p>
          <code id="played">{notation(played?.steps ?? []).join(" ")}</code>
        </p>
        <RulesInWords puzzle={puzzle} />
      </div>
    </>
  );
}
