// The Undo and Redo buttons.

import type { JSX } from "preact";
import { type History, type HistoryAction, redone, undone } from "../state/history";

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
