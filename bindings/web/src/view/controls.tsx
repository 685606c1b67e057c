// The controls and messages that the screens share.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { LONGEST_LINK } from "../browser/address";
import type { Query } from "../engine/hooks";
import { type App, INITIAL_APP, withView } from "../state/app";
import { linkTo } from "../state/link";
import { update } from "../store";
import { sentence } from "./words";

export function Field({
  label,
  isWide,
  isSnug,
  children,
}: {
  label: string;
  isWide?: boolean;
  /** Whether the field is as wide as its control needs, where others share the width that is left. */
  isSnug?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class={isWide ? "field wide" : isSnug ? "field snug" : "field"}>
      <span>{label}</span>
      {children}
    </label>
  );
}

interface NumberSelectProps {
  id: string;
  label: string;
  min: number;
  max: number;
  value: number;
  onChoose: (value: number) => void;
}

/**
 * A menu of the numbers from `min` to `max`. It also lists `value`, which a link or a file may put outside
 * that range.
 */
export function NumberSelect({ id, label, min, max, value, onChoose }: NumberSelectProps): JSX.Element {
  const range = Array.from({ length: max - min + 1 }, (_, above) => min + above);
  return (
    <Field label={label} isSnug>
      <select id={id} value={value} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
        {[...new Set([...range, value])].map((number) => (
          <option value={number}>{number}</option>
        ))}
      </select>
    </Field>
  );
}

export function Toggle(props: {
  id: string;
  label: string;
  isOn: boolean;
  onToggle: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="toggle">
      <input
        id={props.id}
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onToggle(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/**
 * The panel with the present status or instruction and the main buttons. On a phone it is fixed to the foot
 * of the screen.
 */
export function Dock({
  children,
  buttons,
}: {
  children: ComponentChildren;
  buttons: ComponentChildren;
}): JSX.Element {
  return (
    <section class="dock">
      <div role="status">{children}</div>
      <div class="buttons">{buttons}</div>
    </section>
  );
}

/**
 * Says why a query has no reply: it is waiting, was refused, ran out of memory or failed. Empty once it has
 * one.
 */
export function NoReply({
  query,
  waiting,
  refused,
}: {
  query: Query<unknown>;
  waiting: string;
  refused: string;
}): JSX.Element | null {
  const again = (label: string): JSX.Element => (
    <button id="retry" onClick={query.retry}>
      {label}
    </button>
  );
  switch (query.status) {
    case "done":
      return null;
    case "waiting":
      return <h2 class="waiting">{waiting}</h2>;
    case "refused":
      return (
        <>
          <h2>{refused}</h2>
          <p>{sentence(query.words)}</p>
        </>
      );
    case "outOfMemory":
      return (
        <>
          <h2>This needs more memory</h2>
          <p>It has stopped short of 256 MB. A computer can go on, but a phone may close the tab.</p>
          {again("Go on anyway")}
        </>
      );
    case "failed":
      return (
        <>
          <h2>The solver has stopped</h2>
          <p>Your puzzle is kept. The page needs a browser of 2023 or later.</p>
          {again("Try again")}
        </>
      );
  }
}

export function BrokenLink({ words }: { words: string }): JSX.Element {
  return (
    <section class="card stage">
      <h2>This link does not open</h2>
      <p>{sentence(words)}</p>
      <button onClick={() => update((app) => withView(app, { screen: "solve", chosen: INITIAL_APP.chosen }))}>
        Start with an example
      </button>
    </section>
  );
}

export function CopyLink({ app }: { app: App }): JSX.Element {
  const hash = linkTo(app);
  const [tried, setTried] = useState<{ hash: string; isCopied: boolean } | null>(null);
  if (hash.length > LONGEST_LINK)
    return <p class="quiet whole-line">This puzzle is too large for a link. It can be shared as a file.</p>;
  const address = location.href.replace(/#.*/, "") + hash;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      setTried({ hash, isCopied: true });
    } catch {
      setTried({ hash, isCopied: false });
    }
  };
  const isCopied = tried?.hash === hash ? tried.isCopied : null;
  return (
    <>
      <button id="copy" onClick={() => void copy()}>
        {isCopied ? "Copied" : "Copy link"}
      </button>
      {isCopied === false && <input readOnly value={address} aria-label="The link, to copy by hand" />}
    </>
  );
}
