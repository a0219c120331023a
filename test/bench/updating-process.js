// Holds one database of the built package for the benchmark, and times each update that it is sent.
import { load } from "../../dist/index.js";

const [root, ...includeDirs] = process.argv.slice(2);
const database = await load(root, { includeDirs });

process.on("message", async ({ path, text, wantsMemory }) => {
  const files = { [path]: Buffer.from(text, "latin1") };
  const start = performance.now();
  const changes = await database.update(files);
  const milliseconds = performance.now() - start;
  if (wantsMemory) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const megabytes = (heapUsed + arrayBuffers) / 2 ** 20;
  process.send({ milliseconds, megabytes, ok: database.ok, changed: changes.changed.length });
});
process.send({ files: database.files, instructions: database.query("is:Instruction").length });
