// Puts the questions that the screen now wants to one worker, the most urgent first.
// An outcome is filed under its question, so a late one can never stand for a newer one.

import packed from "../../target/page/engine.gz";
import workerScript from "../../target/page/worker.txt";
import type { Op, Outcome, Start } from "./messages";

/** Work that has become less urgent is stopped after this long. Quicker work keeps what the worker has learnt. */
const PATIENCE_MS = 150;
/** With the page's own needs, this stays under the 256 MB that a phone allows a tab. */
const USUAL_BYTES = 192 << 20;
const GRANTED_BYTES = 2000 << 20;
const MOST_REMEMBERED = 64;

const URGENCY: Partial<Record<Op, number>> = { lengths: -2, front: -2, solve: -1, deal: -1, measure: -1 };

export interface Question {
  op: Op;
  /** The request, as JSON. */
  text: string;
  onOutcome: () => void;
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiled = compile();
const scriptAddress = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
const wanted = new Set<Question>();
const outcomes = new Map<string, Outcome<unknown>>();
/** Questions for which the user has allowed more memory. */
const granted = new Set<string>();
let worker: Worker | null = null;
let running: { question: Question; since: number } | null = null;
let lookAgain: number | undefined;

const urgency = ({ op }: Question): number => URGENCY[op] ?? 0;
const wanting = (text: string): Question[] => [...wanted].filter((question) => question.text === text);

function stopWorker(): void {
  worker?.terminate();
  worker = null;
  running = null;
}

function settle(text: string, outcome: Outcome<unknown>): void {
  running = null;
  if (granted.has(text) || outcome.status === "outOfMemory" || outcome.status === "failed") stopWorker();
  outcomes.set(text, outcome);
  for (const old of outcomes.keys()) {
    if (outcomes.size > MOST_REMEMBERED && wanting(old).length === 0) outcomes.delete(old);
  }
  wanting(text).forEach((question) => question.onOutcome());
  void work();
}

function ask(module: WebAssembly.Module, question: Question): void {
  const { text } = question;
  if (granted.has(text)) stopWorker();
  if (worker === null) {
    worker = new Worker(scriptAddress);
    worker.postMessage({
      module,
      mostBytes: granted.has(text) ? GRANTED_BYTES : USUAL_BYTES,
    } satisfies Start);
  }
  worker.onmessage = ({ data }: MessageEvent<string>) => settle(text, JSON.parse(data) as Outcome<unknown>);
  worker.onerror = () => settle(text, { status: "failed" });
  running = { question, since: performance.now() };
  worker.postMessage(text);
}

async function work(): Promise<void> {
  const module = await compiled.catch(() => null);
  const open = [...wanted].filter(({ text }) => !outcomes.has(text) && text !== running?.question.text);
  const [next] = open.sort((one, other) => urgency(other) - urgency(one));
  if (running !== null) {
    const isOvertaken = next !== undefined && urgency(next) > urgency(running.question);
    if (wanting(running.question.text).length > 0 && !isOvertaken) return;
    clearTimeout(lookAgain);
    if (performance.now() - running.since < PATIENCE_MS) {
      lookAgain = setTimeout(() => void work(), PATIENCE_MS / 3);
      return;
    }
    stopWorker();
  }
  if (next === undefined) return;
  try {
    if (module === null) settle(next.text, { status: "failed" });
    else ask(module, next);
  } catch {
    settle(next.text, { status: "failed" });
  }
}

/** Asks, until the function that it returns is called. */
export function want(question: Question): () => void {
  wanted.add(question);
  void work();
  return () => {
    wanted.delete(question);
    void work();
  };
}

export function outcomeOf(text: string): Outcome<unknown> | undefined {
  return outcomes.get(text);
}

export function askAgain(text: string): void {
  if (outcomes.get(text)?.status === "outOfMemory") granted.add(text);
  outcomes.delete(text);
  wanting(text).forEach((question) => question.onOutcome());
  void work();
}
