import { didYouMean } from "../../context/near-names.ts";
import { findRecord } from "../../inspect/browse/record-ref.ts";
import { finish, type Database } from "../../inspect/database.ts";
import { page } from "../../inspect/report/layout.ts";
import { shortened } from "../../inspect/text.ts";
import { InputError, type Command } from "../../command.ts";
import { defsSpelled } from "../inspect/meaning/names/search.ts";
import { recordsOf, schedulesOf } from "../inspect/meaning/records.ts";
import { factLines } from "../../inspect/views/report.ts";
import { scheduleFact, scheduleFacts } from "../inspect/meaning/schedule/facts.ts";
import { scheduleJson } from "../inspect/meaning/schedule/json.ts";
import type { Machine } from "../inspect/schedule/machine.ts";
import type { TableRecord } from "../records/record.ts";

export const command: Command = {
  summary: "Print an instruction's latency, micro-ops and resources",
  operands: ["FILE", "INSTRUCTION..."],
  flags: [
    { name: "--cpu", value: "NAME", help: "One processor, by its -mcpu name, with how the numbers come about" },
    { name: "--json", help: "Print an array of {instruction, cpu, variants: [{when, latency, microOps, resources}]}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `An INSTRUCTION is a def, or a mnemonic that only one has. Without --cpu, every
processor is listed. Of several cases, the first whose predicates hold counts.

Examples:
  tdscope sched AArch64.td FMLAv4f32 --cpu neoverse-v2
  tdscope sched RISCV.td DIV MUL`,

  async run({ operands: [file, ...texts], has, value, load, out }) {
    const { database } = await load(file);
    const schedules = schedulesOf(database);
    const instructions = texts.map((text) => instructionNamed(database, text));
    const wanted = value("--cpu");
    const machines = chosenMachines(database, wanted);
    const nameOf = (def: TableRecord): string => recordsOf(database).name(def);
    if (has("--json")) {
      const entries = instructions.flatMap((def) =>
        machines.map(([cpu, machine]) => ({
          instruction: nameOf(def),
          cpu,
          ...scheduleJson(database, def, machine, schedules.of(def, machine)),
        })),
      );
      return out.writeJson(entries);
    }
    const pages = instructions.map((def) => {
      const [[cpu, machine]] = machines;
      const facts =
        wanted === undefined
          ? finish(scheduleFacts(database, def))
          : [scheduleFact(database, def, machine, schedules.of(def, machine))];
      const title = wanted === undefined ? nameOf(def) : `${nameOf(def)} on ${cpu}`;
      return page([title, ...factLines(database, facts).map((line) => `  ${line}`)]);
    });
    out.write(pages.join("\n"));
  },
};

function chosenMachines(database: Database, cpu: string | undefined): [string, Machine][] {
  const { machines } = schedulesOf(database);
  if (machines.size === 0) throw new InputError("there are no processors here, so nothing has a schedule");
  if (cpu === undefined) return [...machines];
  const machine = machines.get(cpu);
  if (machine) return [[cpu, machine]];
  const advice = didYouMean(cpu, machines.keys()) || `; there are ${shortened([...machines.keys()].join(", "), 300)}`;
  throw new InputError(`there is no processor named '${cpu}'${advice}`);
}

function instructionNamed(database: Database, text: string): TableRecord {
  const records = recordsOf(database);
  const isInstruction = (def: TableRecord): boolean => records.isA(def, "Instruction");
  const named = records.model.findDef(text);
  if (named && isInstruction(named)) return named;
  const spelled = defsSpelled(database, text).filter(isInstruction);
  if (spelled.length === 1) return spelled[0];
  if (spelled.length > 1) {
    throw new InputError(
      `'${text}' can be any of ${shortened(spelled.map((def) => records.name(def)).join(", "), 300)}`,
    );
  }
  findRecord(records.model, { kind: records.model.findClass(text) ? "class" : "def", name: text });
  throw new InputError(`'${text}' is no instruction`);
}
