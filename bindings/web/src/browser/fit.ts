// Measures what else is on the screen, so that the style sheet can give the board the height that is left.
// The stage is the board with the controls that work it; its `.fitted` part is the one that may shrink.

/** The tallest that the dock has been. The board leaves room for that, so it does not jump from step to step. */
let tallest = { dock: null as Element | null, height: 0 };

function setLength(name: string, pixels: number): void {
  document.documentElement.style.setProperty(name, `${Math.ceil(pixels)}px`);
}

function fit(): void {
  const stage = document.querySelector(".stage");
  const dock = document.querySelector(".dock");
  const dockBox = dock && getComputedStyle(dock).position === "fixed" ? dock.getBoundingClientRect() : null;
  tallest = { dock, height: Math.max(dockBox?.height ?? 0, tallest.dock === dock ? tallest.height : 0) };
  setLength("--dock", tallest.height);
  if (stage === null) return;
  const { bottom, right } = stage.getBoundingClientRect();
  const covered = dockBox !== null && dockBox.left < right ? tallest.height : 0;
  const fitted = [...stage.querySelectorAll(".fitted")].map((part) => part.getBoundingClientRect().height);
  setLength("--covered", covered);
  setLength("--reserved", scrollY + bottom - Math.max(0, ...fitted) + covered);
}

export function keepBoardFitted(): void {
  new MutationObserver(fit).observe(document.body, { childList: true, characterData: true, subtree: true });
  // The footer changes its size with the screen's width and the size of the text, and with nothing else.
  const resized = new ResizeObserver(() => {
    tallest = { dock: null, height: 0 };
    fit();
  });
  document.querySelectorAll("footer").forEach((footer) => resized.observe(footer));
}

/** Scrolls as little as brings the stage into view; or, if it is too tall, the part that is to be used now. */
export function revealStage(): void {
  fit();
  for (const selector of [".stage", ".stage :is(.now, .hinted, .turns, .sand)"])
    document.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
