// A puzzle of a chosen length is dealt, played and graded.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { replyOf, useAnswer, useLatest } from "../engine/hooks";
import type { Lengths, Move, Played, Puzzle } from "../engine/protocol";
import { type App, withDesk, withView } from "../state/app";
import { dealt, draftOf, type Game, newGame, withGame, withKept, withMove, withMoves } from "../state/desk";
import type { Draft } from "../state/draft";
import { instruction, moveName } from "../state/games";
import { update } from "../store";
import { Board, stepMarks, Thumbnail } from "../view/board";
import { Dock, Field, NoReply, Toggle } from "../view/controls";
import { capitalised, counted, sentence } from "../view/words";
import { Picker, Rules, Unopened } from "./picker";
import { type OpenDesk, useDesk } from "./use-desk";

const MOST_LISTED_LENGTHS = 1000;

const freshGame = (): Game => newGame(Math.floor(Math.random() * 2 ** 32));

function Verdict({ played }: { played: Played }): JSX.Element {
  const best = counted(played.best ?? 0, "move");
  const made = counted(played.grade.played ?? played.words.length, "move");
  const [title, words] = {
    optimal: ["Solved, and optimal", `${made}. No answer is shorter.`],
    suboptimal: ["Solved, but not optimal", `You took ${made}, and it can be done in ${best}.`],
    invalid: [played.best === null ? "This one is impossible" : `Solve it in ${best}`, `${made} so far.`],
  }[played.grade.verdict];
  return (
    <>
      <h2 class={played.grade.verdict === "optimal" ? "good" : ""}>{title}</h2>
      <p class="quiet">{words}</p>
    </>
  );
}

/** The length of the game in view, which a link or an earlier deal may have set. Until it is known, the chosen one. */
function shownLength(chosen: number, lengths: Lengths | null, best: number | null): number {
  if (best !== null && best >= 1 && best <= MOST_LISTED_LENGTHS) return best;
  return lengths?.isExact ? Math.min(chosen, lengths.longest) : chosen;
}

function Difficulty({ length, lengths }: { length: number; lengths: Lengths | null }): JSX.Element {
  const longest = Math.min(Math.max(lengths?.longest ?? 0, length), MOST_LISTED_LENGTHS);
  const deal = (chosen: number): void =>
    update((now) =>
      withDesk({ ...now, length: chosen }, now.chosen, (desk) => ({ ...desk, game: freshGame() })),
    );
  return (
    <div class="fields">
      <Field label="Difficulty" isWide>
        <select id="difficulty" value={length} onChange={(event) => deal(Number(event.currentTarget.value))}>
          {Array.from({ length: longest }, (_, below) => (
            <option value={below + 1}>{counted(below + 1, "move")}</option>
          ))}
          {lengths?.isExact === false && <option value={longest + 1}>Look for a longer one</option>}
        </select>
      </Field>
      <button id="deal" onClick={() => deal(length)}>
        New puzzle
      </button>
    </div>
  );
}

function MoveButtons({
  puzzle,
  draft,
  onMove,
}: {
  puzzle: Puzzle;
  draft: Draft | null;
  onMove: (move: Move) => void;
}): JSX.Element {
  const buttons = puzzle.moves.map(({ name, dials }, index) =>
    puzzle.look === "lock" ? (
      [1, -1].map((times) => (
        <button
          id={`move-${index}${times < 0 ? "-back" : ""}`}
          aria-label={`Plate ${index + 1} ${times < 0 ? "right" : "left"}`}
          onClick={() => onMove({ index, times })}
        >
          {times < 0 ? `${index + 1} →` : `← ${index + 1}`}
        </button>
      ))
    ) : (
      <button id={`move-${index}`} onClick={() => onMove({ index, times: 1 })}>
        <Thumbnail puzzle={puzzle} dials={dials} />
        {capitalised(moveName(draft, index) ?? "") || name}
      </button>
    ),
  );
  return <div class="moves">{buttons}</div>;
}

