import { LANGUAGES } from "../../languages.ts";
import { commandTable } from "../../command.ts";

/** In the order of help. Each loads on demand, so that a command pays only for its own code. */
export const COMMANDS = commandTable([
  { name: "check", load: () => import("./check.ts"), onlyLoads: (words) => !words.includes("--verify-history") },
  { name: "records", load: () => import("./records.ts"), onlyLoads: () => true },
  { name: "explain", load: () => import("./explain.ts") },
  { name: "query", load: () => import("./query.ts") },
  { name: "used-by", load: async () => ({ command: (await import("./relatives.ts")).usedBy }) },
  { name: "heirs", load: async () => ({ command: (await import("./relatives.ts")).heirs }) },
  { name: "show", load: () => import("./show.ts") },
  ...LANGUAGES.flatMap(({ commands = [] }) => commands),
  { name: "lint", load: () => import("./lint.ts"), loadsSeveral: true },
  { name: "diff", load: () => import("./diff.ts"), loadsSeveral: true },
  { name: "log", load: () => import("./log.ts"), loadsSeveral: true },
  { name: "lsp", load: () => import("./lsp.ts"), serves: true },
]);
