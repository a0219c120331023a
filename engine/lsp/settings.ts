import { resolve } from "node:path";
import * as v from "valibot";
import type { SetupOverrides } from "../session/state.ts";

const optionsSchema = v.object({
  includeDirs: v.optional(v.array(v.string()), []),
  defines: v.optional(v.array(v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, "that is not a macro name"))), []),
  llvmVersion: v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1))),
  memoryMegabytes: v.nullish(v.pipe(v.number(), v.minValue(50), v.maxValue(3_000))),
  roots: v.optional(v.record(v.string(), v.string()), {}),
});

export interface Settings {
  /** For every load. */
  readonly setup: Omit<SetupOverrides, "root">;
  /** A root to load at the start, and to keep. */
  readonly root: string | undefined;
  /** The roots that the user picked, by file. */
  readonly picks: Readonly<Record<string, string>>;
  readonly budgetBytes: number | undefined;
}

/** Joins the command line's flags with a client's `initializationOptions`, whose paths start at `folder`. */
export function settingsOf(flags: SetupOverrides, options: unknown, folder: string): Settings {
  const parsed = v.safeParse(optionsSchema, options ?? {});
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw new Error(`tdscope cannot use its setting '${v.getDotPath(issue) ?? ""}': ${issue.message}`);
  }
  const { includeDirs, defines, llvmVersion, memoryMegabytes, roots } = parsed.output;
  const whole = (path: string): string => resolve(folder, path);
  return {
    setup: {
      includeDirs: [...(flags.includeDirs ?? []).map((path) => resolve(path)), ...includeDirs.map(whole)],
      defines: [...(flags.defines ?? []), ...defines],
      llvmVersion: flags.llvmVersion ?? llvmVersion ?? undefined,
    },
    root: flags.root && resolve(flags.root),
    picks: Object.fromEntries(Object.entries(roots).map((paths) => paths.map(whole))),
    budgetBytes: memoryMegabytes ? memoryMegabytes * 2 ** 20 : undefined,
  };
}
