// No file of src/ imports itself, directly or through others, so the files form layers. Type imports count.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
const FILES = readdirSync(SOURCE, { recursive: true }).filter((file) => /\.tsx?$/.test(file));

/** The files of src/ that `file` imports. Packages and built files are left out. */
function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(join(SOURCE, file), "utf8"));
  const paths = importedFiles
    .filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => join(dirname(file), fileName).replace(/\.[jt]sx?$/, ""));
  return FILES.filter((other) =>
    paths.includes(other.replace(/(\.d)?\.tsx?$/, "").replace(/[\\/]index$/, "")),
  );
}

/** A circle for each import that leads back to a file on the way to it, written as "a -> b -> a". */
function circlesIn(imports) {
  const circles = [];
  const seen = new Set();
  const follow = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" -> "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const imported of imports.get(file)) follow(imported, [...path, file]);
  };
  for (const file of imports.keys()) follow(file, []);
  return circles;
}

test("the check finds a circle, and allows two ways to one file", () => {
  const circles = (imports) => circlesIn(new Map(Object.entries(imports)));
  assert.deepEqual(circles({ a: ["b"], b: ["c"], c: ["b"] }), ["b -> c -> b"]);
  assert.deepEqual(circles({ a: ["b", "c"], b: ["c"], c: [] }), []);
});

test("the page's imports form no circle", () => {
  const imports = new Map(FILES.map((file) => [file, importsOf(file)]));
  assert.ok(imports.get("main.tsx").includes("store.ts"));
  assert.deepEqual(circlesIn(imports), []);
});
