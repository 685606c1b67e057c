// An hourglass whose sand runs from one step to the next.

import type { JSX } from "preact";
import { type Unit, UNITS } from "../state/riddle";
import { letter } from "./words";

const OUTLINE = "M-26 -46H26C26 -20 5 -12 3 0C5 12 26 20 26 46H-26C-26 20 -5 12 -3 0C-5 -12 -26 -20 -26 -46Z";

interface Props {
  glass: number;
  time: string;
  unit: Unit;
  /** How much of that time is on top. */
  top: string;
  wasFlipped: boolean;
  isToFlip: boolean;
}

export function Glass({ glass, time, unit, top, wasFlipped, isToFlip }: Props): JSX.Element {
  return (
    <figure class={isToFlip ? "glass to-flip" : "glass"}>
      <svg
        viewBox="-36 -54 72 108"
        aria-hidden
        class={wasFlipped ? "flipped" : ""}
        style={{ "--top": Number(top) / Number(time) }}
      >
        <clipPath id={`glass-${glass}`}>
          <path d={OUTLINE} />
        </clipPath>
        <g clip-path={`url(#glass-${glass})`}>
          <rect class="top" x="-26" y="-42" width="52" height="42" />
          <rect class="bottom" x="-26" y="16" width="52" height="30" />
        </g>
        <path class="outline" d={OUTLINE} />
        <path class="ends" d="M-30 -48H30M-30 48H30" />
      </svg>
      <figcaption>
        <b>
          {letter(glass)}: {time} {UNITS[unit]}
        </b>
        <span class="quiet">{top} on top</span>
      </figcaption>
    </figure>
  );
}
