// Checks what must hold after any sequence of gestures. The sequences are random, from fixed seeds, and need
// no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as page from "../target/state.js";
import { ask, nameOnScreen, puzzleOf, refusal, withAllReplies } from "./engine.js";
import { seededRandom } from "./random.js";

const WALKS = 60;
const GESTURES = 80;

function ruleChange(rules, { below, of }) {
  if (rules.kind === "builtIn")
    return rules.name === "lights-out"
      ? { ...rules, ...of([{ grid: `${2 + below(2)}x${2 + below(2)}` }, { positions: 2 + below(2) }]) }
      : rules;
  if (rules.kind !== "game") return rules;
  const { game } = rules;
  const changes = {
    lock: [() => ({ ...game, plates: 2 + below(3) }), () => page.withNextLink(game, below(4), below(4))],
    cubes: [
      () => ({ ...game, cubes: 2 + below(7) }),
      () => ({ ...game, faces: 2 + below(3) }),
      () => ({ ...game, mustBeLit: !game.mustBeLit }),
      () => page.withHitToggled(game, below(8), below(8)),
    ],
    compass: [
      () => page.withRingAmount(game, below(3), of(page.RING_AMOUNTS)),
      () => page.withSetToggled(game, of(page.RING_SETS)),
    ],
  };
  return { kind: "game", game: of(changes[game.look])() };
}

const anyBookmark = ({ below, of }) => ({ step: below(3), order: of([[], [2, 0]]) });

function inSolve(app, random) {
  const { rules } = page.workspaceOf(app, app.chosen).history.work;
  const puzzle = puzzleOf(rules);
  if (puzzle === null) return app;
  const anyState = puzzle.positions.map((positions) => random.below(positions));
  const gesture = random.of([
    (workspace) =>
      page.withChangedSetup(workspace, (setup) =>
        page.withDialTurned(setup, puzzle, random.below(puzzle.cells.length), 1),
      ),
    (workspace) => page.withTypedState(workspace, puzzle, anyState),
    (workspace) => page.withChangedRules(workspace, (now) => ruleChange(now, random)),
    (workspace) => page.withChangedRules(workspace, (now) => ruleChange(now, random)),
    (workspace) => page.withCleared(workspace, puzzle),
    (workspace) => ({
      ...page.atBookmark(workspace, () => anyBookmark(random)),
      isFollowing: true,
      isHintOnly: random.below(2) === 0,
    }),
  ]);
  return page.withWorkspace(app, app.chosen, gesture);
}

function inEditor(app, { below, of }) {
  const { draft } = page.rulesInSolve(app, page.OWN);
  const change = of([
    (now) => page.resized(now, 1 + below(2), 1 + below(3)),
    (now) => page.withPositions(now, 2 + below(3)),
    (now) => page.withNextAmount(now, below(3), below(now.columns)),
    (now) => page.withMoveKind(now, of(["listed", "drawn", "cross"])),
    (now) => page.withHoleToggled(now, below(now.columns)),
    (now) => ({ ...now, stops: !now.stops }),
    (now) => ({ ...now, name: `${now.name}&#=+%,é` }),
    page.withNewMove,
  ]);
  return page.withEdit(app, draft, change);
}

function inPlay(app, random) {
  const { rules, start } = page.playSessionOf(app, app.chosen).history.work;
  const puzzle = start && puzzleOf(rules);
  if (puzzle === null) return app;
  const move = (session) =>
    page.withMove(session, puzzle, { index: random.below(puzzle.moves.length), times: 1 });
  const gesture = random.of([
    move,
    move,
    (session) => page.withMoves(session, []),
    (session) => page.withNewRound(session, 1 + random.below(3)),
    (session) => page.withRound(session, page.newRound(ruleChange(rules, random), 2)),
    (session) =>
      page.withGrip(session, (grip) => page.withPinToggled(page.turnedOver(grip), random.below(4))),
    (session) => ({ ...session, answer: anyBookmark(random) }),
  ]);
  return page.withPlaySession(app, app.chosen, gesture);
}

