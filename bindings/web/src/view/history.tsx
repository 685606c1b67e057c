// The Undo, Redo and "Previous puzzle" buttons.

import type { JSX } from "preact";
import { atPrevious, type History, type HistoryAction, redone, undone } from "../state/history";

interface Props {
  history: History<unknown>;
  onAction: (action: HistoryAction) => void;
}

export function UndoAndRedo({ history, onAction }: Props): JSX.Element {
  return (
    <>
      <button id="undo" aria-disabled={history.past.length === 0} onClick={() => onAction(undone)}>
        Undo
      </button>
      <button id="redo" aria-disabled={history.future.length === 0} onClick={() => onAction(redone)}>
        Redo
      </button>
    </>
  );
}

export function PreviousPuzzle({ history, onAction }: Props): JSX.Element | null {
  if (history.previous === null) return null;
  return (
    <button id="previous" onClick={() => onAction(atPrevious)}>
      Previous puzzle
    </button>
  );
}
