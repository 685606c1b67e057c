// What passes between the page and its worker, in terms of the engine's types.

import type { Refusal, Reply, Request } from "./protocol";

export type Op = Request["op"];
export type Details<Asked extends Op> = Omit<Extract<Request, { op: Asked }>, "op">;
export type ReplyTo<Asked extends Op> = Extract<Reply, { op: Asked }>["reply"];

export type Outcome<Replied> = { status: "done"; reply: Replied } | Refusal | { status: "failed" };

/** The first message to a worker, which starts the engine. Every later one is a request, as JSON. */
export interface WorkerInit {
  module: WebAssembly.Module;
  maxBytes: number;
}
