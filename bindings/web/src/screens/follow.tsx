// Following an answer a step at a time. Nothing here can change the puzzle.

import type { JSX } from "preact";
import type { Puzzle, Solved, Step } from "../engine/protocol";
import { stepped } from "../state/app";
import { draftOf, startOf } from "../state/desk";
import { instruction } from "../state/games";
import { Board, stepMarks } from "../view/board";
import { BackAndNext, Dock } from "../view/controls";
import { capitalised, counted, sentence } from "../view/words";
import { Rules } from "./picker";
import type { OpenDesk } from "./use-desk";

export function Follow({
  open,
  puzzle,
  solved,
}: {
  open: OpenDesk;
  puzzle: Puzzle;
  solved: Solved;
}): JSX.Element {
  const { desk, change } = open;
  const { steps } = solved;
  const draft = draftOf(desk);
  const at = Math.min(desk.step, steps.length);
  const step = steps[at];
  const go = (by: number): void => change((now) => ({ ...now, step: stepped(now.step, by, steps.length) }));
  const pressed = (cell: number): void =>
    change((now) => (steps[now.step]?.index === cell ? { ...now, step: now.step + 1 } : now));
  const length = solved.report.length ?? 0;
  const title = `Shortest answer: ${counted(length, "move")}${length === steps.length ? "" : ` in ${counted(steps.length, "step")}`}`;
  const word = ({ turn, word }: Step, place: number): string => {
    const turnsOver = turn?.isOnBack && !steps[place - 1]?.turn?.isOnBack;
    return turn === null ? word : `${turnsOver ? "y2 " : ""}${turn.word}`;
  };
  const isOrdered = puzzle.stops || puzzle.look === "rubiksClock";
  const item = (listed: Step, place: number): JSX.Element => (
    <li>
      <button
        aria-current={place === at && "step"}
        class={place < at ? "done" : ""}
        onClick={() => change((now) => ({ ...now, step: place }))}
      >
        <span class="quiet">{place + 1}.</span>
        <span>{capitalised(instruction(draft, listed))}</span>
        <code>{word(listed, place)}</code>
      </button>
    </li>
  );
  return (
    <>
      <section aria-label="Puzzle" class="following">
        <div class="title">
          <h2>{desk.isHintOnly ? "Hint" : title}</h2>
          <button id="set-up" onClick={() => change((now) => ({ ...now, isFollowing: false }))}>
            Change
          </button>
        </div>
        {desk.note && <p class="quiet">{sentence(desk.note)}</p>}
        <Board
          puzzle={puzzle}
          draft={draft}
          state={steps[at - 1]?.after ?? startOf(desk, puzzle)}
          marks={stepMarks(puzzle, steps.slice(at, desk.isHintOnly ? at + 1 : undefined))}
          step={step}
          onTap={puzzle.presses ? pressed : null}
        />
      </section>
      <div>
        <Dock buttons={<BackAndNext at={at} last={steps.length} onStep={go} />}>
          <p class="quiet">
            {step === undefined ? "Done" : `Step ${at + 1}${desk.isHintOnly ? "" : ` of ${steps.length}`}`}
          </p>
          <p id="now" class="instruction">
            {step === undefined ? "That is the goal." : sentence(instruction(draft, step))}
          </p>
        </Dock>
        {!desk.isHintOnly && (
          <>
            <p class="quiet">{isOrdered ? "Keep to this order." : "The order does not matter."}</p>
            <ol id="moves" class="steps">
              {steps.map(item)}
            </ol>
          </>
        )}
        <Rules puzzle={puzzle} />
      </div>
    </>
  );
}