function inHourglass(app, { below, of }) {
  const field = below(3);
  const gesture = of([
    (riddleHistory) =>
      page.withTimes(riddleHistory, (now) => now.with(field, of(["7", "13", "", "2,5"])), `field ${field}`),
    (riddleHistory) => page.withTimes(riddleHistory, (now) => now.toSpliced(-1, 0, "")),
    (riddleHistory) => page.withUnit(riddleHistory, of(Object.keys(page.UNITS))),
    (riddleHistory) => page.withPlan(riddleHistory, below(3)),
    (riddleHistory) => page.atPlanStep(riddleHistory, { line: below(5), within: below(3) }),
  ]);
  return page.withRiddleHistory(app, gesture);
}

function historyOf(app) {
  if (app.screen === "hourglass") return page.riddleHistoryOf(app);
  return (app.screen === "play" ? page.playSessionOf : page.workspaceOf)(app, nameOnScreen(app)).history;
}

function withHistoryAction(app, action) {
  if (app.screen === "hourglass") return page.withRiddleHistory(app, action);
  if (app.screen === "play")
    return page.withPlaySession(app, app.chosen, (session) => page.withRoundHistory(session, action));
  return page.withWorkspace(app, nameOnScreen(app), (workspace) => page.withHistory(workspace, action));
}

/** The puzzle that a user sees in a piece of work, leaving out the step that they are at. */
function puzzleIn(work) {
  if (work.task) return work.task;
  const source = JSON.parse(JSON.stringify(page.sourceOf(work.rules)));
  if (work.moves) return [source, work.start, work.moves, work.length, work.grip];
  const puzzle = puzzleOf(work.rules);
  return [source, work.start.kind === "typed" ? work.start.text : puzzle && page.stateOf(work, puzzle)];
}

function shown(app) {
  const { work } = historyOf(app);
  const workspace = page.workspaceOf(app, app.chosen);
  const more = {
    solve: () => [app.chosen, work.bookmark, workspace.isFollowing, workspace.isHintOnly],
    make: () => [],
    play: () => [app.chosen, page.playSessionOf(app, app.chosen).answer],
    hourglass: () => page.progressOf(work),
  };
  return [app.screen, puzzleIn(work), more[app.screen]()];
}

function walk(seed) {
  const random = seededRandom(seed);
  const apps = [withAllReplies(page.withLinkOpened(page.INITIAL_APP, "#lights-out=&grid=3x3"))];
  const onScreen = (app) =>
    ({ solve: inSolve, make: inEditor, play: inPlay, hourglass: inHourglass })[app.screen](app, random);
  const gestures = [
    ...Array(8).fill(onScreen),
    (app) => page.withView(app, { screen: random.of(["solve", "solve", "play", "make", "hourglass"]) }),
    (app) =>
      page.withView(app, {
        chosen: random.of(["lights-out", "merlin", "lock", "cubes", "compass", page.OWN]),
      }),
    (app) => (app.screen === "solve" && page.isGame(app.chosen) ? page.inEditor(app) : app),
    (app) => page.withLinkOpened(app, page.linkTo(random.of(apps))),
    (app) => withHistoryAction(app, random.of([page.undone, page.undone, page.redone])),
  ];
  while (apps.length <= GESTURES) apps.push(withAllReplies(random.of(gestures)(apps.at(-1))));
  return apps;
}

const walks = Array.from({ length: WALKS }, (_, seed) => walk(seed + 1));

function always(name, check) {
  test(name, () => walks.forEach((apps) => apps.forEach((app, at) => check(app, apps.slice(0, at)))));
}

test("the walks reach every screen, game and kind of entry", () => {
  const apps = walks.flat();
  assert.equal(new Set(apps.map((app) => `${app.screen} ${app.chosen}`)).size, 4 * 6);
  assert.ok(apps.some((app) => historyOf(app).future.length > 1 && historyOf(app).serial > 1));
});

