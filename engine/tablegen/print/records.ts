import type { ByteString } from "../../context/bytes.ts";
import { memoize } from "../../context/memoize.ts";
import type { TableGenContext } from "../context.ts";
import type { FieldDeclaration, Layout } from "../records/layout.ts";
import type { Lineage } from "../records/lineage.ts";
import { Template, type TableRecord } from "../records/record.ts";
import type { Type } from "../values/types.ts";
import { isCode, Kind, type Value } from "../values/value.ts";
import { compareBytes } from "./order.ts";
import { flatten, Output, type Write } from "./output.ts";
import { nameOf, printValue } from "./values.ts";

/** It is the value, not the declaration, that makes a string field `code`. */
function printedType(type: Type, value: Value): string {
  return value.kind === Kind.String && isCode(value) ? "code" : type.text;
}

/** A field's line, with the value that it was last made for. Neighbouring records mostly agree. */
interface Line {
  readonly slot: number;
  readonly field: FieldDeclaration;
  value: Value | undefined;
  text: ByteString;
}

class RecordPrinter {
  private readonly valueText = memoize((value: Value) => flatten(printValue(value)));

  private readonly linesOf = memoize((layout: Layout): Line[] => {
    const lines = layout.fields().map((field, slot): Line => ({ slot, field, value: undefined, text: "" }));
    return [...lines.filter(({ field }) => field.mayStayOpen), ...lines.filter(({ field }) => !field.mayStayOpen)];
  });

  private readonly superclassText = memoize((lineage: Lineage) => {
    const names = lineage.superclasses(this.tick).map((superclass) => superclass.label);
    return names.length === 0 ? "" : `\t// ${names.join(" ")}`;
  });

  constructor(private readonly tick: number) {}

  print(record: TableRecord): ByteString {
    const pieces = [
      `${nameOf(record)}${record instanceof Template ? this.parameterText(record) : ""} {${this.superclassText(record.lineage)}\n`,
    ];
    for (const line of this.linesOf(record.layout)) {
      const value = record.values[line.slot];
      if (value !== line.value) {
        const { mayStayOpen, type, name } = line.field;
        line.text = [
          mayStayOpen ? "  field " : "  ",
          printedType(type, value),
          " ",
          name.text,
          " = ",
          this.valueText(value),
          ";\n",
        ].join("");
        line.value = value;
      }
      pieces.push(line.text);
    }
    pieces.push("}\n");
    return pieces.join("");
  }

  private parameterText({ parameters }: Template): ByteString {
    const texts = parameters.map(
      ({ variable, defaultValue }) =>
        `${printedType(variable.type, defaultValue)} ${variable.data.text} = ${printValue(defaultValue)}`,
    );
    return texts.length === 0 ? "" : `<${texts.join(", ")}>`;
  }
}

/** One record without its keyword, with the superclasses that it had at `tick`. */
export function printRecord(record: TableRecord, tick: number): ByteString {
  return new RecordPrinter(tick).print(record);
}

export function sortedByName<R extends TableRecord>(records: Iterable<R>): R[] {
  const named = Array.from(records, (record) => ({ name: nameOf(record), record }));
  return named.sort((left, right) => compareBytes(left.name, right.name)).map(({ record }) => record);
}

/** Prints as `llvm-tblgen --print-records` does. */
export function printRecords(context: TableGenContext, write: Write): void {
  const printer = new RecordPrinter(context.clock.now);
  const output = new Output(write);
  output.add("------------- Classes -----------------\n");
  for (const record of sortedByName(context.classes.values())) output.add(`class ${printer.print(record)}`);
  output.add("------------- Defs -----------------\n");
  for (const record of sortedByName(context.defs)) output.add(`def ${printer.print(record)}`);
  output.flush();
}
