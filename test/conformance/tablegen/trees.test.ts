import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TBLGEN } from "./reference.ts";
import { chosenRoots, type Root } from "./roots.ts";

const CLI = join(import.meta.dirname, "../../../dist/cli.js");

/** The largest target prints a gigabyte, so only the hash is kept. */
async function run([program, ...args]: string[], { tree, path, includeDirs }: Root) {
  const child = spawn(program, [...args, path, ...includeDirs.map((folder) => `-I${folder}`)], { cwd: tree });
  const hash = createHash("sha256");
  let stderr = "";
  child.stdout.on("data", (chunk) => hash.update(chunk));
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const [status] = await once(child, "close");
  return { status, hash: hash.digest("hex"), firstError: /^(?:\.\/)?(.*): error: /m.exec(stderr)?.[1] };
}

const FORMATS = [
  { ours: [], reference: ["--print-records"] },
  { ours: ["--json"], reference: ["--dump-json"] },
];

// A file that the reference refuses must be refused at the same place.
test.for(chosenRoots().map((root) => [root.name, root] as const))("%s", async ([, root]) => {
  for (const [index, { ours, reference }] of FORMATS.entries()) {
    const [found, wanted] = await Promise.all([
      run([process.execPath, CLI, "records", "--no-discovery", ...ours], root),
      root.hashes ? { status: 0, hash: root.hashes[index] } : run([TBLGEN, ...reference], root),
    ]);
    expect(found, reference[0]).toEqual(wanted);
  }
});
