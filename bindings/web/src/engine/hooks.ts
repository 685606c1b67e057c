// The engine's answers, as components see them.

import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Details, Op, Outcome, ReplyTo } from "./messages";
import { askAgain, outcomeOf, subscribe } from "./queue";

export type Query<Reply> = (Outcome<Reply> | { status: "waiting" }) & {
  /** Asks again, with more memory if that was lacking. */
  retry: () => void;
};

/** The answer to this very request. With no request, it waits. */
export function useQuery<Asked extends Op>(op: Asked, details: Details<Asked> | null): Query<ReplyTo<Asked>> {
  const text = details === null ? "" : JSON.stringify({ op, ...details });
  const [, redraw] = useReducer<number, null>((draws) => draws + 1, 0);
  useLayoutEffect(
    () => (text === "" ? undefined : subscribe({ op, text, onOutcome: () => redraw(null) })),
    [text],
  );
  const outcome = outcomeOf(text) as Outcome<ReplyTo<Asked>> | undefined;
  return { ...(outcome ?? { status: "waiting" }), retry: () => askAgain(text) };
}

export function replyOf<Reply>(query: Query<Reply>): Reply | null {
  return query.status === "done" ? query.reply : null;
}

/** The reply, or while that is awaited the last one on this subject, so that nothing vanishes from under a finger. */
export function useLatest<Reply>(query: Query<Reply>, subject: string): Reply | null {
  const latest = useRef({ subject, reply: replyOf(query) });
  if (query.status !== "waiting" || latest.current.subject !== subject)
    latest.current = { subject, reply: replyOf(query) };
  return latest.current.reply;
}
