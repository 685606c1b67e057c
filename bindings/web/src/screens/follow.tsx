// Following an answer a step at a time. Nothing here can change the puzzle.

import type { ComponentChildren, JSX } from "preact";
import type { PuzzleView, Solved } from "../engine/protocol";
import type { App } from "../state/app";
import {
  type Bookmark,
  FIRST_STEP,
  fits,
  isOrderFree,
  stepped,
  stepsInOrder,
  withStepMade,
} from "../state/bookmark";
import { isGame } from "../state/games";
import type { State } from "../state/setup";
import { Board, BoardNote, isPlayedByTapping, stepMarks } from "../view/board";
import { CopyLink, Dock } from "../view/controls";
import { BackAndNext, NoSuchStep, StepList, useReveal } from "../view/steps";
import { answerTitle, capitalised, counted, notation, sentence, unprovedWords } from "../view/words";
import { RulesInWords } from "./picker";

interface Props {
  app: App;
  puzzle: PuzzleView;
  start: State;
  solved: Solved;
  bookmark: Bookmark;
  onMove: (change: (bookmark: Bookmark) => Bookmark) => void;
  isHintOnly?: boolean;
  /** The button that leaves the answer, shown beside the title. */
  children: ComponentChildren;
}

function Steps({ app, puzzle, start, solved, bookmark, onMove, isHintOnly, children }: Props): JSX.Element {
  const steps = stepsInOrder(bookmark, puzzle, start, solved.steps);
  const at = bookmark.step;
  const step = steps[at];
  useReveal(at);
  // How many steps are ringed, and so may be tapped.
  const reach = isOrderFree(puzzle) && !isHintOnly ? steps.length : 1;
  const marks = stepMarks(puzzle, steps.slice(at, at + reach));
  const go = (by: number): void => onMove((now) => stepped(now, by, steps.length));
  const tap = (dial: number): void => {
    if (isPlayedByTapping(puzzle)) onMove((now) => withStepMade(now, solved.steps, dial, reach));
    else if (marks.has(dial)) go(1);
  };
  const inSteps = solved.length === steps.length ? "" : ` in ${counted(steps.length, "step")}`;
  const words = notation(steps);
  const rows = steps.map((listed, index) => ({
    number: String(index + 1),
    words: capitalised(listed.sentence),
    aside: listed.turn && <code>{words[index]}</code>,
  }));
  return (
    <>
      <section aria-label="Puzzle" class="stage">
        <div class="title">
          <h2>{isHintOnly ? "Hint" : `${answerTitle(solved)}${inSteps}`}</h2>
          {children}
        </div>
        {solved.lowerBound !== null && <p class="quiet">{unprovedWords(solved.lowerBound)}</p>}
        <Board
          puzzle={puzzle}
          state={steps[at - 1]?.after ?? start}
          marks={marks}
          step={step}
          onTap={puzzle.look === "rubiksClock" ? null : tap}
        />
      </section>
      <div class="rest">
        <Dock buttons={<BackAndNext at={at} last={steps.length} onStep={go} />}>
          <p class="quiet">
            {step === undefined ? "Done" : `Step ${at + 1}${isHintOnly ? "" : ` of ${steps.length}`}`}
          </p>
          <p id="now" class="instruction">
            {step === undefined ? "That is the goal." : sentence(step.sentence)}
          </p>
        </Dock>
        <BoardNote puzzle={puzzle} />
        {!isHintOnly && (
          <>
            <p class="quiet">{isOrderFree(puzzle) ? "The order does not matter." : "Keep to this order."}</p>
            <StepList
              id="moves"
              rows={rows}
              current={at}
              onChoose={(chosen) => onMove((now) => ({ ...now, step: chosen }))}
            />
            {/* A game does not number its moves, so their numbers would be read as counts. */}
            <p class="quiet" hidden={isGame(puzzle.look)}>
              In short: <code id="in-short">{words.join(" ")}</code>
            </p>
          </>
        )}
        <RulesInWords puzzle={puzzle} />
        <div class="row">
          <CopyLink app={app} />
        </div>
      </div>
    </>
  );
}

export function Follow(props: Props): JSX.Element {
  const { puzzle, solved, bookmark, onMove } = props;
  if (fits(bookmark, puzzle, solved.steps)) return <Steps {...props} />;
  const words = `The answer has ${counted(solved.steps.length, "step")}, and the link names a step that is not among them.`;
  return <NoSuchStep words={words} onRestart={() => onMove(() => FIRST_STEP)} />;
}
