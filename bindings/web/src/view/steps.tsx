// What following any answer needs: the list of its steps, Back and Next, and a board that stays in view.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { revealStage } from "../browser/fit";

/** Brings the stage into view whenever `cue` changes to anything but null, unless the user is typing. */
export function useReveal(cue: string | number | null): void {
  useLayoutEffect(() => {
    if (cue !== null && !document.activeElement?.matches('input:not([type="checkbox"])')) revealStage();
  }, [cue]);
}

export interface Row {
  number: string;
  words: string;
  aside?: ComponentChildren;
}

interface ListProps {
  id: string;
  rows: Row[];
  current: number;
  onChoose: (row: number) => void;
}

/** The steps, in a box that scrolls by itself, so that a long answer never takes the board off the screen. */
export function StepList({ id, rows, current, onChoose }: ListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const row = list.current?.children[Math.min(current, rows.length - 1)];
    if (row instanceof HTMLElement) list.current?.scrollTo(0, row.offsetTop);
  }, [current, rows.length]);
  return (
    <ol id={id} class="steps" ref={list}>
      {rows.map(({ number, words, aside }, row) => (
        <li>
          <button
            aria-current={row === current && "step"}
            class={row < current ? "done" : ""}
            onClick={() => onChoose(row)}
          >
            <span class="quiet">{number}.</span>
            <span>{words}</span>
            <span class="quiet">{aside}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function BackAndNext({
  at,
  last,
  onStep,
}: {
  at: number;
  last: number;
  onStep: (by: number) => void;
}): JSX.Element {
  return (
    <>
      <button id="back" aria-disabled={at === 0} onClick={() => onStep(-1)}>
        ← Back
      </button>
      <button id="next" class="primary" aria-disabled={at === last} onClick={() => onStep(1)}>
        Next →
      </button>
    </>
  );
}

/** Says that a link names a step or a plan that its puzzle does not have, and offers the beginning. */
export function NoSuchStep({ words, onRestart }: { words: string; onRestart: () => void }): JSX.Element {
  return (
    <section class="card stage" role="alert">
      <h2>This link does not open as it was made</h2>
      <p>{words}</p>
      <button id="from-beginning" onClick={onRestart}>
        Start from the beginning
      </button>
    </section>
  );
}
