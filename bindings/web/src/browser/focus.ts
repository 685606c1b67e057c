// Gives the keyboard's focus a useful place when a screen changes, or the control that had it goes.

/** The first that a screen has. None is a field, which would raise a phone's keyboard. */
const FOCUS_TARGETS = [
  "#next",
  ".moves button",
  "button.pin",
  '.tile[tabindex="0"]',
  '.line [aria-pressed="true"]',
  ".card button",
];

let focused: Element | null = null;

/** Until the screen has a landing, it holds the focus itself. */
export function focusMainControl(): void {
  const main = document.querySelector("main");
  const targets = FOCUS_TARGETS.map((selector) => main?.querySelector<HTMLElement>(selector));
  (targets.find(Boolean) ?? main)?.focus({ preventScroll: true });
}

export function keepFocus(): void {
  addEventListener("focusin", () => {
    focused = document.activeElement;
  });
  new MutationObserver(() => {
    if (focused !== null && (!focused.isConnected || focused.matches("main:focus"))) focusMainControl();
  }).observe(document.body, { childList: true, subtree: true });
}