always("Undo and then Redo change nothing", (app) => {
  if (historyOf(app).past.length === 0) return;
  const again = [page.undone, page.redone].reduce(
    (now, action) => withAllReplies(withHistoryAction(now, action)),
    app,
  );
  assert.deepEqual(historyOf(again), page.withFieldClosed(historyOf(app)));
});

const hasSameHistory = (one, other) =>
  one.screen === other.screen && (one.screen === "hourglass" || nameOnScreen(one) === nameOnScreen(other));

always("undoing everything gives the start", (app, earlier) => {
  let history = historyOf(app);
  while (history.past.length > 0) history = page.undone(history);
  const sharesWorkspace = (other) =>
    [other, app].every((one) => ["solve", "make"].includes(one.screen)) &&
    nameOnScreen(other) === nameOnScreen(app);
  const first = earlier.find((other) => hasSameHistory(other, app) || sharesWorkspace(other)) ?? app;
  const start = historyOf(first).past[0] ?? historyOf(first);
  if (start.work.start !== null) assert.deepEqual(puzzleIn(history.work), puzzleIn(start.work));
});

always("one Undo takes back the whole of a gesture", (app, earlier) => {
  const before = earlier.at(-1);
  if (before === undefined || !hasSameHistory(before, app)) return;
  const added = historyOf(app).past.length - historyOf(before).past.length;
  assert.ok(added <= 1);
  if (added === 1) assert.deepEqual(page.undone(historyOf(app)).work, historyOf(before).work);
});

always("a link opens what was shown, in a new tab or in this one at any earlier time", (app, earlier) => {
  for (const tab of [page.INITIAL_APP, earlier[earlier.length >> 1] ?? app, earlier.at(-1) ?? app]) {
    const reopened = withAllReplies(page.withLinkOpened(tab, page.linkTo(app)));
    // Rules that do not work have no board to link to.
    if (app.screen !== "hourglass" && puzzleOf(historyOf(app).work.rules) === null) continue;
    assert.deepEqual(shown(reopened), shown(app));
  }
});

always("the page's own link makes no entry", (app) => {
  assert.deepEqual(historyOf(page.withLinkOpened(app, page.linkTo(app))).past, historyOf(app).past);
});

always("Solve and Play never change each other's work", (app, earlier) => {
  const before = earlier.at(-1);
  if (before === undefined) return;
  const kept = app.screen === "play" ? "workspaces" : "playSessions";
  for (const name of Object.keys(before[kept])) assert.equal(app[kept][name], before[kept][name]);
});

always("a game's rules fit its look, and its saved file reopens as that game", (app) => {
  if (!page.isGame(app.chosen) || !["solve", "play"].includes(app.screen)) return;
  const { rules } = historyOf(app).work;
  const puzzle = puzzleOf(rules);
  assert.equal(puzzle.look, app.chosen);
  const text = ask("save", { source: page.sourceOf(rules), state: page.solvedState(puzzle) });
  const reopened = page.withFile(page.INITIAL_APP, text, ask("draft", { source: { kind: "file", text } }));
  assert.equal(reopened.chosen, app.chosen);
  assert.ok(page.isSamePuzzle(page.rulesInSolve(reopened, app.chosen), rules));
});

always("a recent puzzle's link reads as a puzzle, and no serial number is given twice", (app, earlier) => {
  if (page.nameToKeepUnder(app) !== null) assert.notEqual(page.recentOf("key", page.linkTo(app), 0), null);
  const before = earlier.at(-1);
  if (before !== undefined && hasSameHistory(before, app))
    assert.ok(historyOf(app).lastSerial >= Math.max(historyOf(before).lastSerial, historyOf(app).serial));
});

always("what is wrong with a draft is never said of a file", (app) => {
  if (app.screen !== "make") return;
  const words = refusal("open", { source: page.rulesInSolve(app, page.OWN) });
  assert.doesNotMatch(words ?? "", /line \d|file|`|\[|#/);
});
