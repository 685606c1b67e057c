// Particular cases of the state's functions, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as page from "../target/state.js";
import { ask, puzzleOf, withAllReplies } from "./engine.js";

const { INITIAL_APP, DEFAULT_DRAFT, GAMES, OWN, linkTo, withLinkOpened } = page;

const open = (app, link) => withAllReplies(withLinkOpened(app, link));
const edited = (app, change) => withAllReplies(page.withEdit(app, DEFAULT_DRAFT, change));
const setupOf = (app) => page.workspaceOf(app, app.chosen).history.work;

test("a board outlives changes of size and positions", () => {
  const draft = page.withPositions(page.resized(DEFAULT_DRAFT, 2, 2), 5);
  const app = open(INITIAL_APP, `#draft=${JSON.stringify(draft)}&state=2345&edit`);
  const after = (...changes) => page.textOf(setupOf(changes.reduce(edited, app)));
  const sized = (rows, columns) => (now) => page.resized(now, rows, columns);
  const withPositions = (positions) => (now) => page.withPositions(now, positions);
  assert.equal(after(sized(1, 2), sized(2, 3)), "231451");
  assert.equal(after(withPositions(3)), "2333");
  assert.equal(after(withPositions(3), withPositions(5)), "2345");
});

test("any number of cubes has a hit for each, and fewer plates lose no link", () => {
  const moves = (cubes) =>
    page.draftOf({ ...GAMES.cubes.defaults, cubes }).moves.map((turns) => turns.join(""));
  assert.deepEqual(moves(3), ["110", "111", "011"]);
  assert.deepEqual(moves(5), ["11000", "11100", "01110", "00111", "00011"]);
  const lock = page.withNextLink(GAMES.lock.defaults, 3, 0);
  assert.deepEqual(
    page.draftOf({ ...page.withNextLink({ ...lock, plates: 3 }, 0, 1), plates: 4 }).moves[3],
    [1, 0, 0, 1],
  );
});

test("a draft is a game only if it has just that game's rules", () => {
  const lock = page.draftOf(GAMES.lock.defaults);
  const cubes = page.draftOf(GAMES.cubes.defaults);
  const compass = page.draftOf(GAMES.compass.defaults);
  for (const draft of [lock, cubes, compass]) assert.deepEqual(page.draftOf(page.gameOf(draft)), draft);
  for (const draft of [
    page.withAmount(lock, 0, 1, 2),
    page.withPositions(lock, 5),
    { ...lock, stops: false },
    { ...lock, names: ["a", "b", "c", "d"] },
    page.resized(cubes, 1, 3),
    page.resized(cubes, 1, 5),
    page.withHoleToggled(cubes, 1),
    page.withAmount(compass, 0, 0, 2),
    page.withNewMove(compass),
    page.withGoalTurned(compass, 0),
  ])
    assert.equal(page.gameOf(draft), null);
});

test("a late reply changes nothing newer", () => {
  const workspace = page.workspaceOf(INITIAL_APP, "cubes");
  const asked = workspace.history.work;
  const puzzle = puzzleOf(asked.rules);
  const tapped = page.withChangedSetup(workspace, (setup) => page.withDialTurned(setup, puzzle, 0, 1));
  assert.equal(page.withReplies(tapped, asked, puzzle, [1, 1, 1, 1]), tapped);

  const session = page.playSessionOf(INITIAL_APP, "cubes");
  const harder = page.withNewRound(session, 5);
  assert.equal(page.withDealtStart(harder, session.history.work, "1111"), harder);
  assert.equal(page.withPlayed(harder, session.history.work, { steps: [], blocked: "a stop" }), harder);
});

test("a tap on a board that is about to change size leaves a true link", () => {
  const app = open(INITIAL_APP, "#lights-out=111101111&grid=3x3&setup");
  const { rules } = setupOf(app);
  const hasty = page.withWorkspace(app, app.chosen, (workspace) =>
    page.withChangedSetup(
      page.withChangedRules(workspace, () => ({ ...rules, grid: "2x3" })),
      (setup) => page.withDialTurned(setup, puzzleOf(rules), 0, 1),
    ),
  );
  assert.equal(linkTo(withAllReplies(hasty)), "#lights-out=011101&grid=2x3&setup=");
});

