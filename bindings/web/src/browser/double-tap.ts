// Stops the second tap of a double tap from hitting a control that appeared under the finger after the first.

const DOUBLE_TAP_MS = 500;

interface Tap {
  x: number;
  y: number;
  time: number;
  control: HTMLElement | null;
  /** The control's id when it was tapped, since Preact may reuse its element for another control. */
  id: string | undefined;
}

let last: Tap | null = null;

function controlAt(x: number, y: number): HTMLElement | null {
  return document.elementFromPoint(x, y)?.closest("button, label, summary") ?? null;
}

function blockNewControl(): void {
  if (last === null) return;
  const left = last.time + DOUBLE_TAP_MS - performance.now();
  const control = left > 0 ? controlAt(last.x, last.y) : null;
  if (control === null || (control === last.control && control.id === last.id)) return;
  control.style.pointerEvents = "none";
  setTimeout(() => control.style.removeProperty("pointer-events"), left);
}

export function guardAgainstDoubleTaps(): void {
  const remember = ({ clientX: x, clientY: y }: PointerEvent): void => {
    const control = controlAt(x, y);
    last = control && { x, y, time: performance.now(), control, id: control.id };
  };
  addEventListener("pointerup", remember, { capture: true });
  new MutationObserver(blockNewControl).observe(document.body, {
    childList: true,
    characterData: true,
    attributeFilter: ["id"],
    subtree: true,
  });
}