function Table({
  app,
  open,
  puzzle,
  game,
  start,
}: {
  app: App;
  open: OpenDesk;
  puzzle: Puzzle;
  game: Game;
  start: string;
}): JSX.Element {
  const { source } = open.desk;
  const draft = draftOf(open.desk);
  const [isBackwards, setBackwards] = useState(false);
  const change = (changed: (game: Game) => Game): void => open.change((desk) => withGame(desk, changed));
  const playing = useAnswer("play", { source, start, moves: game.moves });
  const current = replyOf(playing);
  const played = useLatest(playing);
  useLayoutEffect(() => {
    if (current !== null && current.kept.length < game.moves.length)
      change((now) => withKept(now, game.moves, current.kept, current.blocked));
  });
  const hinting = useAnswer(
    "solve",
    game.wantsHint && current !== null ? { source, state: current.state } : null,
  );
  const hint = replyOf(hinting)?.steps[0];
  const isOver = played !== null && played.grade.verdict !== "invalid";
  const make = ({ index, times }: Move): void => {
    const way = puzzle.reversible ? times * (isBackwards ? -1 : 1) : 1;
    if (!isOver || current === null) change((now) => withMove(now, puzzle, { index, times: way }));
  };
  const showAnswer = (): void =>
    update((now) =>
      withDesk(withView(now, { screen: "solve" }), app.chosen, (desk) => ({
        ...desk,
        typed: start,
        step: 0,
        isFollowing: true,
        isHintOnly: false,
      })),
    );
  const isFresh = game.moves.length === 0;
  const buttons = (
    <>
      <button
        id="undo"
        aria-disabled={isFresh}
        onClick={() => change((now) => withMoves(now, now.moves.slice(0, -1)))}
      >
        Undo
      </button>
      <button id="restart" aria-disabled={isFresh} onClick={() => change((now) => withMoves(now, []))}>
        Start again
      </button>
      <button id="hint" aria-disabled={isOver} onClick={() => change((now) => ({ ...now, wantsHint: true }))}>
        Hint
      </button>
    </>
  );
  return (
    <>
      <section aria-label="Puzzle" class="playing">
        {played && (
          <Board
            puzzle={puzzle}
            draft={draft}
            state={played.state}
            marks={stepMarks(puzzle, hint ? [hint] : [])}
            step={hint}
            onTap={puzzle.presses ? (index, times) => make({ index, times }) : null}
          />
        )}
        {!puzzle.presses && <MoveButtons puzzle={puzzle} draft={draft} onMove={make} />}
        {puzzle.reversible && puzzle.look !== "lock" && (
          <Toggle id="backwards" label="Play backwards" isOn={isBackwards} onToggle={setBackwards} />
        )}
      </section>
      <div>
        <Dock buttons={buttons}>
          {played ? (
            <Verdict played={played} />
          ) : (
            <NoReply answer={playing} waiting="Solving…" refused="This game does not open" />
          )}
          {game.blocked && <p class="bad">{sentence(game.blocked)}</p>}
          {game.wantsHint && <NoReply answer={hinting} waiting="Solving…" refused="No hint" />}
          {hint && <p class="instruction">Hint: {instruction(draft, hint)}.</p>}
          {!isOver && replyOf(hinting)?.steps.length === 0 && (
            <p class="bad">It cannot be solved from here.</p>
          )}
        </Dock>
        <p>
          <code id="played">{played?.words.join(" ")}</code>
        </p>
        <button id="answer" onClick={showAnswer}>
          Show the answer
        </button>
        <Rules puzzle={puzzle} />
      </div>
    </>
  );
}

export function PlayScreen({ app }: { app: App }): JSX.Element {
  const open = useDesk(app, app.chosen);
  const { desk, puzzle, change } = open;
  const { source, game } = desk;
  const dealing = useAnswer(
    "deal",
    puzzle && game?.start === null ? { source, length: app.length, seed: game.seed } : null,
  );
  const lengths = replyOf(useAnswer("lengths", puzzle && { source }));
  const start = replyOf(dealing);
  const unplayed = replyOf(
    useAnswer("play", puzzle && game?.start != null ? { source, start: game.start, moves: [] } : null),
  );
  useLayoutEffect(() => {
    if (game === null) change((now) => ({ ...now, game: now.game ?? freshGame() }));
    else if (start !== null) change((now) => withGame(now, (undealt) => dealt(undealt, game.seed, start)));
  });
  if (open.drawn === null) return <Unopened app={app} open={open} />;
  return (
    <>
      <div class="head">
        <Picker app={app} open={open} />
        <Difficulty length={shownLength(app.length, lengths, unplayed?.best ?? null)} lengths={lengths} />
      </div>
      {puzzle && game?.start != null ? (
        <Table key={game.start} app={app} open={open} puzzle={puzzle} game={game} start={game.start} />
      ) : (
        <section role="status">
          <NoReply answer={dealing} waiting="Finding a puzzle…" refused="No such puzzle" />
        </section>
      )}
    </>
  );
}
