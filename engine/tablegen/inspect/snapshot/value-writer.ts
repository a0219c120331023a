import type { ByteString } from "../../../context/bytes.ts";
import { literal, SILENT, UNSHOWN, type Handle, type SnapshotBuilder } from "../../../inspect/compare/snapshot.ts";
import { nameOf, printValue, sendParts, type PartSink } from "../../print/values.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import { isCode, isConcrete, Kind, type DagValue, type Value } from "../../values/value.ts";
import { ANONYMOUS_PREFIX, type LeakedNumbers } from "./leaked-numbers.ts";
import type { Contents } from "./snapshot.ts";

/** A class's expression shares its parts, so it can print as gigabytes. */
const LONGEST_EXPRESSION = 200_000;
const SHOWN_LENGTH = 2_000;
const SYNTAX_IN_NAME = /\W|^\d/g;
const SYNTAX_IN_STRING = /"/g;
const SYNTAX_IN_CODE = /\}(?=\])/g;

/** Prints values for a snapshot: as the reference does, but so that two which differ never get the same text. */
export class ValueWriter implements PartSink {
  /** How often a text had `anonymous_` in it, whose meaning depends on the record. */
  leaks = 0;
  private readonly written = new Map<Value, number>();
  private output = "";
  private record: TableRecord | undefined;
  /** In a long expression, the number of each part that has been printed. */
  private shared: Map<Value, number> | undefined;

  constructor(
    private readonly contents: Pick<Contents, "defsByName" | "recordOf">,
    private readonly builder: SnapshotBuilder,
    private readonly numbers: LeakedNumbers,
    private readonly handleOf: (target: TableRecord | number) => Handle,
  ) {}

  cellOf(value: Value, record: TableRecord | undefined): number {
    let index = this.written.get(value);
    if (index !== undefined) return index;
    const { leaks } = this;
    index = this.builder.value(this.textOf(value, record));
    if (this.leaks === leaks) this.written.set(value, index);
    return index;
  }

  nameOf(def: TableRecord): number {
    this.record = def;
    return this.builder.value(this.spell(nameOf(def), SYNTAX_IN_NAME));
  }

  /** For a part of the builder's next value. */
  textOf(value: Value, record: TableRecord | undefined): string {
    const isLong = value.extent > LONGEST_EXPRESSION && !isConcrete(value);
    this.record = record;
    this.shared = isLong ? new Map() : undefined;
    this.output = "";
    this.operand(value);
    if (!isLong) return this.output;
    const start = printValue(value, 2 * SHOWN_LENGTH).replace(/anonymous_\d+/g, ANONYMOUS_PREFIX);
    return `${start.slice(0, SHOWN_LENGTH)}...${UNSHOWN}${this.output}${UNSHOWN}`;
  }

  text(text: ByteString): void {
    this.output += text;
  }

  operand(value: Value): void {
    switch (value.kind) {
      case Kind.String:
        if (isCode(value)) return this.text(`[{${this.spell(value.data, SYNTAX_IN_CODE)}}]`);
        return this.text(`"${this.spell(value.data, SYNTAX_IN_STRING)}"`);
      case Kind.Def: {
        const def = this.contents.recordOf(value);
        if (this.numbers.isNumbered(def)) return this.text(this.builder.mention(this.handleOf(def)));
        return this.text(nameOf(def).replace(SYNTAX_IN_NAME, literal));
      }
      case Kind.Variable:
        // A field and a def of one name print alike.
        return this.text(value.data.text + SILENT);
      case Kind.AnonymousName:
        return this.text(this.spell(value.data.text, SYNTAX_IN_NAME));
    }
    if (this.shared && value.operands.length > 0) {
      const number = this.shared.get(value);
      if (number !== undefined) return this.text(`@${number}`);
      this.text(`@${this.shared.size}=`);
      this.shared.set(value, this.shared.size);
    }
    if (value.kind === Kind.Dag) this.dag(value);
    else sendParts(value, this);
  }

  private dag({ operands, data: names }: DagValue): void {
    operands.forEach((operand, index) => {
      this.text(index === 0 ? "(" : index === 1 ? " " : ", ");
      this.operand(operand);
      const name = names.operands[index];
      if (name.kind === Kind.String) this.text(`:$${this.spell(name.data, SYNTAX_IN_NAME)}`);
    });
    this.text(")");
  }

  private spell(text: ByteString, syntax: RegExp): string {
    if (!text.includes(ANONYMOUS_PREFIX)) return text.replace(syntax, literal);
    this.leaks++;
    const pieces = this.numbers.split(text, this.record).map((piece) => {
      if (typeof piece === "string") return piece.replace(syntax, literal);
      const def = this.contents.defsByName.get(ANONYMOUS_PREFIX + piece);
      return this.builder.mention(this.handleOf(def?.kind === RecordKind.AnonymousDef ? def : piece));
    });
    return pieces.join("");
  }
}
