// The choice of a dial puzzle and its size, and its rules in words.

import type { JSX } from "preact";
import { replyOf, useAnswer } from "../engine/hooks";
import type { Puzzle } from "../engine/protocol";
import { type App, deskOf, OWN, withView } from "../state/app";
import { draftOf, withDraft, withRules } from "../state/desk";
import { GAMES, withPlates } from "../state/games";
import { update } from "../store";
import { BrokenLink, Field, NoReply, Numbers } from "../view/controls";
import { sentence } from "../view/words";
import type { OpenDesk } from "./use-desk";

const LARGEST_SIDE = 12;
const MOST_PLATES = 8;

function title(name: string): string {
  const words = name.replace("rubiks", "rubik's").replaceAll("-", " ");
  return words.replace(/(^| )\w/g, (start) => start.toUpperCase());
}

function Size({ open: { desk, drawn, change } }: { open: OpenDesk }): JSX.Element | null {
  const { source } = desk;
  const draft = draftOf(desk);
  if (draft?.game === "lock" && drawn?.look === "lock") {
    const choose = (plates: number): void =>
      change((now) => withDraft(now, draft, (lock, earlier) => withPlates(lock, plates, earlier)));
    return (
      <Numbers
        id="plates"
        label="Plates"
        least={2}
        most={MOST_PLATES}
        value={draft.columns}
        onChoose={choose}
      />
    );
  }
  if (source.kind !== "builtIn" || drawn?.size == null) return null;
  const [rows = 1, columns = 1] = source.grid?.split(/\D/).map(Number) ?? drawn.size;
  const resize = (grid: string): void => change((now) => withRules(now, { ...source, grid }));
  return (
    <>
      <Numbers
        id="rows"
        label="Rows"
        least={1}
        most={LARGEST_SIDE}
        value={rows}
        onChoose={(value) => resize(`${value}x${columns}`)}
      />
      <Numbers
        id="columns"
        label="Columns"
        least={1}
        most={LARGEST_SIDE}
        value={columns}
        onChoose={(value) => resize(`${rows}x${value}`)}
      />
    </>
  );
}

export function Picker({ app, open }: { app: App; open: OpenDesk }): JSX.Element {
  const builtIns = replyOf(useAnswer("catalog", {})) ?? [];
  const ownName = draftOf(deskOf(app, OWN))?.name;
  return (
    <div class="fields">
      <Field label="Puzzle" isWide>
        <select
          id="puzzle"
          value={app.chosen}
          onChange={(event) => update((now) => withView(now, { chosen: event.currentTarget.value }))}
        >
          {builtIns.map((name) => (
            <option key={name} value={name}>
              {title(name)}
            </option>
          ))}
          {Object.entries(GAMES).map(([name, game]) => (
            <option key={name} value={name}>
              {game.title}
            </option>
          ))}
          <option key={OWN} value={OWN}>
            Your own{ownName ? `: ${ownName}` : ""}
          </option>
        </select>
      </Field>
      <Size open={open} />
    </div>
  );
}

export function EditRules({ app }: { app: App }): JSX.Element {
  return (
    <button id="edit" onClick={() => update((now) => withView(now, { screen: "make", edited: app.chosen }))}>
      Edit the rules
    </button>
  );
}

/** Stands for a screen whose puzzle has not opened. */
export function Unopened({ app, open }: { app: App; open: OpenDesk }): JSX.Element {
  const { opening, desk, change } = open;
  const { source } = desk;
  if (opening.status === "refused" && source.kind === "builtIn" && source.grid === null)
    return <BrokenLink words={opening.words} />;
  return (
    <section>
      <Picker app={app} open={open} />
      <NoReply answer={opening} waiting="Opening…" refused="These rules do not work" />
      {opening.status === "refused" &&
        (source.kind === "builtIn" ? (
          <button onClick={() => change((now) => withRules(now, { ...source, grid: null }))}>
            Take the usual size
          </button>
        ) : (
          <EditRules app={app} />
        ))}
    </section>
  );
}

export function Rules({ puzzle }: { puzzle: Puzzle }): JSX.Element {
  return (
    <details>
      <summary>The rules</summary>
      <p class="quiet">{[...puzzle.rules, puzzle.note && sentence(puzzle.note)].join(" ")}</p>
    </details>
  );
}
