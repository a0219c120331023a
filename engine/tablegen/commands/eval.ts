import { toBytes, type ByteString } from "../../context/bytes.ts";
import { parseRecord } from "../../inspect/browse/subject.ts";
import { page, section } from "../../inspect/report/layout.ts";
import { UsageError, type Command, type Invocation } from "../../command.ts";
import { calculate, type Calculated } from "../inspect/console/calculate.ts";
import { stepLines } from "../inspect/report/step-text.ts";
import { valueJson } from "../json/records.ts";
import { quoted } from "../json/text.ts";
import { printRecord } from "../print/records.ts";
import { nameOf, printValue } from "../print/values.ts";
import type { Value } from "../values/value.ts";

/** About forty steps. */
const ROOM = 12_000;

export const command: Command = {
  summary: "Evaluate an expression against the records of a file",
  operands: ["FILE", "EXPR"],
  takesDashedOperands: true,
  flags: [
    { name: "--in", value: "RECORD", help: "See the fields, NAME and template arguments of a def or class" },
    { name: "--json", help: "Print the value as records --json does" },
    { name: "--fields", help: "Also print the Class<args> instances that EXPR made" },
    { name: "--steps", help: "Also print each step from EXPR to its value" },
    { name: "--depth", value: "N", help: "Open N levels of steps, instead of as many as fit" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `EXPR has the value that it would have in a def at the end of FILE. Where a def
and a class have one name, class:NAME is the class. With --fields or --steps,
--json prints {value, type, instances, steps}.

Examples:
  tdscope eval X86.td '!size(!instances<Instruction>())'
  tdscope eval X86.td '!add(Size, 1)' --in ADD32rr --steps
  tdscope eval X86.td 'X86Reg<"r99", 99>' --fields`,

  async run(invocation) {
    const { operands, has, value, load, report } = invocation;
    const [file, expression] = operands;
    const [inside, depth] = [value("--in"), value("--depth")];
    if (depth !== undefined && !/^[1-9]\d*$/.test(depth)) throw new UsageError("--depth takes a number from 1 up");
    if (depth !== undefined && !has("--steps")) throw new UsageError("--depth goes with --steps");
    const { database } = await load(file, { allowErrors: true });
    const key = inside === undefined ? undefined : parseRecord(database.model, inside);
    calculate(database, expression, key, (calculated) => {
      report(calculated.diagnostics, calculated.database.context.sources);
      const print = has("--json") ? printAsJson : printAsText;
      if (calculated.value) print(invocation, calculated, calculated.value, depth ? Number(depth) : undefined);
    });
  },
};

function printAsText({ has, out }: Invocation, calculated: Calculated, value: Value, depth?: number): void {
  const { database, evaluation, instances } = calculated;
  out.writeBytes(`${printValue(value)}\n`);
  for (const record of has("--fields") ? instances : []) {
    out.writeLine(`\n// ${database.model.labelOf(record)}`);
    out.writeBytes(`def ${printRecord(record, evaluation.context.clock.now)}`);
  }
  if (!has("--steps")) return;
  const lines = stepLines(database, calculated.stepTree({ depth, all: false, spelling: "short", room: ROOM }), false);
  if (lines.length > 0) out.write(page(section("Steps", lines)));
}

/** Put together as text, since a number of JavaScript has fewer than 64 bits. */
function printAsJson({ has, out }: Invocation, calculated: Calculated, value: Value, depth?: number): void {
  const { database, evaluation, instances } = calculated;
  const json = (each: Value): ByteString => valueJson(evaluation.context, each);
  const object = (members: readonly (readonly [ByteString, ByteString])[]): ByteString =>
    `{${members.map(([key, text]) => `${quoted(key)}:${text}`).join(",")}}`;
  const more: [ByteString, ByteString][] = [];
  if (has("--fields")) {
    const records = instances.map((record): [ByteString, ByteString] => [
      nameOf(record),
      object([
        ["!label", quoted(toBytes(database.model.labelOf(record) ?? ""))],
        ...record.values.map((each, slot) => [record.layout.field(slot).name.text, json(each)] as const),
      ]),
    ]);
    more.push(["instances", object(records)]);
  }
  if (has("--steps")) more.push(["steps", toBytes(JSON.stringify(calculated.steps(depth)))]);
  const whole = (): ByteString => object([["value", json(value)], ["type", quoted(value.type.text)], ...more]);
  out.writeBytes(`${more.length === 0 ? json(value) : whole()}\n`);
}
