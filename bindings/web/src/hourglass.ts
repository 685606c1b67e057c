// The screen for hourglass riddles: the instructions, the sand at each step, and the choice of plan.

import { button, type Child, el, field, redraw, say, sentence, stepper, whenRefused } from "./dom";
import { ask } from "./engine";
import type { Line, Measured, Way } from "./protocol";
import { go, remember, type Route } from "./route";
import { Glass, glassName } from "./sand";

type RiddleRoute = Extract<Route, { screen: "hourglass" }>;

const MOST_GLASSES = 12;

/** The sand with its controls, and the list of steps that they move through. */
function walkthrough(
  measured: Measured,
  { lines, notation }: Way,
): { stage: HTMLElement; steps: HTMLElement } {
  const glasses = measured.glasses.map((minutes, glass) => new Glass(glass, minutes));
  const [timer, controls, list] = [el("b"), el("div"), el("ol", { class: "lines", id: "lines" })];
  const show = (done: number): void => {
    const line = lines[done - 1];
    const flipped = line?.flipped ?? [];
    glasses.forEach((glass, at) => glass.show(line?.sand[at] ?? "0", flipped.includes(at)));
    timer.textContent = line?.timer ?? "–";
    const words = line === undefined ? "All the glasses have run out." : `${line.number}. ${line.action}.`;
    const item = ({ number, action, timer }: Line, at: number): HTMLElement =>
      el(
        "li",
        { "aria-current": at === done - 1 && "step" },
        el("span", { class: "quiet" }, `${number}.`),
        el("span", {}, action),
        el("span", { class: "quiet" }, timer ?? ""),
      );
    redraw(list, ...lines.map(item));
    redraw(controls, el("p", { class: "now" }, words), stepper(done, lines.length, show));
    if (line !== undefined)
      say(`${words} The timer ${line.timer === null ? "has not started" : `shows ${line.timer}`}.`);
  };
  show(0);
  const clock = el("div", { class: "timer" }, timer, el("span", { class: "quiet" }, "timer"));
  const heading = el("p", { class: "columns quiet" }, el("span", {}, "Steps"), el("span", {}, "Timer"));
  return {
    stage: el(
      "div",
      { class: "stage" },
      el("div", { class: "glasses" }, ...glasses.map((glass) => glass.element), clock),
      controls,
    ),
    steps: el(
      "div",
      {},
      heading,
      list,
      el("p", { class: "quiet" }, "In short: ", el("code", { id: "plan" }, notation)),
    ),
  };
}

function answer(route: RiddleRoute, measured: Measured): { stage: Child; card: Child[] } {
  const chosen = route.plan !== null && route.plan in measured.plans ? route.plan : measured.preferred;
  const way = measured.plans[chosen];
  if (way === undefined) {
    const why = sentence(measured.reason ?? "");
    say(`Impossible. ${why}`);
    return { stage: null, card: [el("h2", { class: "bad" }, "Impossible"), el("p", {}, why)] };
  }
  const choice = ({ cost }: Way, plan: number): HTMLElement =>
    button(`plan-${plan}`, cost, () => go({ ...route, plan }), {
      class: "chip",
      "aria-pressed": plan === chosen,
    });
  const { stage, steps } = walkthrough(measured, way);
  const hasChoice = measured.plans.length > 1;
  const outlook = hasChoice
    ? "Fewer steps take more setup before the timer starts. Choose:"
    : "No plan has fewer steps or less setup.";
  say(`${measured.task}: ${way.cost}.`);
  const choices =
    hasChoice &&
    el("div", { class: "chips", role: "group", "aria-label": "Plans" }, ...measured.plans.map(choice));
  return { stage, card: [el("h2", {}, way.cost), el("p", { class: "quiet" }, outlook), choices, steps] };
}

export async function hourglassScreen(main: HTMLElement, route: RiddleRoute): Promise<void> {
  const [stage, card] = [el("div"), el("section", { class: "card", "aria-label": "Answer" })];
  const minutes = [...route.minutes, "", ""].slice(0, Math.max(route.minutes.length, 3));
  const solve = async (asked: RiddleRoute): Promise<void> => {
    stage.replaceChildren();
    redraw(card, el("h2", { class: "waiting" }, "Solving…"));
    await ask("hourglass", { minutes }).then(
      (measured) => {
        const parts = answer(asked, measured);
        redraw(stage, parts.stage);
        redraw(card, ...parts.card);
      },
      whenRefused((words) =>
        redraw(
          card,
          el("h2", {}, "No answer yet"),
          el("p", {}, minutes.includes("") ? "Type the minutes of each glass, and the target." : words),
        ),
      ),
    );
  };
  const inputs = minutes.map((value, at) => {
    const input = el("input", { id: `minutes-${at}`, value, inputmode: "numeric", autocomplete: "off" });
    input.oninput = () => {
      minutes[at] = input.value.replaceAll(" ", "").replaceAll(",", ".");
      remember({ ...route, minutes, plan: null });
      void solve({ ...route, minutes, plan: null });
    };
    return field(at === minutes.length - 1 ? "Target" : `Glass ${glassName(at)}`, input);
  });
  const withGlasses = (change: (glasses: string[]) => string[]) => (): void =>
    go({ ...route, minutes: [...change(minutes.slice(0, -1)), ...minutes.slice(-1)], plan: null });
  const tools = el(
    "div",
    { class: "caption" },
    el("p", {}, "All in minutes."),
    minutes.length <= MOST_GLASSES &&
      button(
        "more",
        "Add a glass",
        withGlasses((glasses) => [...glasses, ""]),
        { class: "link" },
      ),
    minutes.length > 3 &&
      button(
        "fewer",
        "Remove one",
        withGlasses((glasses) => glasses.slice(0, -1)),
        { class: "link" },
      ),
  );
  const focused = document.activeElement?.id ?? "";
  redraw(
    main,
    el("section", { "aria-label": "Riddle" }, el("div", { class: "fields" }, ...inputs), tools, stage),
    card,
  );
  await solve(route);
  if (focused.startsWith("plan-")) document.getElementById(focused)?.focus();
}
