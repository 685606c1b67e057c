// The engine's answers, as components see them.

import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Op, Operations, Outcome } from "./protocol";
import { askAgain, outcomeOf, want } from "./queue";

export type Answer<Reply> = (Outcome<Reply> | { status: "waiting" }) & {
  /** Asks again, with more memory if that was lacking. */
  retry: () => void;
};

/** The answer to this very request. With no request, it waits. */
export function useAnswer<Asked extends Op>(
  op: Asked,
  request: Operations[Asked]["request"] | null,
): Answer<Operations[Asked]["reply"]> {
  const text = request === null ? "" : JSON.stringify({ op, ...request });
  const [, redraw] = useReducer<number, null>((draws) => draws + 1, 0);
  useLayoutEffect(
    () => (text === "" ? undefined : want({ op, text, onOutcome: () => redraw(null) })),
    [text],
  );
  const outcome = outcomeOf(text) as Outcome<Operations[Asked]["reply"]> | undefined;
  return { ...(outcome ?? { status: "waiting" }), retry: () => askAgain(text) };
}

export function replyOf<Reply>(answer: Answer<Reply>): Reply | null {
  return answer.status === "done" ? answer.reply : null;
}

/** The reply, or while that is awaited the last one, so that nothing vanishes from under a finger. */
export function useLatest<Reply>(answer: Answer<Reply>): Reply | null {
  const latest = useRef<Reply | null>(null);
  if (answer.status !== "waiting") latest.current = replyOf(answer);
  return latest.current;
}
