// The part of Solve in which the user sets the board up, with a summary of its answer.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Query, replyOf } from "../engine/hooks";
import type { PuzzleView, Solved } from "../engine/protocol";
import type { App } from "../state/app";
import type { HistoryAction } from "../state/history";
import { type Setup, stateOf, withDial, withDialTurned } from "../state/setup";
import {
  withAnswerShown,
  withChangedRules,
  withChangedSetup,
  withCleared,
  withGameCleared,
  withHistory,
} from "../state/workspace";
import { Board, BoardNote, hasLitCubes, isDrawnAsLock, proofMarks } from "../view/board";
import { CopyLink, Dock, NoReply, Toggle } from "../view/controls";
import { Goal } from "../view/goal";
import { UndoAndRedo } from "../view/history";
import { Holes } from "../view/lock";
import { answerTitle, sentence, unprovedWords } from "../view/words";
import { Open, Save } from "./files";
import { GameForm } from "./game-form";
import { EditRules, RulesInWords } from "./picker";
import { StateInput } from "./state-input";
import type { OpenWorkspace } from "./use-workspace";

function adviceFor(puzzle: PuzzleView): string {
  if (isDrawnAsLock(puzzle)) return "Tap the hole that each plate's pin is in, counting from the left.";
  if (hasLitCubes(puzzle)) return "Tap each cube until it has as many lights on as yours.";
  if (puzzle.look === "cubes") return "Tap each cube until it faces as yours does.";
  if (puzzle.look === "compass") return "Tap each ring until it points as yours does.";
  return "Tap the cells until they match your puzzle.";
}

function AnswerSummary({ solved, isHintOnly }: { solved: Solved; isHintOnly: boolean }): JSX.Element {
  if (solved.length === null) return <h2 class="bad">Impossible</h2>;
  if (solved.length === 0) return <h2>Already solved</h2>;
  if (isHintOnly) return <h2>It can be solved</h2>;
  return (
    <>
      <h2>{answerTitle(solved)}</h2>
      {solved.lowerBound !== null && <p class="quiet">{unprovedWords(solved.lowerBound)}</p>}
    </>
  );
}

interface Props {
  app: App;
  open: OpenWorkspace;
  puzzle: PuzzleView;
  solving: Query<Solved>;
}

/** The buttons that lead to the answer. They start from the board on the screen, unless they name another step. */
function AnswerButtons({ open: { setup, change }, solving }: Pick<Props, "open" | "solving">): JSX.Element {
  const steps = replyOf(solving)?.steps.length ?? 0;
  const hasNoSteps = setup.start.kind === "typed" || (solving.status !== "waiting" && steps === 0);
  const { step } = setup.bookmark;
  const isPartWay = step > 0 && step < steps;
  const follow = (isHintOnly: boolean): void => {
    if (!hasNoSteps) change((now) => withAnswerShown(now, isHintOnly));
  };
  return (
    <>
      <button id="hint" aria-disabled={hasNoSteps} onClick={() => follow(true)}>
        Hint
      </button>
      <button
        id="follow"
        class={isPartWay ? "" : "primary"}
        aria-disabled={hasNoSteps}
        onClick={() => follow(false)}
      >
        {isPartWay ? "From step 1" : "Show the steps →"}
      </button>
      {isPartWay && (
        <button id="go-on" class="primary" onClick={() => change((now) => ({ ...now, isFollowing: true }))}>
          From step {step + 1} →
        </button>
      )}
    </>
  );
}

/**
 * The answer's summary and buttons. A proof goes in the page instead, so the dock never grows enough to hide
 * the board.
 */
function SetUpDock({ open, solving }: Pick<Props, "open" | "solving">): JSX.Element {
  const solved = replyOf(solving);
  const isTyped = open.setup.start.kind === "typed";
  const buttons = solved?.proof ? (
    <button id="why" onClick={() => document.getElementById("proof")?.focus()}>
      Why? ↓
    </button>
  ) : (
    <AnswerButtons open={open} solving={solving} />
  );
  return (
    <Dock buttons={buttons}>
      <NoReply
        query={isTyped ? open.reading : solving}
        waiting="Solving…"
        refused={isTyped ? "The link's state does not open" : "No answer"}
      />
      {solved && <AnswerSummary solved={solved} isHintOnly={open.workspace.isHintOnly} />}
    </Dock>
  );
}

/** The board that is tapped until it matches the user's puzzle, and the buttons that go with it. */
function Position({ open: { workspace, setup, change }, puzzle, solving }: Omit<Props, "app">): JSX.Element {
  const [turnsBack, setTurnsBack] = useState(false);
  const changeSetup = (next: (setup: Setup) => Setup): void => change((now) => withChangedSetup(now, next));
  const changeHistory = (action: HistoryAction): void => change((now) => withHistory(now, action));
  const state = stateOf(setup, puzzle);
  const isLock = isDrawnAsLock(puzzle);
  return (
    <>
      <p class="quiet advice">
        {adviceFor(puzzle)} Goal: <Goal puzzle={puzzle} />
      </p>
      {isLock ? (
        <Holes
          puzzle={puzzle}
          state={state}
          onChoose={(plate, hole) => changeSetup((now) => withDial(now, puzzle, plate, hole))}
        />
      ) : (
        <Board
          puzzle={puzzle}
          state={state}
          marks={proofMarks(replyOf(solving)?.proof?.weights ?? [])}
          onTap={(dial, direction) =>
            changeSetup((now) => withDialTurned(now, puzzle, dial, turnsBack ? -direction : direction))
          }
        />
      )}
      <div class="row tools">
        <UndoAndRedo history={workspace.history} onAction={changeHistory} />
        <button id="clear" onClick={() => change((now) => withCleared(now, puzzle))}>
          Clear
        </button>
        {!isLock && puzzle.shown.length > 2 && (
          <Toggle id="turn-back" label="Turn backwards" isOn={turnsBack} onToggle={setTurnsBack} />
        )}
      </div>
    </>
  );
}

export function SetUp({ app, open, puzzle, solving }: Props): JSX.Element {
  const { rules } = open.setup;
  const proof = replyOf(solving)?.proof;
  return (
    <>
      <section aria-label="Puzzle" class={rules.kind === "game" ? "stage form" : "stage"}>
        {/* Finding a game's rules moves its parts, so the position must be copied last. */}
        {rules.kind === "game" && (
          <>
            <div class="title">
              <h3>1. Find the rules</h3>
              <button id="afresh" onClick={() => open.change((now) => withGameCleared(now, puzzle))}>
                Start afresh
              </button>
            </div>
            <GameForm
              game={rules.game}
              puzzle={puzzle}
              onChange={(next) => open.change((now) => withChangedRules(now, next))}
            />
            <h3>2. Last, copy how it stands now</h3>
          </>
        )}
        <Position open={open} puzzle={puzzle} solving={solving} />
      </section>
      <div class="rest">
        <SetUpDock open={open} solving={solving} />
        {proof && (
          <p id="proof" class="card" tabIndex={-1}>
            {sentence(proof.reason)} Check that the board and the rules match yours.
          </p>
        )}
        {puzzle.look === "rubiksClock" && <BoardNote puzzle={puzzle} />}
        <StateInput open={open} />
        <RulesInWords puzzle={puzzle} />
        <div class="row">
          <CopyLink app={app} />
          {rules.kind !== "builtIn" && (
            <>
              <EditRules rules={rules} />
              <Save open={open} />
              <Open />
            </>
          )}
        </div>
      </div>
    </>
  );
}
