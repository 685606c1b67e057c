// Hooks through which components send requests to the engine and get its replies.

import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Details, Op, Outcome, ReplyTo } from "./messages";
import { askAgain, outcomeOf, subscribe } from "./queue";

export type Query<Reply> = (Outcome<Reply> | { status: "waiting" }) & {
  /** Sends the request again, with a higher memory limit if it ran out of memory. */
  retry: () => void;
};

/**
 * Sends a request and gives its outcome, never an earlier request's. With null `details` it sends nothing and
 * stays "waiting".
 */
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

/**
 * The query's reply or, while it is waiting, the last reply on the same `subject`, so that controls do not
 * vanish in mid-tap.
 */
export function useLatest<Reply>(query: Query<Reply>, subject: string): Reply | null {
  const latest = useRef({ subject, reply: replyOf(query) });
  if (query.status !== "waiting" || latest.current.subject !== subject)
    latest.current = { subject, reply: replyOf(query) };
  return latest.current.reply;
}
