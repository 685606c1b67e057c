// The buttons that go through a history.

import type { JSX } from "preact";
import { atPrevious, type History, redone, type Travel, undone } from "../state/history";

interface Props {
  history: History<unknown>;
  onTravel: (way: Travel) => void;
}

export function UndoAndRedo({ history, onTravel }: Props): JSX.Element {
  return (
    <>
      <button id="undo" aria-disabled={history.past.length === 0} onClick={() => onTravel(undone)}>
        Undo
      </button>
      <button id="redo" aria-disabled={history.future.length === 0} onClick={() => onTravel(redone)}>
        Redo
      </button>
    </>
  );
}

export function Previous({ history, onTravel }: Props): JSX.Element | null {
  if (history.previous === null) return null;
  return (
    <button id="previous" onClick={() => onTravel(atPrevious)}>
      Previous puzzle
    </button>
  );
}
