// Moves the keyboard's focus to a useful control when the screen changes, or when the focused control is
// removed.

/** The controls to focus, best first. None is a text field, since that would raise a phone's keyboard. */
const FOCUS_TARGETS = [
  "#next",
  ".moves button",
  ".track button",
  "button.pin",
  ".form .line button",
  '.tile[tabindex="0"]',
  '.line [aria-pressed="true"]',
  ".card button",
];

let focused: Element | null = null;

/**
 * Focuses the screen's best control. If it has none yet, `main` holds the focus until `keepFocus` sees one
 * appear.
 */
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
