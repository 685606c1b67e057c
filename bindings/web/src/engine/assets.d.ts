// Types for what the build puts into the page's script.

/** The worker's script, as text. */
declare module "*.txt" {
  const text: string;
  export default text;
}

/** The engine, compressed and in base 64. */
declare module "*.gz" {
  const base64: string;
  export default base64;
}

/** The version in package.json. */
declare const VERSION: string;
