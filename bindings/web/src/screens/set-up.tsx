// Setting a puzzle up, with a line on what its answer will be.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Answer, replyOf } from "../engine/hooks";
import type { Puzzle, Solved } from "../engine/protocol";
import type { App } from "../state/app";
import {
  asTyped,
  atRest,
  type Desk,
  draftOf,
  startOf,
  undone,
  withDial,
  withDialTurned,
  withDraft,
  withStart,
} from "../state/desk";
import { GAMES, withNextLink, withoutLinks } from "../state/games";
import { linkTo } from "../state/link";
import { Board, isDrawnAsLock, proofMarks } from "../view/board";
import { CopyLink, Dock, Field, NoReply, Toggle } from "../view/controls";
import { Holes, Links } from "../view/lock";
import { counted, sentence } from "../view/words";
import { EditRules, Picker, Rules } from "./picker";
import type { OpenDesk } from "./use-desk";

function Outlook({ solved, isHintOnly }: { solved: Solved; isHintOnly: boolean }): JSX.Element {
  const { length, reason } = solved.report;
  if (length === 0) return <h2>Already solved</h2>;
  if (length !== undefined)
    return <h2>{isHintOnly ? "It can be solved" : `Shortest answer: ${counted(length, "move")}`}</h2>;
  return (
    <>
      <h2 class="bad">Impossible</h2>
      <p class="quiet">
        {sentence(solved.proof ?? reason ?? "")} Check that the board and the rules match yours.
      </p>
    </>
  );
}

function Typing({
  puzzle,
  example,
  onType,
}: {
  puzzle: Puzzle;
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
  open: OpenDesk;
  puzzle: Puzzle;
  solving: Answer<Solved>;
}

export function SetUp({ app, open, puzzle, solving }: Props): JSX.Element {
  const { desk, reading } = open;
  const [turnsBack, setTurnsBack] = useState(false);
  const change = (changed: (desk: Desk) => Desk): void =>
    open.change((now) => ({ ...changed(now), isFollowing: false }));
  const follow = (isHintOnly: boolean): void =>
    open.change((now) => ({ ...now, isFollowing: true, isHintOnly }));
  const draft = draftOf(desk);
  const state = startOf(desk, puzzle);
  const solved = replyOf(solving);
  const hasNoSteps = solving.status !== "waiting" && !solved?.steps.length;
  const isLock = isDrawnAsLock(puzzle);
  const advice = isLock ? GAMES.lock.howToSetUp : draft?.game && GAMES[draft.game].howToSetUp;
  const cleared = (now: Desk): Desk => {
    const unlinked = isLock && draft?.game === "lock" ? withDraft(now, draft, withoutLinks) : now;
    return withStart(unlinked, puzzle, atRest(puzzle));
  };
  const buttons = (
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
    <>
      <section aria-label="Puzzle">
        <Picker app={app} open={open} />
        <p class="quiet">{advice ?? "Tap the cells until they match your puzzle."}</p>
        {isLock ? (
          <Holes
            puzzle={puzzle}
            state={state}
            onChoose={(plate, hole) => change((now) => withDial(now, puzzle, plate, hole))}
          />
        ) : (
          <Board
            puzzle={puzzle}
            draft={draft}
            state={state}
            marks={proofMarks(solved?.report.witness?.weights ?? [])}
            onTap={(dial, way) => change((now) => withDialTurned(now, puzzle, dial, turnsBack ? -way : way))}
          />
        )}
        {isLock && draft?.game === "lock" && (
          <Links
            lock={draft}
            onTap={(moved, other) =>
              change((now) => withDraft(now, draft, (lock) => withNextLink(lock, moved, other)))
            }
          />
        )}
        <div class="row">
          <button id="undo" aria-disabled={desk.earlier.length === 0} onClick={() => change(undone)}>
            Undo
          </button>
          <button id="clear" onClick={() => change(cleared)}>
            Clear
          </button>
          {desk.source.kind !== "builtIn" && <EditRules app={app} />}
          {!isLock && puzzle.shown.length > 2 && (
            <Toggle id="turn-back" label="Taps turn back" isOn={turnsBack} onToggle={setTurnsBack} />
          )}
        </div>
      </section>
      <div>
        <Dock buttons={buttons}>
          <NoReply
            answer={desk.typed === null ? solving : reading}
            waiting="Solving…"
            refused={desk.typed === null ? "No proven answer" : "That is not a state"}
          />
          {solved && <Outlook solved={solved} isHintOnly={desk.isHintOnly} />}
          {desk.note && <p class="quiet">{sentence(desk.note)}</p>}
        </Dock>
        <Typing
          puzzle={puzzle}
          example={asTyped(puzzle, state)}
          onType={(typed) => change((now) => ({ ...now, typed, step: 0 }))}
        />
        <Rules puzzle={puzzle} />
        <div class="row">
          <CopyLink hash={linkTo(app, open.puzzle)} />
        </div>
      </div>
    </>
  );
}
