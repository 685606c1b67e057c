// The field in which a state is typed or pasted. The engine reads it first, so a slip leaves the board as it is.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { revealStage } from "../browser/fit";
import { replyOf, useQuery } from "../engine/hooks";
import { textOf } from "../state/setup";
import { withTypedState } from "../state/workspace";
import { Field, NoReply } from "../view/controls";
import type { OpenWorkspace } from "./use-workspace";

export function StateInput({
  open: { setup, source, puzzle, change },
}: {
  open: OpenWorkspace;
}): JSX.Element {
  const [text, setText] = useState("");
  const [submitted, setSubmitted] = useState<{ text: string; source: string } | null>(null);
  // Text that was refused must not be taken later, when it happens to fit other rules.
  const asked = submitted?.source === JSON.stringify(source) ? submitted.text : null;
  const reading = useQuery("read", asked === null ? null : { source, text: asked });
  const state = replyOf(reading);
  useLayoutEffect(() => {
    if (reading.status === "refused")
      document.getElementById("typing-fault")?.scrollIntoView({ block: "nearest" });
    if (state === null || puzzle === null) return;
    setSubmitted(null);
    change((now) => withTypedState(now, puzzle, state));
    revealStage();
  }, [reading.status, asked, puzzle]);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (text.trim() !== "") setSubmitted({ text, source: JSON.stringify(source) });
  };
  const takesScrambles = puzzle?.look === "rubiksClock";
  return (
    <form class="fields" onSubmit={submit}>
      <Field label={takesScrambles ? "Or paste a scramble" : "Or type it, row by row"} isWide>
        <input
          id="typed"
          value={text}
          placeholder={takesScrambles ? "UR3+ DR2- … y2 …" : (textOf(setup) ?? "")}
          autocapitalize="off"
          autocomplete="off"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      <button id="set">Set</button>
      <div id="typing-fault" class="whole-line bad" role="alert">
        {asked !== null && <NoReply query={reading} waiting="Reading…" refused="That is not a state" />}
      </div>
    </form>
  );
}
