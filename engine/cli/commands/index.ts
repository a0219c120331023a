import type { Command } from "../command.ts";

/** In the order of help. Each loads on demand, so that a command pays only for its own code. */
export const COMMANDS: ReadonlyMap<string, () => Promise<{ readonly command: Command }>> = new Map([
  ["check", () => import("./check.ts")],
  ["records", () => import("./records.ts")],
  ["explain", () => import("./explain.ts")],
  ["query", () => import("./query.ts")],
  ["lets", () => import("./lets.ts")],
  ["diff", () => import("./diff.ts")],
]);
