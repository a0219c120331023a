import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { expect, test } from "vitest";
import { rules } from "../../scripts/import-rules.js";
import { temporaryFolder } from "../electron/temporary-folder.ts";

const SCRIPT = join(import.meta.dirname, "../../scripts/check-imports.js");

const STATEMENTS = {
  value: (path: string) => `import "${path}";`,
  type: (path: string) => `import type {} from "${path}";`,
  dynamic: (path: string) => `void import("${path}");`,
};

/** A file, what it imports and how, and the rules that this breaks. `new` stands for a language yet to be added. */
type Import = [from: string, to: string, how: keyof typeof STATEMENTS, ...broken: string[]];

const IMPORTS: Import[] = [
  ["engine/lsp/a.ts", "engine/load.ts", "value", "language-server-stays-thin"],
  ["electron/serving.ts", "engine/lsp/x.ts", "dynamic", "nothing-knows-the-language-server"],
  ["engine/tablegen/a.ts", "engine/load.ts", "value", "evaluator-stands-alone"],
  ["engine/tablegen/b.ts", "engine/metadata/x.ts", "dynamic", "evaluator-stands-alone"],
  ["engine/new/syntax/a.ts", "engine/new/inspect/x.ts", "type", "evaluator-stands-alone"],
  ["engine/new/syntax/b.ts", "engine/context/x.ts", "value"],
  ["engine/new/inspect/a.ts", "engine/tablegen/x.ts", "value", "language-keeps-to-itself"],
  ["engine/new/inspect/b.ts", "engine/inspect/x.ts", "value"],
  ["engine/new/commands/a.ts", "engine/command.ts", "value"],
  ["engine/new/language.ts", "engine/new/inspect/x.ts", "value", "descriptor-loads-on-demand"],
  ["engine/tablegen/language.ts", "engine/tablegen/inspect/x.ts", "dynamic"],
  ["engine/languages.ts", "engine/new/syntax/x.ts", "value", "descriptor-is-the-way-in"],
  ["engine/cli/a.ts", "engine/new/inspect/x.ts", "dynamic", "shared-code-knows-no-language"],
  ["engine/a.ts", "engine/tablegen/x.ts", "type", "shared-code-knows-no-language"],
  ["engine/context/a.ts", "engine/inspect/x.ts", "type", "context-stands-alone"],
  ["engine/inspect/a.ts", "engine/languages.ts", "type", "questions-stay-below"],
  ["engine/inspect/b.ts", "node:fs/promises", "dynamic", "only-host-touches-the-system"],
  ["engine/host/a.ts", "node:fs", "value"],
  ["engine/host/b.ts", "engine/cli/x.ts", "value", "host-stays-below"],
  ["engine/project/a.ts", "engine/cli/x.ts", "value", "project-stays-below"],
  ["engine/host/c.ts", "node:https", "value", "no-network"],
  ["engine/api/a.ts", "engine/cli/x.ts", "value", "fronts-stay-apart"],
  ["engine/session/a.ts", "electron/contract.ts", "type", "engine-knows-no-host"],
  ["engine/session/b.ts", "electron", "value", "engine-knows-no-host"],
  ["engine/session/c.ts", "react", "value", "engine-knows-no-host"],
  ["electron/a.ts", "renderer/x.ts", "type", "main-process-knows-no-renderer"],
  ["electron/settings/stored-value.ts", "node:path", "value", "shared-file-stands-alone"],
  ["renderer/a.ts", "electron", "value", "renderer-has-no-electron"],
  ["renderer/b.ts", "node:path", "value", "renderer-has-no-node"],
  ["renderer/c.ts", "engine/inspect/x.ts", "dynamic", "renderer-imports-only-types"],
  ["renderer/d.ts", "engine/inspect/x.ts", "type"],
  ["renderer/state/a.ts", "renderer/widgets/x.ts", "type", "state-stays-below"],
  ["renderer/widgets/a.ts", "renderer/panes/x.ts", "value", "widgets-stay-below"],
  ["renderer/frame/a.ts", "renderer/panels/lets/x.ts", "value", "frame-knows-no-panel"],
  ["renderer/panels/lets/a.ts", "renderer/frame/x.ts", "type", "nothing-knows-the-frame"],

  ["engine/inspect/ring/a.ts", "engine/inspect/ring/b.ts", "value", "no-file-cycle"],
  ["engine/inspect/ring/b.ts", "engine/inspect/ring/a.ts", "dynamic"],
  ["engine/inspect/typed/a.ts", "engine/inspect/untyped/a.ts", "value"],
  ["engine/inspect/untyped/a.ts", "engine/inspect/typed/a.ts", "type"],
  // No file is in this cycle, and its two imports end in different subfolders.
  ["engine/inspect/left/up/a.ts", "engine/inspect/right/up/x.ts", "value"],
  ["engine/inspect/right/down/a.ts", "engine/inspect/left/down/x.ts", "dynamic"],
];
const FOLDER_CYCLE = "no-folder-cycle: engine/inspect/left/, engine/inspect/right/";

function check(imports: Import[]) {
  const root = temporaryFolder();
  const append = (file: string, text: string) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), `${text}\n`, { flag: "a" });
  };
  for (const folder of ["engine", "electron", "renderer", "editors"]) append(`${folder}/x.ts`, "");
  for (const [from, to, how] of imports) {
    const isFile = to.endsWith(".ts");
    if (isFile) append(to, "");
    append(from, STATEMENTS[how](isFile ? `./${posix.relative(posix.dirname(from), to)}` : to));
  }
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, root], { encoding: "utf8" });
  const faults = stderr.split("\n").filter((line) => /^\S/.test(line));
  return { status, faults: faults.map((line) => line.split(" → ")[0]).sort() };
}

test("each rule fails on an import that breaks it, and on no other", () => {
  const faults = IMPORTS.flatMap(([from, , , ...broken]) => broken.map((name) => `${name}: ${from}`));
  expect(check(IMPORTS)).toEqual({ status: 1, faults: [...faults, FOLDER_CYCLE].sort() });
  expect(new Set(IMPORTS.flatMap(([, , , ...broken]) => broken))).toEqual(new Set(rules.map(({ name }) => name)));
});
