// Makes elements. Strings only ever become text nodes and attribute values, so names stay text.

import { Overtaken, Refusal } from "./engine";

export type Child = Node | string | null | false;
type Attributes = Record<string, string | number | boolean | null>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || (value === false && !name.startsWith("aria-"))) continue;
    element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function shape(
  tag: keyof SVGElementTagNameMap,
  attributes: Attributes,
  ...children: Child[]
): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A button. Its `id` is how it keeps the focus when the screen is drawn again. */
export function button(
  id: string,
  label: Child,
  action: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = el("button", { id, type: "button", ...attributes }, label);
  made.onclick = () => {
    if (made.getAttribute("aria-disabled") !== "true") action();
  };
  return made;
}

export function field(label: string, control: HTMLElement): HTMLElement {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

export interface Choice {
  value: string;
  label: string;
}

export function select(
  id: string,
  choices: Choice[],
  chosen: string,
  change: (value: string) => void,
): HTMLSelectElement {
  const made = el(
    "select",
    { id },
    ...choices.map(({ value, label }) => el("option", { value, selected: value === chosen }, label)),
  );
  made.onchange = () => change(made.value);
  return made;
}

/** A choice of the whole numbers from `least` to `most`, and of the `chosen` one wherever that lies. */
export function numbers(
  id: string,
  least: number,
  most: number,
  chosen: number,
  change: (value: number) => void,
): HTMLSelectElement {
  const values = new Set([...Array.from({ length: most - least + 1 }, (_, at) => least + at), chosen]);
  return select(
    id,
    [...values].map((value) => ({ value: String(value), label: String(value) })),
    String(chosen),
    (value) => change(Number(value)),
  );
}

export function toggle(
  id: string,
  label: string,
  isOn: boolean,
  change: (isOn: boolean) => void,
): HTMLElement {
  const box = el("input", { id, type: "checkbox", checked: isOn });
  box.onchange = () => change(box.checked);
  return el("label", { class: "toggle" }, box, label);
}

/** Back and Next, through so many steps. */
export function stepper(at: number, count: number, show: (at: number) => void): HTMLElement {
  return el(
    "div",
    { class: "row" },
    button("back", "← Back", () => show(at - 1), { "aria-disabled": at === 0 }),
    button("next", "Next →", () => show(at + 1), { class: "primary", "aria-disabled": at === count }),
  );
}

/** Replaces what an element holds, and gives the focus back to the control that had it. */
export function redraw(container: Element, ...children: Child[]): void {
  const focused = container.contains(document.activeElement) ? document.activeElement?.id : undefined;
  container.replaceChildren();
  fill(container, {}, children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Tells a screen reader. */
export function say(words: string): void {
  document.getElementById("spoken")?.replaceChildren(words);
}

export function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Hands `show` the words for a failure, unless a later question has made it moot. */
export function whenRefused(show: (words: string) => void): (error: unknown) => void {
  return (error) => {
    if (error instanceof Overtaken) return;
    const words =
      error instanceof Refusal
        ? sentence(error.message)
        : "This browser cannot run the solver. A newer one should.";
    say(words);
    show(words);
  };
}
