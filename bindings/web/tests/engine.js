// The built engine, called in Node with no worker.

import { readFileSync } from "node:fs";
import { answer, initSync } from "../target/page/engine.js";
import * as page from "../target/state.js";

initSync({
  module: readFileSync(new URL("../target/page/engine_bg.wasm", import.meta.url)),
  memory: new WebAssembly.Memory({ initial: 64, maximum: 4096 }),
});

const outcome = (op, details) => JSON.parse(answer(JSON.stringify({ op, ...details })));

/** Sends the engine a request. Returns its reply, or null if it refuses. */
export const ask = (op, details) => outcome(op, details).reply ?? null;

/** The words in which the engine refuses a request, or null if it replies. */
export const refusal = (op, details) => outcome(op, details).words ?? null;

export const puzzleOf = (rules) => ask("open", { source: page.sourceOf(rules) });

export const nameOnScreen = (app) => (app.screen === "make" ? page.OWN : app.chosen);

/** The page's state once the engine has replied to every request that can change it. */
export function withAllReplies(app) {
  if (app.screen === "hourglass") return app;
  if (app.screen === "play")
    return page.withPlaySession(app, app.chosen, (session) => judged(dealt(session)));
  return page.withWorkspace(app, nameOnScreen(app), (workspace) => {
    const setup = workspace.history.work;
    const puzzle = puzzleOf(setup.rules);
    const source = page.sourceOf(setup.rules);
    const read = setup.start.kind === "typed" ? ask("read", { source, text: setup.start.text }) : null;
    return puzzle === null ? workspace : page.withReplies(workspace, setup, puzzle, read);
  });
}

function dealt(session) {
  const round = session.history.work;
  const seed = session.history.past.length;
  const start =
    round.start ?? ask("deal", { source: page.sourceOf(round.rules), length: round.length, seed });
  return start === round.start ? session : page.withDealtStart(session, round, start);
}

function judged(session) {
  const round = session.history.work;
  const played = ask("play", { source: page.sourceOf(round.rules), start: round.start, moves: round.moves });
  return played?.steps.length < round.moves.length ? page.withPlayed(session, round, played) : session;
}
