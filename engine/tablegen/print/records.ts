import type { ByteString } from "../../context/bytes.ts";
import { memoize } from "../../context/memoize.ts";
import type { TableGenContext } from "../context.ts";
import type { FieldDeclaration, Layout } from "../records/layout.ts";
import type { Lineage } from "../records/lineage.ts";
import type { TableRecord, Template } from "../records/record.ts";
import type { Type } from "../values/types.ts";
import { isCode, Kind, type Value } from "../values/value.ts";
import { compareBytes } from "./order.ts";
import { flatten, Output, type Write } from "./output.ts";
import { nameOf, printValue, sendParts, type PartSink } from "./values.ts";

const ONE_RECORD_BYTES = 1 << 10;

/** It is the value, not the declaration, that makes a string field `code`. */
function printedType(type: Type, value: Value): string {
  return value.kind === Kind.String && isCode(value) ? "code" : type.text;
}

/** The fields of a layout in the order of printing, and the last record that was printed with them. */
interface Page {
  readonly slots: readonly number[];
  values: readonly Value[];
  /** Where each of that record's lines began in the output, and where the last one ended. */
  readonly starts: Float64Array;
}

class RecordPrinter implements PartSink {
  private readonly pageOf = memoize((layout: Layout): Page => {
    const slots = Array.from({ length: layout.size }, (_, slot) => slot);
    slots.sort((left, right) => Number(layout.field(right).mayStayOpen) - Number(layout.field(left).mayStayOpen));
    return { slots, values: [], starts: new Float64Array(slots.length + 1) };
  });

  private readonly superclassText = memoize((lineage: Lineage) => {
    const names = lineage.superclasses(this.tick).map((superclass) => superclass.label);
    return flatten(names.length === 0 ? " {\n" : ` {\t// ${names.join(" ")}\n`);
  });

  constructor(
    private readonly output: Output,
    private readonly tick: number,
  ) {}

  text(text: ByteString): void {
    this.output.add(text);
  }

  operand(value: Value): void {
    sendParts(value, this);
  }

  print(record: TableRecord): void {
    this.text(nameOf(record));
    if ("parameters" in record) this.text(this.parameterText(record as Template));
    this.text(this.superclassText(record.lineage));
    this.printFields(record);
    this.text("}\n");
  }

  /** Neighbouring records mostly agree, so runs of lines are copied from the last one with this layout. */
  private printFields({ layout, values }: TableRecord): void {
    const { output } = this;
    const page = this.pageOf(layout);
    const { slots, starts } = page;
    for (let line = 0; line < slots.length;) {
      let end = line;
      while (end < slots.length && values[slots[end]] === page.values[slots[end]]) end++;
      const shift = output.position - starts[line];
      if (end > line && output.repeat(starts[line], starts[end])) {
        for (; line < end; line++) starts[line] += shift;
      }
      for (; line <= end && line < slots.length; line++) {
        starts[line] = output.position;
        this.printField(layout.field(slots[line]), values[slots[line]]);
      }
    }
    starts[slots.length] = output.position;
    page.values = values;
  }

  private printField({ mayStayOpen, type, name }: FieldDeclaration, value: Value): void {
    this.text(mayStayOpen ? "  field " : "  ");
    this.text(printedType(type, value));
    this.text(" ");
    this.text(name.text);
    this.text(" = ");
    this.operand(value);
    this.text(";\n");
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
  let text = "";
  const output = new Output((chunk) => (text += chunk), ONE_RECORD_BYTES);
  new RecordPrinter(output, tick).print(record);
  output.flush();
  return text;
}

export function sortedByName<R extends TableRecord>(records: Iterable<R>): R[] {
  const named = Array.from(records, (record) => ({ name: nameOf(record), record }));
  return named.sort((left, right) => compareBytes(left.name, right.name)).map(({ record }) => record);
}

/** Prints as `llvm-tblgen --print-records` does. */
export function printRecords(context: TableGenContext, write: Write): void {
  const output = new Output(write);
  const printer = new RecordPrinter(output, context.clock.now);
  const printAll = (keyword: string, records: Iterable<TableRecord>): void => {
    for (const record of sortedByName(records)) {
      output.add(keyword);
      printer.print(record);
    }
  };
  output.add("------------- Classes -----------------\n");
  printAll("class ", context.classes.values());
  output.add("------------- Defs -----------------\n");
  printAll("def ", context.defs);
  output.flush();
}
