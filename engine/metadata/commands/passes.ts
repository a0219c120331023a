import { didYouMean } from "../../context/near-names.ts";
import { finish } from "../../inspect/database.ts";
import { counted, page } from "../../inspect/report/layout.ts";
import { escapeControls } from "../../inspect/text.ts";
import { InputError, UsageError, type Command } from "../../command.ts";
import type { Losses, VariableEvent } from "../inspect/passes/losses.ts";
import { passTimeline, type PassRow } from "../inspect/passes/timeline.ts";
import { WHOLE_DUMPS } from "../messages.ts";

const isLoss = (event: VariableEvent): boolean => event.isLoss;

export const command: Command = {
  summary: "List the locations and variables that each pass of a log dropped",
  operands: ["FILE"],
  flags: [
    { name: "--variable", value: "NAME", help: "Tell only what became of the variables of this name" },
    { name: "--all", help: "Also list the dumps that dropped nothing" },
    { name: "--json", help: "Print an array with {pass, droppedLocations, droppedVariables} for each dump" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `Each dump is compared with the one before. Any other command reads one dump, by
the number that this prints: --dump N.

Examples:
  opt -O2 -print-changed -print-module-scope -disable-output a.ll 2> a.log
  tdscope passes a.log --variable sum`,

  async run({ operands: [file], has, value, load, out, note, foundFaults }) {
    if (has("--dump")) throw new UsageError("passes reads all the dumps, so it does not take --dump");
    const { database } = await load(file, { readsWholeLog: true, allowErrors: true });
    if (database.context.diagnostics.errorCount > 0 && !database.model.dump) return;
    const { rows, variables, partial } = finish(passTimeline(database));
    const name = value("--variable");
    if (name !== undefined && !variables.includes(name)) {
      const advice = partial > 0 ? `; ${WHOLE_DUMPS}` : didYouMean(name, variables);
      throw new InputError(`no whole dump has a debug record for a variable named '${name}'${advice}`);
    }
    const isShown = name === undefined ? isLoss : (event: VariableEvent): boolean => event.name === name;
    const narrowed = rows.map(({ losses, ...row }) => ({
      ...row,
      losses: losses && {
        locations: name === undefined ? losses.locations : [],
        variables: losses.variables.filter(isShown),
      },
    }));
    if (has("--json")) out.writeJson(narrowed.map(rowJson));
    else out.write(page(report(narrowed, name, has("--all")).map(escapeControls)));
    out.flush();
    if (partial > 0)
      note(
        `${partial} of ${counted(rows.length, "dump")} have no nodes, so what those passes dropped is not known; ${WHOLE_DUMPS}`,
      );
    if (rows.some(({ hasError }) => hasError)) foundFaults();
  },
};

function rowJson({ number, pass, unit, kind, line, losses, remark }: PassRow): object {
  const others = losses?.variables.filter((event) => !isLoss(event)) ?? [];
  return {
    pass,
    dump: number,
    unit,
    kind,
    line,
    droppedLocations: losses?.locations ?? null,
    droppedVariables: losses?.variables.filter(isLoss) ?? null,
    ...(others.length > 0 && { otherChanges: others }),
    remark,
  };
}

function report(rows: readonly PassRow[], variable: string | undefined, listsAll: boolean): string[] {
  const lines = rows.flatMap(({ number, pass, unit, kind, line, losses, remark, hasError }) => {
    const events = losses ? [...losses.variables, ...losses.locations] : [];
    const isTelling = hasError || (kind === "functions" && variable === undefined);
    if (events.length === 0 && !listsAll && !isTelling) return [];
    const head = `${number}. ${pass}${unit && ` on ${unit}`}, line ${line}${remark ? `: ${remark}` : ""}`;
    return [head, ...events.map((event) => `    ${event.function}: ${event.text} (line ${event.line})`)];
  });
  const known = rows.flatMap(({ losses }) => losses ?? []);
  const total = (count: (losses: Losses) => number): number => known.reduce((sum, losses) => sum + count(losses), 0);
  const lost = total(({ variables }) => variables.filter(isLoss).length);
  const among = `in ${known.length < rows.length ? `the ${known.length} that could be compared of ` : ""}${counted(rows.length, "dump")}`;
  if (variable !== undefined) return [...lines, `'${variable}' is dropped ${counted(lost, "time")} ${among}`];
  return [
    ...lines,
    `${counted(
      total(({ locations }) => locations.length),
      "location",
    )} and ${counted(lost, "variable")} dropped ${among}`,
  ];
}
