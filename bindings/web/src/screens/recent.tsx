// The list of recent puzzles, which stands under every screen.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { forget, isStorageRefusing, recentPuzzles } from "../browser/recent-storage";
import type { PuzzleLink } from "../state/link-format";
import type { Recent } from "../state/recent";
import { UNITS } from "../state/riddle";
import type { Rules } from "../state/rules";
import { openLink, update } from "../store";
import { builtInTitle, counted } from "../view/words";

const SHOWN_AT_FIRST = 5;

function titleOf(rules: Rules): string {
  switch (rules.kind) {
    case "builtIn": {
      const positions = rules.positions === null ? null : counted(rules.positions, "position");
      return [builtInTitle(rules.name), rules.grid, positions].filter(Boolean).join(", ");
    }
    case "game":
      return rules.game.name;
    case "draft":
      return rules.draft.name.trim() || "Your own";
    case "file":
      return /^name *= *"(.*)"/m.exec(rules.text)?.[1] ?? "A file";
  }
}

/** A puzzle's title, how far the user has come with it, and its state. */
function describe(link: PuzzleLink): { title: string; progress: string | null; state: string | null } {
  switch (link.kind) {
    case "setup": {
      const { step } = link.bookmark;
      const progress =
        link.view === "editor" ? "in the editor" : step > 0 ? `${counted(step, "step")} done` : null;
      return { title: titleOf(link.rules), progress, state: link.state };
    }
    case "round": {
      const progress = `in Play, ${counted(link.moves.length, "move")} made`;
      return { title: titleOf(link.rules), progress, state: link.state };
    }
    case "riddle": {
      const { times, unit } = link.task;
      const state = `${times.at(-1) ?? ""} ${UNITS[unit]} with ${times.slice(0, -1).join(", ")}`;
      return { title: "Hourglass", progress: link.progress.line > 0 ? "plan begun" : null, state };
    }
  }
}

function Item({ recent }: { recent: Recent }): JSX.Element {
  const { title, progress, state } = describe(recent.link);
  const when = new Date(recent.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const open = (): void => {
    openLink(recent.hash);
    scrollTo(0, 0);
  };
  const remove = (): void => {
    forget(recent);
    update((app) => app);
  };
  return (
    <li>
      <button class="reopen" onClick={open}>
        <span>
          <b>{title}</b> {state}
        </span>
        <span class="quiet">{[progress, when].filter(Boolean).join(" · ")}</span>
      </button>
      <button class="remove" aria-label={`Remove ${title} from the list`} onClick={remove}>
        ✕
      </button>
    </li>
  );
}

export function RecentPuzzles(): JSX.Element | null {
  const [showsAll, setShowsAll] = useState(false);
  const all = recentPuzzles();
  if (all.length === 0) return null;
  const shown = showsAll ? all : all.slice(0, SHOWN_AT_FIRST);
  return (
    <aside id="recent" aria-label="Recent puzzles">
      <h2>Recent puzzles</h2>
      {isStorageRefusing() && (
        <p class="bad">
          This browser&apos;s storage is full or switched off, so new puzzles last only until the tab is
          closed. To keep one, copy its link.
        </p>
      )}
      <ul>
        {shown.map((recent) => (
          <Item key={recent.key} recent={recent} />
        ))}
      </ul>
      {shown.length < all.length && (
        <button id="all-recent" onClick={() => setShowsAll(true)}>
          Show all {all.length}
        </button>
      )}
    </aside>
  );
}
