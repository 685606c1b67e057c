// Runs the `puzq` command, whose path is in PUZQ, with an empty folder of tables.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const folder = mkdtempSync(join(tmpdir(), "puztab-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function printed(words, input) {
  const { stdout, error } = spawnSync(process.env.PUZQ ?? "puzq", [...words, "--dir", folder], {
    input,
    encoding: "utf8",
  });
  assert.ifError(error);
  return stdout.trimEnd().split("\n");
}

export const puzq = (...words) => JSON.parse(printed([...words, "--json"])[0]);
