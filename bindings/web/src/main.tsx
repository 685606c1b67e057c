// The page's entry point: draws the header, whichever of the four screens is chosen, and what follows it.

import { type JSX, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { guardAgainstDoubleTaps } from "./browser/double-tap";
import { keepBoardFitted } from "./browser/fit";
import { focusMainControl, keepFocus } from "./browser/focus";
import { HourglassScreen } from "./screens/hourglass";
import { MakeScreen } from "./screens/make";
import { PlayScreen } from "./screens/play";
import { RecentPuzzles } from "./screens/recent";
import { SolveScreen } from "./screens/solve";
import { type App, isOnSteps, type Screen, withView } from "./state/app";
import { update, useApp } from "./store";
import { BrokenLink } from "./view/controls";

const TABS: [Screen, string][] = [
  ["solve", "Solve"],
  ["play", "Play"],
  ["make", "Your own"],
  ["hourglass", "Hourglass"],
];

function screenOf(app: App): JSX.Element {
  if (app.linkFault !== null) return <BrokenLink words={app.linkFault} />;
  switch (app.screen) {
    case "solve":
      return <SolveScreen app={app} />;
    case "play":
      return <PlayScreen app={app} />;
    case "make":
      return <MakeScreen app={app} />;
    case "hourglass":
      return <HourglassScreen app={app} />;
  }
}

function Page(): JSX.Element {
  const app = useApp();
  const isFollowing = isOnSteps(app);
  const hasLoaded = useRef(false);
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [isFollowing]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (hasLoaded.current) focusMainControl();
    hasLoaded.current = true;
  }, [app.screen]);
  return (
    <>
      <header>
        <h1>puztab</h1>
        <nav aria-label="Screens">
          {TABS.map(([screen, name]) => (
            <button
              id={`to-${screen}`}
              aria-current={screen === app.screen && "page"}
              onClick={() => update((now) => withView(now, { screen }))}
            >
              {name}
            </button>
          ))}
        </nav>
      </header>
      <main tabIndex={-1}>{screenOf(app)}</main>
      <RecentPuzzles />
      <footer>
        Puzzles are solved in your browser, and kept on this device. Nothing is sent anywhere.
        <br />
        puztab {VERSION}
      </footer>
    </>
  );
}

render(<Page />, document.body);
guardAgainstDoubleTaps();
keepFocus();
keepBoardFitted();
