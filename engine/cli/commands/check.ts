import { countMade, describeStatement, notMadeByCause, placeOfError } from "../../inspect/browse/not-made.ts";
import type { Database } from "../../inspect/database.ts";
import { pathsOf } from "../../inspect/file-paths.ts";
import { languagesThat } from "../../languages.ts";
import { InputError, type Command } from "../../command.ts";

export const command: Command = {
  summary: "Load a file as the window does, and print all its errors and its counts",
  operands: ["FILE"],
  flags: [
    { name: "--json", help: "Print an object with the counts and every diagnostic, also after an error" },
    { name: "--verify-history", help: "Replay every record from its history, and compare each field" },
  ],
  details: `Example:
  tdscope check llvm/lib/Target/X86/X86.td`,

  async run({ operands: [file], has, load, out, note }) {
    const { database, setup } = await load(file, { allowErrors: true });
    const { context, model } = database;
    const warnings = context.diagnostics.all.filter(({ severity }) => severity === "warning").length;
    const [defs, classes] = [model.defs, model.classes].map((records) => countMade(model, records));
    const files = pathsOf(database).length;
    if (has("--json")) {
      const { problemsJson } = await import("../check-json.ts");
      const errors = context.diagnostics.errorCount;
      const history = has("--verify-history") && errors === 0 ? await verify(database) : undefined;
      const json = { root: setup.root, defs, classes, files, errors, warnings, ...problemsJson(database), history };
      return out.writeLine(JSON.stringify(json, undefined, 2));
    }
    const counts = [
      count(defs, "def"),
      count(classes, "class", "classes"),
      count(files, "file"),
      count(warnings, "warning"),
    ];
    if (context.diagnostics.errorCount > 0) return summarizeErrors(database, counts, note);
    out.writeLine(`${setup.root}: ${counts.join(", ")}`);
    if (has("--verify-history")) out.writeLine(await verify(database));
  },
};

const NOT_MADE_SHOWN = 5;

/** Standard output stays empty. There is nothing to add to a single error that cost no other statement. */
function summarizeErrors(database: Database, counts: readonly string[], note: (message: string) => void): void {
  const { sources, diagnostics } = database.context;
  const { failures } = database.model;
  if (failures === undefined) return;
  const isOwn = ({ start, end, cause }: (typeof failures.statements)[number]): boolean =>
    cause.position >= start && cause.position <= end;
  if (diagnostics.errorCount === 1 && failures.statements.every(isOwn)) return;
  for (const [cause, statements] of notMadeByCause(database)) {
    const titles = statements.slice(0, NOT_MADE_SHOWN).map((each) => describeStatement(sources, each).title);
    const rest = statements.length > titles.length ? ` and ${statements.length - titles.length} more` : "";
    note(`not made, because of ${placeOfError(sources, cause)}: ${titles.join(", ")}${rest}`);
  }
  const lost = `${count(failures.statements.length, "statement")} not made`;
  note([count(diagnostics.errorCount, "error"), lost, ...counts].join(", "));
}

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
