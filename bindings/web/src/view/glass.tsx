// An hourglass whose sand runs from one step to the next.

import type { JSX } from "preact";
import { letter } from "./words";

const OUTLINE = "M-26 -46H26C26 -20 5 -12 3 0C5 12 26 20 26 46H-26C-26 20 -5 12 -3 0C-5 -12 -26 -20 -26 -46Z";

interface Props {
  glass: number;
  minutes: string;
  /** The minutes of sand on top. */
  top: string;
  isFlipped: boolean;
}

export function Glass({ glass, minutes, top, isFlipped }: Props): JSX.Element {
  return (
    <figure class="glass">
      <svg
        viewBox="-36 -54 72 108"
        aria-hidden
        class={isFlipped ? "flipped" : ""}
        style={{ "--top": Number(top) / Number(minutes) }}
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
          {letter(glass)}: {minutes} min
        </b>
        <span class="quiet">{top === "0" ? "none on top" : `${top} on top`}</span>
      </figcaption>
    </figure>
  );
}
