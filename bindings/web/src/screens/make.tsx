// The editor of the user's own puzzle: its size, name and switches.

import type { JSX } from "preact";
import { replyOf, useAnswer } from "../engine/hooks";
import type { Draft, Look } from "../engine/protocol";
import { type App, firstSetup, OWN, withEdit, withOwnDesk, withView } from "../state/app";
import { withHistory, withOtherPuzzle } from "../state/desk";
import { resized, withPositions } from "../state/draft";
import { closed, type Travel } from "../state/history";
import { update } from "../store";
import { CopyLink, Dock, Field, NoReply, Numbers, Toggle } from "../view/controls";
import { Previous, UndoAndRedo } from "../view/history";
import { sentence } from "../view/words";
import { Open, Save } from "./files";
import { type Editing, MoveEditor } from "./move-editor";
import { useDesk } from "./use-desk";

const MOST_ACROSS = 12;
const MOST_POSITIONS = 60;

const MEANINGS: Partial<Record<Look, string>> = {
  lock: "Move k slides plate k one hole to the left. A plate at +1 goes with it, and one at −1 against it.",
  cubes: "Move k is a hit on cube k, and +1 is clockwise.",
  compass: "A move is rings that rotate together, and + is clockwise.",
};

const travel = (way: Travel): void => update((now) => withOwnDesk(now, (desk) => withHistory(desk, way)));

function Size({ draft, edit }: Editing): JSX.Element {
  return (
    <div class="fields">
      <Numbers
        id="columns"
        label="Dials across"
        least={1}
        most={MOST_ACROSS}
        value={draft.columns}
        onChoose={(columns) => edit((now) => resized(now, now.rows, columns))}
      />
      <Numbers
        id="rows"
        label="Rows"
        least={1}
        most={MOST_ACROSS}
        value={draft.rows}
        onChoose={(rows) => edit((now) => resized(now, rows, now.columns))}
      />
      <Numbers
        id="positions"
        label="Positions"
        least={2}
        most={MOST_POSITIONS}
        value={draft.positions}
        onChoose={(positions) => edit((now) => withPositions(now, positions))}
      />
    </div>
  );
}

function Switches({ draft, edit, closeField }: Editing): JSX.Element {
  const toggle = (
    id: string,
    label: string,
    key: "fromOne" | "reversible" | "stops" | "anyAmount",
  ): JSX.Element => (
    <Toggle
      id={id}
      label={label}
      isOn={draft[key]}
      onToggle={(isOn) => edit((now) => ({ ...now, [key]: isOn }))}
    />
  );
  const rename = (name: string): void => edit((now) => ({ ...now, name }), "name");
  return (
    <>
      <Field label="Name">
        <input
          id="name"
          value={draft.name}
          maxLength={100}
          onInput={(event) => rename(event.currentTarget.value)}
          onChange={closeField}
        />
      </Field>
      {draft.symbols === undefined && toggle("from-one", "Positions count from 1", "fromOne")}
      {toggle("reversible", "Moves can be played backwards", "reversible")}
      {toggle("stops", "Dials stop at both ends", "stops")}
      {toggle("any-amount", "Any amount of a move counts as one", "anyAmount")}
    </>
  );
}

export function MakeScreen({ app }: { app: App }): JSX.Element {
  const open = useDesk(app, OWN);
  const { desk, source, opening, drawn } = open;
  const converted = replyOf(useAnswer("draft", source.kind === "file" ? { source } : null));
  const editingOf = (draft: Draft): Editing => ({
    draft,
    puzzle: drawn,
    edit: (change, field) => update((now) => withEdit(now, draft, change, field)),
    closeField: () => travel(closed),
  });
  const draft = source.kind === "draft" ? source.draft : converted?.draft;
  const editing = draft && editingOf(draft);
  const buttons = (
    <>
      <UndoAndRedo history={desk.history} onTravel={travel} />
      <button
        id="solve"
        class="primary"
        onClick={() => update((now) => withView(now, { screen: "solve", chosen: OWN }))}
      >
        Solve it →
      </button>
    </>
  );
  return (
    <>
      <section aria-label="Dials and moves">
        {editing && <Size {...editing} />}
        {editing && <MoveEditor {...editing} />}
        <p class="quiet">{drawn && MEANINGS[drawn.look]}</p>
      </section>
      <div>
        <Dock buttons={buttons}>
          {opening.status !== "waiting" && (
            <NoReply answer={opening} waiting="" refused="These rules do not work" />
          )}
          {drawn?.note && <p class="quiet">{sentence(drawn.note)}</p>}
        </Dock>
        {editing && <Switches {...editing} />}
        <div class="row">
          <button
            id="clear"
            onClick={() => update((now) => withOwnDesk(now, (own) => withOtherPuzzle(own, firstSetup(OWN))))}
          >
            Start afresh
          </button>
          <Previous history={desk.history} onTravel={travel} />
        </div>
        <div class="row">
          <CopyLink app={app} />
          <Save open={open} />
          <Open />
        </div>
        <p class="quiet">A saved file also works with the puzq command.</p>
      </div>
    </>
  );
}
