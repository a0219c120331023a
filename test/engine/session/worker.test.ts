import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../engine/context/limits.ts";
import type { FromThread, Task } from "../../../engine/session/threads/protocol.ts";
import type { Reply } from "../../../engine/session/threads/reply.ts";
import { Server } from "../../../engine/session/threads/worker.ts";
import { temporaryFolder } from "../../electron/temporary-folder.ts";

test("an update cancels the questions to the old version, and starts the others again", async () => {
  const waiting: ((reply: Reply) => void)[] = [];
  const server = new Server({
    postMessage: (message: FromThread) => "reply" in message && waiting[message.id](message.reply),
  });
  const run = (task: Task) => new Promise<Reply>((settle) => server.receive({ id: waiting.push(settle) - 1, task }));
  const { memoryBytes } = DEFAULT_LIMITS;
  const path = join(temporaryFolder(), "a.td");
  // Enough to export that it takes many turns.
  writeFileSync(path, "foreach i = 0...49999 in def D#i { int n = i; }");
  await run({ kind: "load", request: { path }, memoryBytes });

  const slow = { kind: "ask", name: "exportDefs", args: { columns: ["n"], format: "csv" } } as const;
  const [ofVersion, ofAny] = [run({ ...slow, version: 0 }), run(slow)];
  writeFileSync(path, "def Only { int n = 7; }");
  void run({ kind: "update", readsDisk: true, trial: {}, memoryBytes });
  const late = run({ ...slow, version: 0 });
  expect([await ofVersion, await late]).toEqual([{ kind: "cancelled" }, { kind: "cancelled" }]);
  expect(JSON.stringify(await ofAny)).toMatch(/Only,7/);
});
