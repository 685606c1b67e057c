// The editor of the user's own puzzle: its size, name and switches.

import type { JSX } from "preact";
import { replyOf, useQuery } from "../engine/hooks";
import type { Draft, Look } from "../engine/protocol";
import { type App, defaultSetup, withEdit, withOwnWorkspace, withView } from "../state/app";
import { resized, withPositions } from "../state/draft";
import { type HistoryAction, withFieldClosed } from "../state/history";
import { OWN } from "../state/rules";
import { startedAfresh, withHistory } from "../state/workspace";
import { update } from "../store";
import { CopyLink, Dock, Field, NoReply, NumberSelect, Toggle } from "../view/controls";
import { UndoAndRedo } from "../view/history";
import { sentence } from "../view/words";
import { Open, Save } from "./files";
import { type Editing, MoveEditor } from "./move-editor";
import { useWorkspace } from "./use-workspace";

const MAX_ACROSS = 12;
const MAX_POSITIONS = 60;

const MEANINGS: Partial<Record<Look, string>> = {
  lock: "Move k slides plate k one hole to the left. A plate at +1 goes with it, and one at −1 against it.",
  cubes: "Move k is a hit on cube k, and +1 is clockwise.",
  compass: "A move is rings that rotate together, and + is clockwise.",
};

const changeHistory = (action: HistoryAction): void =>
  update((now) => withOwnWorkspace(now, (workspace) => withHistory(workspace, action)));

function Size({ draft, edit }: Editing): JSX.Element {
  return (
    <div class="fields">
      <NumberSelect
        id="columns"
        label="Dials across"
        min={1}
        max={MAX_ACROSS}
        value={draft.columns}
        onChoose={(columns) => edit((now) => resized(now, now.rows, columns))}
      />
      <NumberSelect
        id="rows"
        label="Rows"
        min={1}
        max={MAX_ACROSS}
        value={draft.rows}
        onChoose={(rows) => edit((now) => resized(now, rows, now.columns))}
      />
      <NumberSelect
        id="positions"
        label="Positions"
        min={2}
        max={MAX_POSITIONS}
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
  const open = useWorkspace(app, OWN);
  const { workspace, source, opening, puzzleToDraw } = open;
  const converted = replyOf(useQuery("draft", source.kind === "file" ? { source } : null));
  const editingOf = (draft: Draft): Editing => ({
    draft,
    puzzle: puzzleToDraw,
    edit: (change, field) => update((now) => withEdit(now, draft, change, field)),
    closeField: () => changeHistory(withFieldClosed),
  });
  const draft = source.kind === "draft" ? source.draft : converted?.draft;
  const editing = draft && editingOf(draft);
  const buttons = (
    <>
      <UndoAndRedo history={workspace.history} onAction={changeHistory} />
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
      <section aria-label="Dials and moves" class="stage form">
        {editing && <Size {...editing} />}
        {editing && <MoveEditor {...editing} />}
        <p class="quiet">{puzzleToDraw && MEANINGS[puzzleToDraw.look]}</p>
      </section>
      <div class="rest">
        <Dock buttons={buttons}>
          {opening.status !== "waiting" && (
            <NoReply query={opening} waiting="" refused="These rules do not work" />
          )}
          {puzzleToDraw?.note && <p class="quiet">{sentence(puzzleToDraw.note)}</p>}
        </Dock>
        {editing && <Switches {...editing} />}
        <div class="row">
          <button
            id="clear"
            onClick={() =>
              update((now) => withOwnWorkspace(now, (own) => startedAfresh(own, defaultSetup(OWN))))
            }
          >
            Start afresh
          </button>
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