test("a blocked move leaves no entry", () => {
  const lock = JSON.stringify(page.draftOf(GAMES.lock.defaults));
  const app = open(INITIAL_APP, `#draft=${lock}&state=7111&play=2`);
  const puzzle = puzzleOf(page.rulesInSolve(app, OWN));
  const tried = withAllReplies(
    page.withPlaySession(app, OWN, (session) => page.withMove(session, puzzle, { index: 0, times: 1 })),
  );
  assert.deepEqual(tried.playSessions.own.history, app.playSessions.own.history);
  assert.ok(tried.playSessions.own.blocked);
});

test("Play takes new rules from Solve, but not in the middle of a round", () => {
  const gridInPlay = (app) => page.playSessionOf(app, app.chosen).history.work.rules.grid;
  const resized = (link) =>
    page.withView(open(open(INITIAL_APP, link), "#lights-out=1000&grid=2x2"), { screen: "play" });
  assert.equal(gridInPlay(resized("#lights-out=111101111&grid=3x3&play=")), "2x2");
  const begun = resized("#lights-out=111101111&grid=3x3&play=1");
  assert.equal(gridInPlay(begun), "3x3");
  const dealt = page.withPlaySession(begun, begun.chosen, (session) => page.withNewRound(session, 1));
  assert.equal(gridInPlay(page.withView(dealt, { screen: "play" })), "3x3");
});

test("any wheel of Rubik's Clock turns the clocks that its pins join to it", () => {
  const source = page.builtIn("rubiks-clock");
  const puzzle = ask("open", { source });
  const start = "1 1 1 1 1 1 1 1 1 1 1 1 1 1";
  const CORNER_DIALS = [0, 2, 6, 8];
  for (let pins = 0; pins < 16; pins++) {
    const pinsUp = [1, 2, 4, 8].map((bit) => (pins & bit) > 0);
    for (const wheel of [0, 1, 2, 3]) {
      const grip = { isOnBack: false, pinsUp, wheel };
      const { index, times } = page.moveOf(puzzle, grip, 1);
      const { after } = ask("play", { source, start, moves: [{ index, times: (times + 12) % 12 }] }).steps[0];
      const joined = pinsUp.map((isUp) => (isUp === pinsUp[wheel] ? 2 : 1));
      assert.deepEqual(
        CORNER_DIALS.map((dial) => after[dial]),
        joined,
      );
      assert.equal(after[4], pinsUp[wheel] ? 2 : 1);
      assert.deepEqual(page.moveOf(puzzle, page.turnedOver(grip), -1), { index, times });
    }
  }
});

test("a link is written as it was read", () => {
  for (const link of [
    "#clocks=330222212&hint=&step=3",
    "#lights-out=111101111&grid=3x3&setup=",
    "#clocks=330222212&play=1,2x-1&length=7",
    "#clocks=330222212&play=1&length=4&answer=&step=2",
    "#hourglass=13,11,27&plan=1&step=4&within=2",
    "#lights-out=2101&grid=2x2&positions=3&step=2&order=3,1",
    "#rubiks-clock=UR3%2B&play=&length=1&side=back&pins=0110&wheel=2",
    "#hourglass=4,7,9&unit=seconds",
    "#hourglass=4+7,2%252C5,9",
  ]) {
    assert.equal(linkTo(withLinkOpened(INITIAL_APP, link)), link);
  }
});

test("a riddle typed into the address has a field for each number", () => {
  for (const link of ["4, 7, 9", "4,%207,%209", "4+7+9"]) {
    assert.deepEqual(withLinkOpened(INITIAL_APP, `#hourglass=${link}`).riddleHistory.work.task.times, [
      "4",
      "7",
      "9",
    ]);
  }
});

test("a link over one's own puzzle can be undone, and a broken one leaves it", () => {
  const app = edited(INITIAL_APP, page.withNewMove);
  assert.deepEqual(page.undone(withLinkOpened(app, "#file=x").workspaces.own.history).work, setupOf(app));
  assert.deepEqual(withLinkOpened(app, "#draft=%7B"), {
    ...app,
    linkFault: "it has been cut short or changed",
  });
});
