// The state's functions, with no browser and no engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as page from "../target/state.js";

const { FIRST, FIRST_DRAFT, GAMES, deskOf, draftOf, linkTo, opened, startOf } = page;

function puzzleOf(rows, columns, positions) {
  const cells = Array.from({ length: rows * columns }, (_, at) => ({
    row: Math.floor(at / columns),
    column: at % columns,
  }));
  const typed = Array.from({ length: positions }, (_, position) => String(position));
  return { cells, typed, positions: cells.map(() => positions), goal: cells.map(() => 0), example: null };
}

const edited = (desk, change) => page.withDraft(desk, FIRST_DRAFT, change);
const own = () => deskOf(FIRST, page.OWN);

test("a board outlives changes of size and positions", () => {
  const desk = page.withStart(own(), puzzleOf(2, 2, 5), [1, 2, 3, 4]);
  const small = page.withDialTurned(desk, puzzleOf(1, 2, 5), 0, -1);
  assert.deepEqual(startOf(small, puzzleOf(2, 3, 5)), [0, 2, 0, 3, 4, 0]);
  assert.deepEqual(startOf(desk, puzzleOf(2, 2, 3)), [1, 2, 2, 2]);
  assert.deepEqual(startOf(edited(desk, page.withNewMove), puzzleOf(2, 2, 5)), [1, 2, 3, 4]);
});

test("fewer dials or plates, and then as many again, keep the rules", () => {
  const across = (desk, columns) =>
    edited(desk, (draft, earlier) => page.resized(draft, 1, columns, earlier));
  assert.deepEqual(draftOf(across(across(across(own(), 2), 1), 3)).moves, FIRST_DRAFT.moves);

  const plates = (desk, count) => edited(desk, (lock, earlier) => page.withPlates(lock, count, earlier));
  const lock = edited(deskOf(FIRST, "lock"), (draft) =>
    page.withNextLink(page.withNextLink(draft, 3, 0), 1, 3),
  );
  assert.deepEqual(draftOf(plates(plates(lock, 3), 4)), draftOf(lock));
  assert.deepEqual(draftOf(plates(lock, 5)).goal, [3, 3, 3, 3, 3]);
});

test("every edit can be undone", () => {
  const changes = [
    (draft) => page.withoutMove(draft, 1),
    (draft) => page.withPositions(draft, 2),
    (draft) => page.withPresses(draft, true),
  ];
  const desk = changes.reduce(edited, own());
  assert.deepEqual(draftOf(changes.reduce((now) => page.undone(now), desk)), FIRST_DRAFT);
});

test("Solve shows what was last edited, and tabs lose nothing", () => {
  const app = page.withEdit(page.onTab(FIRST, "make"), (desk) => edited(desk, page.withNewMove));
  const later = ["solve", "hourglass", "play", "make", "solve"].reduce(page.onTab, app);
  assert.equal(draftOf(deskOf(later, later.chosen)).moves.length, 4);
});

test("a late reply changes nothing newer", () => {
  const puzzle = puzzleOf(1, 3, 3);
  const asked = { ...own(), typed: "111" };
  const tapped = page.withDialTurned(asked, puzzle, 0, 1);
  assert.equal(page.withRead(tapped, asked, puzzle, { state: [1, 1, 1], note: null }), tapped);
  assert.equal(page.withExample(tapped, asked.source, puzzle), tapped);
  assert.equal(page.dealt(page.newGame(2), 1, "111").start, null);

  const [first, blocked, newer] = [0, 1, 2].map((index) => ({ index, times: 1 }));
  const game = page.newGame(0, "111", [first, blocked, newer]);
  assert.deepEqual(page.withKept(game, [first, blocked], [first], "a stop").moves, [first, newer]);
  assert.equal(page.withKept(game, [blocked], [], "a stop"), game);
});

test("a link opens as what it was made from", () => {
  const lock = new URLSearchParams({ draft: JSON.stringify(GAMES.lock.draft), state: "1234" });
  for (const link of [
    "#clocks=330222212&hint=&step=3",
    "#lights-out=111101111&grid=3x3&setup=",
    "#clocks=330222212&play=1,2x-1&length=7",
    "#hourglass=13,11,27&plan=1&step=4",
    "#hourglass=4+7,2%252C5,9",
    linkTo(opened(FIRST, `#${lock}&edit`), null),
  ]) {
    assert.equal(linkTo(opened(FIRST, link), null), link);
  }
});

test("a riddle typed into the address has a field for each number", () => {
  for (const link of ["4, 7, 9", "4,%207,%209", "4+7+9"]) {
    assert.deepEqual(opened(FIRST, `#hourglass=${link}`).riddle.minutes, ["4", "7", "9"]);
  }
});

test("a link over one's own puzzle can be undone, and a broken one leaves it", () => {
  const app = page.withEdit(FIRST, (desk) => edited(desk, page.withNewMove));
  assert.equal(draftOf(page.undone(deskOf(opened(app, "#file=x"), page.OWN))).moves.length, 4);
  assert.deepEqual(opened(app, "#draft=%7B"), { ...app, isLinkBroken: true });
});
