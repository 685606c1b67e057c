// The page's entry point: draws the header, the footer and whichever of the four screens is chosen.

import { type JSX, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { guardAgainstDoubleTaps } from "./browser/double-tap";
import { focusMainControl, keepFocus } from "./browser/focus";
import { HourglassScreen } from "./screens/hourglass";
import { MakeScreen } from "./screens/make";
import { PlayScreen } from "./screens/play";
import { SolveScreen } from "./screens/solve";
import { type App, playSessionOf, type Screen, withView, workspaceOf } from "./state/app";
import { update, useApp } from "./store";
import { BrokenLink } from "./view/controls";

const TABS: [Screen, string][] = [
  ["solve", "Solve"],
  ["play", "Play"],
  ["make", "Your own"],
  ["hourglass", "Hourglass"],
];

function screenOf(app: App): JSX.Element {
  if (app.isLinkBroken) return <BrokenLink words="It has been cut short or changed." />;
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

function isOnAnswer(app: App): boolean {
  if (app.screen === "play") return playSessionOf(app, app.chosen).answerStep !== null;
  return app.screen === "solve" && workspaceOf(app, app.chosen).isFollowing;
}

function Page(): JSX.Element {
  const app = useApp();
  const isFollowing = isOnAnswer(app);
  const hasLoaded = useRef(false);
  useLayoutEffect(() => {
    if (isFollowing) scrollTo(0, 0);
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
      <footer>
        Every answer is proven shortest, here in your browser. Nothing is sent anywhere.
        <br />
        puztab {VERSION}
      </footer>
    </>
  );
}

render(<Page />, document.body);
guardAgainstDoubleTaps();
keepFocus();
