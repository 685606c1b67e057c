// Saving a puzzle as a definition, and opening one.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { replyOf, useQuery } from "../engine/hooks";
import { withFile } from "../state/app";
import { stateOf } from "../state/setup";
import { update } from "../store";
import { NoReply } from "../view/controls";
import type { OpenWorkspace } from "./use-workspace";

const MAX_FILE_BYTES = 1 << 20;

export function Save({ open: { setup, source, puzzle } }: { open: OpenWorkspace }): JSX.Element {
  const [isAsked, setAsked] = useState(false);
  const file = replyOf(
    useQuery("save", isAsked && puzzle ? { source, state: stateOf(setup, puzzle) } : null),
  );
  useLayoutEffect(() => {
    if (file === null) return;
    const href = URL.createObjectURL(new Blob([file], { type: "application/toml" }));
    Object.assign(document.createElement("a"), { href, download: `${puzzle?.name ?? ""}.toml` }).click();
    setAsked(false);
  }, [file]);
  return (
    <button id="save" aria-disabled={puzzle === null} onClick={() => setAsked(puzzle !== null)}>
      Save as a file
    </button>
  );
}

/** The "Open a file" button. The engine checks the file first, so one that does not open replaces nothing. */
export function Open(): JSX.Element {
  const [problem, setProblem] = useState("");
  const [text, setText] = useState<string | null>(null);
  const opening = useQuery("draft", text === null ? null : { source: { kind: "file", text } });
  const editable = replyOf(opening);
  useLayoutEffect(() => {
    if (text === null || editable === null) return;
    setText(null);
    update((app) => withFile(app, text, editable));
  }, [editable]);

  const read = (chooser: HTMLInputElement): void => {
    const file = chooser.files?.[0];
    if (file === undefined) return;
    chooser.value = "";
    setText(null);
    setProblem(file.size > MAX_FILE_BYTES ? "That file is too large to be a puzzle's rules." : "");
    if (file.size > MAX_FILE_BYTES) return;
    // Unlike `File.text`, `FileReader` detects UTF-16 by its byte order mark, and Windows may save files that
    // way.
    const reader = new FileReader();
    reader.onload = () => setText(reader.result as string);
    reader.onerror = () => setProblem("That file cannot be read.");
    reader.readAsText(file);
  };
  // The input has no `accept` attribute, since iOS would then grey out every .toml file.
  return (
    <>
      <label class="button">
        Open a file
        <input
          id="file"
          class="visually-hidden"
          type="file"
          onChange={(event) => read(event.currentTarget)}
        />
      </label>
      <div class="whole-line bad" role="alert">
        {problem}
        {text !== null && <NoReply query={opening} waiting="Opening…" refused="That file does not open" />}
      </div>
    </>
  );
}
