import { basename } from "node:path";
import { toBytes, type ByteString } from "../../context/bytes.ts";
import { memoize } from "../../context/memoize.ts";
import type { Position } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import { locationsOf } from "../history/origin.ts";
import type { Layout } from "../records/layout.ts";
import type { Lineage } from "../records/lineage.ts";
import { RecordKind, type TableClass, type TableRecord } from "../records/record.ts";
import { Kind, type DagValue, type Value } from "../values/value.ts";
import { quoted, repaired } from "./text.ts";
import { compareBytes } from "../print/order.ts";
import { flatten, Output, type Write } from "../print/output.ts";
import { sortedByName } from "../print/records.ts";
import { nameOf, printValue } from "../print/values.ts";

/** A field's key and value, with the value that they were last made for. */
interface Member {
  readonly slot: number;
  readonly key: ByteString;
  value: Value | undefined;
  text: ByteString;
}

// Every object's keys are written in byte order, in which `!` comes before any identifier.
class JsonPrinter {
  readonly valueText: (value: Value) => ByteString = memoize((value: Value) => flatten(this.translate(value)));

  private readonly layoutOf = memoize((layout: Layout) => {
    const fields = layout.fields();
    const members = fields.map(({ name }, slot): Member => ({
      slot,
      key: `,${quoted(name.text)}:`,
      value: undefined,
      text: "",
    }));
    members.sort((left, right) => compareBytes(fields[left.slot].name.text, fields[right.slot].name.text));
    const openFields = fields.filter((field) => field.mayStayOpen).map((field) => quoted(field.name.text));
    return { members, openFields: openFields.join(",") };
  });

  readonly lineageOf = memoize((lineage: Lineage) => {
    const classes = lineage.superclasses(this.context.clock.now);
    return { classes, text: classes.map(({ label }) => quoted(label)).join(",") };
  });

  private readonly locationText = memoize((position: Position) => {
    const file = this.context.sources.fileAt(position);
    return quoted(`${toBytes(basename(file.path))}:${file.lineAt(position)}`);
  });

  constructor(private readonly context: TableGenContext) {}

  def(record: TableRecord): ByteString {
    const { members, openFields } = this.layoutOf(record.layout);
    const pieces = [
      `{"!anonymous":${record.kind === RecordKind.AnonymousDef},"!fields":[${openFields}],`,
      `"!locs":[${locationsOf(record).map(this.locationText).join(",")}],"!name":${quoted(nameOf(record))},`,
      `"!superclasses":[${this.lineageOf(record.lineage).text}]`,
    ];
    for (const member of members) {
      const value = record.values[member.slot];
      if (value !== member.value) {
        member.text = member.key + this.valueText(value);
        member.value = value;
      }
      pieces.push(member.text);
    }
    pieces.push("}");
    return pieces.join("");
  }

  private translate(value: Value): ByteString {
    if (value.kind === Kind.Unset) return "null";
    if (value.kind === Kind.Bit || value.kind === Kind.Int) return `${value.data}`;
    if (value.kind === Kind.String) return quoted(value.data);
    if (value.kind === Kind.Bits || value.kind === Kind.List)
      return `[${value.operands.map(this.valueText).join(",")}]`;
    const printed = quoted(printValue(value));
    if (value.kind === Kind.Def) return `{"def":${printed},"kind":"def","printable":${printed}}`;
    if (value.kind === Kind.Variable) return `{"kind":"var","printable":${printed},"var":${printed}}`;
    if (value.kind === Kind.Dag) return `{${this.dagMembers(value)},"printable":${printed}}`;
    const source = value.operands.at(0);
    if (value.kind !== Kind.BitOf || source?.kind !== Kind.Variable) return `{"kind":"complex","printable":${printed}}`;
    return `{"index":${value.tag},"kind":"varbit","printable":${printed},"var":${quoted(source.data.text)}}`;
  }

  private dagMembers(dag: DagValue): ByteString {
    const [operator, ...items] = dag.operands.map(this.valueText);
    const [operatorName, ...names] = dag.data.operands.map(this.valueText);
    const pairs = items.map((item, index) => `[${item},${names[index]}]`);
    return `"args":[${pairs.join(",")}],"kind":"dag",${operatorName === "null" ? "" : `"name":${operatorName},`}"operator":${operator}`;
  }
}

/** One value, as it stands in that output. */
export function valueJson(context: TableGenContext, value: Value): ByteString {
  return new JsonPrinter(context).valueText(value);
}

/** Prints as `llvm-tblgen --dump-json` does. */
export function printJson(context: TableGenContext, write: Write): void {
  const printer = new JsonPrinter(context);
  const output = new Output(write);
  const defs = sortedByName(context.defs);
  const members = new Map<ByteString, TableRecord | (() => void)>([
    ["!tablegen_json_version", () => output.add("1")],
    ...defs.map((def) => [repaired(nameOf(def)), def] as const),
    ["!instanceof", () => printInstanceLists(context, defs, printer, output)],
  ]);
  [...members.keys()].sort(compareBytes).forEach((key, index) => {
    output.add(`${index === 0 ? "{" : ","}${quoted(key)}:`);
    const member = members.get(key);
    if (typeof member === "function") member();
    else output.add(printer.def(member as TableRecord));
  });
  output.add("}\n");
  output.flush();
}

function printInstanceLists(
  context: TableGenContext,
  defs: readonly TableRecord[],
  printer: JsonPrinter,
  output: Output,
): void {
  const lists = new Map<TableClass, ByteString[]>(sortedByName(context.classes.values()).map((each) => [each, []]));
  for (const def of defs) {
    const name = quoted(nameOf(def));
    for (const superclass of printer.lineageOf(def.lineage).classes) lists.get(superclass)?.push(name);
  }
  output.add("{");
  [...lists].forEach(([{ label }, names], index) =>
    output.add(`${index === 0 ? "" : ","}${quoted(label)}:[${names.join(",")}]`),
  );
  output.add("}");
}
