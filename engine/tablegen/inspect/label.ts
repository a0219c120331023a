import { basename } from "node:path";
import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { Sources } from "../../context/sources.ts";
import { clipped } from "../../inspect/report/layout.ts";
import type { TableGenContext } from "../context.ts";
import type { Parts } from "../print/parts.ts";
import { nameOf } from "../print/values.ts";
import type { DefTable } from "../records/def-table.ts";
import { RecordKind, type TableRecord } from "../records/record.ts";
import { Carrier } from "../replay/carry.ts";
import { Kind, type StringValue, type Value } from "../values/value.ts";
import { bitRuns, LONGEST_CHARACTER, readableParts } from "./spelling.ts";

const ARGUMENTS_LENGTH = 100;

/** After an update, the context may lack a def that an old record looked up, or have it at another time. */
class LabelCarrier extends Carrier {
  constructor(
    context: TableGenContext,
    private readonly defs: DefTable | undefined,
  ) {
    super(context);
  }

  override findDef(name: StringValue): TableRecord | undefined {
    return this.defs && this.defs !== this.context.defsByName ? this.defs.named(name) : super.findDef(name);
  }
}

/** Spells a def whose name says nothing as its author wrote it. `room` is for the arguments. */
export class Labeller {
  private carrier: Carrier | undefined;

  /** @param defs Those of the state that the records are from, which may be before an update. */
  constructor(
    private readonly context: TableGenContext,
    private readonly defs?: DefTable,
  ) {}

  /** `Class<args>`, on one line. The anonymous records among the arguments read the same way. */
  classAndArguments(def: TableRecord, room = ARGUMENTS_LENGTH): string {
    const { name, passed } = this.callOf(def);
    const content = clipped(toDisplay(this.spell(passed, LONGEST_CHARACTER * (room + 1))), room);
    return `${toDisplay(name)}${content && `<${content}>`}`;
  }

  /** `Class<args> (anonymous_7)`, or the name of any other record. */
  withNumber(record: TableRecord, room?: number): string {
    const name = toDisplay(nameOf(record));
    return record.kind === RecordKind.AnonymousDef ? `${this.classAndArguments(record, room)} (${name})` : name;
  }

  /** `Class<args> at File.td:12`. */
  withPlace(def: TableRecord, sources: Sources): string {
    const file = sources.fileAt(def.position);
    return `${this.classAndArguments(def)} at ${basename(file.path)}:${file.lineAt(def.position)}`;
  }

  /** The first parent, and what it was passed. An argument after one that was left out has its name. */
  private callOf(def: TableRecord): { name: ByteString; passed: Parts } {
    const first = (this.carrier ??= new LabelCarrier(this.context, this.defs)).parentsOf(def).at(0);
    if (first === undefined) return { name: "def", passed: [] };
    const { target, expressions } = first.written;
    const indexes = [...first.values.keys()].filter((index) => expressions[index] !== undefined);
    const passed = indexes.flatMap((index, count) => [
      `${count > 0 ? ", " : ""}${index === count ? "" : `${target.parameters[index].name.text} = `}`,
      first.values[index],
    ]);
    return { name: target.label, passed };
  }

  /** Stops soon after `room` bytes. */
  private spell(parts: Parts, room: number): ByteString {
    let text = "";
    for (const part of parts) {
      if (text.length >= room) break;
      const left = room - text.length;
      text += typeof part === "string" ? part.slice(0, left) : this.spell(this.partsOf(part), left);
    }
    return text;
  }

  private partsOf(value: Value): Parts {
    if (value.kind === Kind.Bits) {
      const runs = bitRuns(value.operands, () => false);
      if (runs.length === 1) return runs[0].parts;
      return ["{ ", ...runs.flatMap(({ parts }, index) => [index > 0 ? ", " : "", ...parts]), " }"];
    }
    if (value.kind !== Kind.Def || value.data.kind !== RecordKind.AnonymousDef) return readableParts(value);
    const { name, passed } = this.callOf(value.data);
    return passed.length === 0 ? [name] : [`${name}<`, ...passed, ">"];
  }
}
