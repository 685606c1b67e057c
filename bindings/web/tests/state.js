// The page's pure state, which `npm test` bundles for Node.

export * from "../src/state/app";
export * from "../src/state/bookmark";
export * from "../src/state/clock";
export * from "../src/state/draft";
export * from "../src/state/games";
export * from "../src/state/grid";
export * from "../src/state/history";
export * from "../src/state/link";
export * from "../src/state/link-format";
export * from "../src/state/play-session";
export * from "../src/state/recent";
export * from "../src/state/riddle";
export * from "../src/state/rules";
export * from "../src/state/same";
export * from "../src/state/setup";
export * from "../src/state/workspace";
