import type { Database } from "../../inspect/database.ts";
import { pathsOf } from "../../inspect/file-paths.ts";
import { languagesThat } from "../../languages.ts";
import { InputError, type Command } from "../../command.ts";

export const command: Command = {
  summary: "Load a file as the window does, and print its diagnostics and counts",
  operands: ["FILE"],
  flags: [{ name: "--verify-history", help: "Replay every record from its history, and compare each field" }],
  details: `Example:
  tdscope check llvm/lib/Target/X86/X86.td`,

  async run({ operands: [file], has, load, out }) {
    const { database, setup } = await load(file);
    const { context, model } = database;
    const warnings = context.diagnostics.all.filter(({ severity }) => severity === "warning").length;
    const counts = [
      count(model.defs.length, "def"),
      count(model.classes.length, "class", "classes"),
      count(pathsOf(database).length, "file"),
      count(warnings, "warning"),
    ];
    out.writeLine(`${setup.root}: ${counts.join(", ")}`);
    if (has("--verify-history")) out.writeLine(await verify(database));
  },
};

const MISMATCHES_SHOWN = 20;

async function verify(database: Database): Promise<string> {
  const { language } = database;
  if (!language.verifier) {
    const others = languagesThat(({ verifier }) => verifier);
    throw new InputError(`this works on ${others} files, not on ${language.words.language}`);
  }
  const { records, fields, mismatches } = (await language.verifier())(database);
  const replayed = `${count(fields, "field")} of ${count(records, "record")}`;
  if (mismatches.length === 0) return `history verified: replaying gives the stored value for all ${replayed}`;
  const lines = mismatches
    .slice(0, MISMATCHES_SHOWN)
    .map((each) => `  ${each.record}.${each.field} is ${each.stored}, but replays as ${each.replayed}`);
  throw new InputError([`replaying gives another value for ${mismatches.length} of ${replayed}`, ...lines].join("\n"));
}

/** Without a locale, whose data takes longer to load than a small file does. */
function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}
