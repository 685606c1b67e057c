// Hourglasses whose sand runs from one step to the next.

import { el, shape } from "./dom";

const OUTLINE = "M-26 -46H26C26 -20 5 -12 3 0C5 12 26 20 26 46H-26C-26 20 -5 12 -3 0C-5 -12 -26 -20 -26 -46Z";

export function glassName(glass: number): string {
  return String.fromCharCode(65 + glass);
}

export class Glass {
  readonly element: HTMLElement;
  private readonly picture: SVGElement;
  private readonly left = el("span", { class: "quiet" });

  constructor(
    glass: number,
    private readonly minutes: string,
  ) {
    const clip = shape("clipPath", { id: `glass-${glass}` }, shape("path", { d: OUTLINE }));
    const heaps = [
      shape("rect", { class: "top", x: -26, y: -42, width: 52, height: 42 }),
      shape("rect", { class: "bottom", x: -26, y: 16, width: 52, height: 30 }),
    ];
    const frame = [
      shape("path", { class: "outline", d: OUTLINE }),
      shape("path", { class: "ends", d: "M-30 -48H30M-30 48H30" }),
    ];
    this.picture = shape(
      "svg",
      { viewBox: "-36 -54 72 108", "aria-hidden": true },
      clip,
      shape("g", { "clip-path": `url(#glass-${glass})` }, ...heaps),
      ...frame,
    );
    this.element = el(
      "figure",
      { class: "glass" },
      this.picture,
      el("figcaption", {}, el("b", {}, `${glassName(glass)}: ${minutes} min`), this.left),
    );
  }

  /** Shows so many minutes on top. Sand takes a moment to run, and a flipped glass turns over. */
  show(top: string, isFlipped: boolean): void {
    this.picture.classList.toggle("still", isFlipped);
    this.picture.style.setProperty("--top", String(Number(top) / Number(this.minutes)));
    this.left.textContent = top === "0" ? "run out" : `${top} on top`;
    if (isFlipped && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.picture.animate({ transform: ["rotate(-180deg)", "none"] }, { duration: 450, easing: "ease-out" });
    }
  }
}
