// The part of Solve in which the user sets the board up, with a summary of its answer.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Query, replyOf } from "../engine/hooks";
import type { Look, PuzzleView, Solved } from "../engine/protocol";
import type { App } from "../state/app";
import type { HistoryAction } from "../state/history";
import { type Setup, stateOf, textOf, withDial, withDialTurned, withText } from "../state/setup";
import { withChangedRules, withChangedSetup, withCleared, withHistory } from "../state/workspace";
import { Board, isDrawnAsLock, proofMarks } from "../view/board";
import { CopyLink, Dock, Field, NoReply, Toggle } from "../view/controls";
import { PreviousPuzzle, UndoAndRedo } from "../view/history";
import { Holes } from "../view/lock";
import { counted, sentence } from "../view/words";
import { Open, Save } from "./files";
import { GameForm } from "./game-form";
import { EditRules, RulesInWords } from "./picker";
import type { OpenWorkspace } from "./use-workspace";

const ADVICE: Partial<Record<Look, string>> = {
  cubes: "Tap each cube until it faces as yours does. All must come to face one way.",
  compass: "Tap each ring until it points as yours does. All must come to point left.",
};

function adviceFor(puzzle: PuzzleView): string {
  if (isDrawnAsLock(puzzle)) return "Tap the hole that each plate's pin is in, counting from the left.";
  return ADVICE[puzzle.look] ?? "Tap the cells until they match your puzzle.";
}

function AnswerSummary({
  solved: { length },
  isHintOnly,
}: {
  solved: Solved;
  isHintOnly: boolean;
}): JSX.Element {
  if (length === null) return <h2 class="bad">Impossible</h2>;
  if (length === 0) return <h2>Already solved</h2>;
  return <h2>{isHintOnly ? "It can be solved" : `Shortest answer: ${counted(length, "move")}`}</h2>;
}

function StateInput({
  puzzle,
  example,
  onType,
}: {
  puzzle: PuzzleView;
  example: string;
  onType: (text: string) => void;
}): JSX.Element {
  const [text, setText] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    if (text.trim() !== "") onType(text);
  };
  const takesScrambles = puzzle.look === "rubiksClock";
  return (
    <form class="fields" onSubmit={submit}>
      <Field label={takesScrambles ? "Or paste a scramble" : "Or type it, row by row"} isWide>
        <input
          id="typed"
          value={text}
          placeholder={takesScrambles ? "UR3+ DR2- … y2 …" : example}
          autocapitalize="off"
          autocomplete="off"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      <button id="set">Set</button>
    </form>
  );
}

interface Props {
  app: App;
  open: OpenWorkspace;
  puzzle: PuzzleView;
  solving: Query<Solved>;
}

/**
 * The answer's summary and buttons. A proof goes in the page instead, so the dock never grows enough to hide
 * the board.
 */
function SetUpDock({
  open: { workspace, setup, reading, change },
  solving,
}: Pick<Props, "open" | "solving">): JSX.Element {
  const solved = replyOf(solving);
  const isTyped = setup.start.kind === "typed";
  const hasNoSteps = solving.status !== "waiting" && !solved?.steps.length;
  const follow = (isHintOnly: boolean): void => {
    if (!hasNoSteps) change((now) => ({ ...now, isFollowing: true, isHintOnly }));
  };
  const buttons = solved?.proof ? (
    <button id="why" onClick={() => document.getElementById("proof")?.focus()}>
      Why? ↓
    </button>
  ) : (
    <>
      <button id="hint" aria-disabled={hasNoSteps} onClick={() => follow(true)}>
        Hint
      </button>
      <button id="follow" class="primary" aria-disabled={hasNoSteps} onClick={() => follow(false)}>
        Show the steps →
      </button>
    </>
  );
  return (
    <Dock buttons={buttons}>
      <NoReply
        query={isTyped ? reading : solving}
        waiting="Solving…"
        refused={isTyped ? "That is not a state" : "No proven answer"}
      />
      {solved && <AnswerSummary solved={solved} isHintOnly={workspace.isHintOnly} />}
    </Dock>
  );
}

export function SetUp({ app, open, puzzle, solving }: Props): JSX.Element {
  const { workspace, setup, change } = open;
  const { rules } = setup;
  const [turnsBack, setTurnsBack] = useState(false);
  const changeSetup = (next: (setup: Setup) => Setup): void => change((now) => withChangedSetup(now, next));
  const changeHistory = (action: HistoryAction): void => change((now) => withHistory(now, action));
  const state = stateOf(setup, puzzle);
  const solved = replyOf(solving);
  const isLock = isDrawnAsLock(puzzle);
  return (
    <>
      <section aria-label="Puzzle" class="setting-up">
        <p class="quiet">{adviceFor(puzzle)}</p>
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
            marks={proofMarks(solved?.proof?.weights ?? [])}
            onTap={(dial, direction) =>
              changeSetup((now) => withDialTurned(now, puzzle, dial, turnsBack ? -direction : direction))
            }
          />
        )}
        {rules.kind === "game" && (
          <GameForm
            game={rules.game}
            puzzle={puzzle}
            onChange={(next) => change((now) => withChangedRules(now, next))}
          />
        )}
        <div class="row">
          <UndoAndRedo history={workspace.history} onAction={changeHistory} />
          <button id="clear" onClick={() => change((now) => withCleared(now, puzzle))}>
            Clear
          </button>
          {!isLock && puzzle.shown.length > 2 && (
            <Toggle id="turn-back" label="Taps turn back" isOn={turnsBack} onToggle={setTurnsBack} />
          )}
          <PreviousPuzzle history={workspace.history} onAction={changeHistory} />
        </div>
      </section>
      <div>
        <SetUpDock open={open} solving={solving} />
        {solved?.proof && (
          <p id="proof" class="card" tabIndex={-1}>
            {sentence(solved.proof.reason)} Check that the board and the rules match yours.
          </p>
        )}
        <StateInput
          puzzle={puzzle}
          example={textOf(setup) ?? ""}
          onType={(text) => changeSetup((now) => withText(now, text))}
        />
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
