// Draws the screen that the address names.

import { el, redraw, whenRefused } from "./dom";
import { hourglassScreen } from "./hourglass";
import { makeScreen } from "./make";
import { playScreen } from "./play";
import { address, current, type Dials, FIRST_PUZZLE, FIRST_RIDDLE, go, type Route } from "./route";
import { solveScreen } from "./solve";

const NAMES: Record<Route["screen"], string> = {
  solve: "Solve",
  play: "Play",
  make: "Your own",
  hourglass: "Hourglass",
};
const FIRST_DIALS: Dials = { source: FIRST_PUZZLE, state: null };

/** Where each screen was left, so that a look at another loses nothing. */
const left: Record<Route["screen"], Route> = {
  solve: { screen: "solve", hint: false, ...FIRST_DIALS },
  play: { screen: "play", moves: [], ...FIRST_DIALS },
  make: { screen: "make", draft: null },
  hourglass: { screen: "hourglass", minutes: FIRST_RIDDLE, plan: null },
};

function leave(): void {
  const route = current();
  left[route.screen] = route;
  // A puzzle chosen on one of the two dial screens is the other's too.
  const differs = (other: Route): boolean =>
    "source" in other && "source" in route && JSON.stringify(other.source) !== JSON.stringify(route.source);
  if (route.screen === "solve" && differs(left.play))
    left.play = { screen: "play", moves: [], source: route.source, state: null };
  if (route.screen === "play" && differs(left.solve))
    left.solve = { screen: "solve", hint: false, source: route.source, state: null };
}

function links(shown: Route["screen"] | null): HTMLElement[] {
  return Object.values(left).map((route) => {
    const link = el(
      "a",
      { id: `to-${route.screen}`, href: address(route), "aria-current": route.screen === shown && "page" },
      NAMES[route.screen],
    );
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || shown === null) return;
      event.preventDefault();
      leave();
      go(left[route.screen]);
    };
    return link;
  });
}

function screen(main: HTMLElement, route: Route): Promise<void> {
  switch (route.screen) {
    case "solve":
      return solveScreen(main, route);
    case "play":
      return playScreen(main, route);
    case "make":
      return makeScreen(main, route);
    case "hourglass":
      return hourglassScreen(main, route);
  }
}

function draw(): void {
  const [main, nav, route] = [document.querySelector("main"), document.querySelector("nav"), current()];
  if (main === null || nav === null) return;
  redraw(nav, ...links(route.screen));
  screen(main, route).catch(
    whenRefused((words) => {
      const restart = el("a", { href: "#" }, "Start with an example");
      redraw(nav, ...links(null));
      redraw(
        main,
        el(
          "section",
          { class: "card" },
          el("h2", {}, "This link does not open"),
          el("p", {}, words),
          el("p", {}, restart),
        ),
      );
    }),
  );
}

addEventListener("hashchange", draw);
draw();
