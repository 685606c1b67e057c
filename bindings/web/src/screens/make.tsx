// The editor: a puzzle's size, name and switches, and its files.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { replyOf, useAnswer } from "../engine/hooks";
import { type App, OWN, withEdit, withView } from "../state/app";
import { draftOf, startOf, undone, withDraft, withOtherPuzzle } from "../state/desk";
import { type Draft, resized, withPositions } from "../state/draft";
import { GAMES } from "../state/games";
import { linkTo } from "../state/link";
import { update } from "../store";
import { CopyLink, Dock, Field, NoReply, Numbers, Toggle } from "../view/controls";
import { sentence } from "../view/words";
import { type Edit, MoveEditor } from "./move-editor";
import { type OpenDesk, useDesk } from "./use-desk";

const MOST_ACROSS = 12;
const MOST_POSITIONS = 60;
const MOST_FILE_BYTES = 1 << 20;

function Size({ draft, edit }: { draft: Draft; edit: Edit }): JSX.Element {
  return (
    <div class="fields">
      <Numbers
        id="columns"
        label="Dials across"
        least={1}
        most={MOST_ACROSS}
        value={draft.columns}
        onChoose={(columns) => edit((now, earlier) => resized(now, now.rows, columns, earlier))}
      />
      <Numbers
        id="rows"
        label="Rows"
        least={1}
        most={MOST_ACROSS}
        value={draft.rows}
        onChoose={(rows) => edit((now, earlier) => resized(now, rows, now.columns, earlier))}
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

function Switches({ draft, edit }: { draft: Draft; edit: Edit }): JSX.Element {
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
  const rename = (name: string): void => edit((now) => ({ ...now, name }));
  return (
    <>
      <Field label="Name">
        <input
          id="name"
          value={draft.name}
          maxLength={100}
          onInput={(event) => rename(event.currentTarget.value)}
        />
      </Field>
      {draft.symbols === undefined && toggle("from-one", "Positions count from 1", "fromOne")}
      {toggle("reversible", "Moves can be played backwards", "reversible")}
      {toggle("stops", "Dials stop at both ends", "stops")}
      {toggle("any-amount", "Any amount of a move counts as one", "anyAmount")}
    </>
  );
}

function Save({ open: { desk, puzzle } }: { open: OpenDesk }): JSX.Element {
  const [isAsked, setAsked] = useState(false);
  const file = replyOf(
    useAnswer("save", isAsked && puzzle ? { source: desk.source, state: startOf(desk, puzzle) } : null),
  );
  useLayoutEffect(() => {
    if (file === null) return;
    const href = URL.createObjectURL(new Blob([file], { type: "application/toml" }));
    Object.assign(document.createElement("a"), { href, download: `${puzzle?.name ?? ""}.toml` }).click();
    setAsked(false);
  }, [file]);
  return (
    <button id="save" aria-disabled={puzzle === null} onClick={() => setAsked(true)}>
      Save as a file
    </button>
  );
}

function Open(): JSX.Element {
  const [problem, setProblem] = useState("");
  const read = (chooser: HTMLInputElement): void => {
    const file = chooser.files?.[0];
    if (file === undefined) return;
    chooser.value = "";
    setProblem(file.size > MOST_FILE_BYTES ? "That file is too large to be a puzzle's rules." : "");
    if (file.size > MOST_FILE_BYTES) return;
    // Unlike `File.text`, this reads UTF-16 by its byte order mark.
    const reader = new FileReader();
    reader.onload = () =>
      update((app) =>
        withEdit({ ...app, edited: OWN }, (desk) =>
          withOtherPuzzle(desk, { kind: "file", text: reader.result as string }),
        ),
      );
    reader.onerror = () => setProblem("That file cannot be read.");
    reader.readAsText(file);
  };
  // There is no `accept`, since iOS would grey out every .toml file.
  return (
    <>
      <label class="button">
        Open a file
        <input id="file" class="unseen" type="file" onChange={(event) => read(event.currentTarget)} />
      </label>
      <p class="bad">{problem}</p>
    </>
  );
}

export function MakeScreen({ app }: { app: App }): JSX.Element {
  const open = useDesk(app, app.edited);
  const { desk, opening } = open;
  const converted = replyOf(useAnswer("draft", desk.source.kind === "file" ? { source: desk.source } : null));
  const draft = draftOf(desk) ?? converted;
  const edit: Edit = (change) => {
    if (draft !== null) update((now) => withEdit(now, (edited) => withDraft(edited, draft, change)));
  };
  const solved = withView(app, { screen: "solve", chosen: app.edited });
  const buttons = (
    <>
      <button
        id="undo"
        aria-disabled={desk.earlier.length === 0}
        onClick={() => update((now) => withEdit(now, undone))}
      >
        Undo
      </button>
      <button
        id="solve"
        class="primary"
        onClick={() => update((now) => withView(now, { screen: "solve", chosen: now.edited }))}
      >
        Solve it →
      </button>
    </>
  );
  return (
    <>
      <section aria-label="Dials and moves">
        {draft?.game && <p class="quiet">{GAMES[draft.game].howToAdjust}</p>}
        {draft && <Size draft={draft} edit={edit} />}
        {draft && <MoveEditor draft={draft} edit={edit} />}
      </section>
      <div>
        <Dock buttons={buttons}>
          {opening.status !== "waiting" && (
            <NoReply answer={opening} waiting="" refused="These rules do not work" />
          )}
          {open.drawn?.note && <p class="quiet">{sentence(open.drawn.note)}</p>}
        </Dock>
        {draft && <Switches draft={draft} edit={edit} />}
        <div class="row">
          <CopyLink hash={linkTo(solved, open.puzzle)} />
          <Save open={open} />
          <Open />
        </div>
        <p class="quiet">A saved file also works with the puzq command.</p>
      </div>
    </>
  );
}
