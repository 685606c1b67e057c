// The page's pure state, which `npm test` bundles for Node.

export * from "../src/state/app";
export * from "../src/state/desk";
export * from "../src/state/draft";
export * from "../src/state/games";
export * from "../src/state/link";
