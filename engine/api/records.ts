import type { Diagnostic } from "../context/diagnostics.ts";
import type { Database } from "../inspect/database.ts";
import { locate } from "../inspect/location.ts";
import type { BitShape, DagPart as ModelDagPart, RecordModel } from "../inspect/model.ts";
import type { DagPart, Field, NotMade, RecordInfo, Value } from "./types.ts";

export function describeRecord(database: Database, record: object): RecordInfo {
  const { model, context } = database;
  const values = model.valuesOf(record);
  const fields = model.fieldsOf(record).map(({ name, type, declaredIn, position }, slot): [string, Field] => [
    name,
    {
      type,
      value: describeValue(model, values[slot]),
      text: model.print(values[slot]),
      declaredIn: declaredIn && model.nameOf(declaredIn),
      location: locate(context.sources, position),
    },
  ]);
  return {
    name: model.nameOf(record),
    ...notMadeKey(database, record),
    isAnonymous: model.isAnonymous(record),
    location: locate(context.sources, model.positionOf(record)),
    parents: model.parentsOf(record).map(({ parent }) => model.nameOf(parent)),
    superclasses: model.superclassesOf(record).map((superclass) => model.nameOf(superclass)),
    templateArguments: model
      .templateArgumentsOf(record)
      .map(({ name, type, defaultValue }) => ({ name, type, default: defaultValue && model.print(defaultValue) })),
    fields: Object.fromEntries(fields),
  };
}

export function notMadeKey(database: Database, record: object): { notMade?: NotMade } {
  const cause = database.model.failures?.causeIn(record);
  return cause ? { notMade: describeNotMade(database, cause) } : {};
}

export function describeNotMade({ context }: Database, { text, position }: Diagnostic): NotMade {
  return { message: text, location: locate(context.sources, position) };
}

export function describeValue(model: RecordModel, value: object): Value {
  const part = ({ value, name }: ModelDagPart<object>): DagPart => ({ value: describeValue(model, value), name });
  const shape = model.shapeOf(value);
  switch (shape.kind) {
    case "unset":
      return null;
    case "int":
      return shape.value;
    case "string":
      return shape.text;
    case "list":
      return shape.items.map((item) => describeValue(model, item));
    case "record":
      return { kind: "record", name: model.nameOf(shape.record) };
    case "bits":
      return { kind: "bits", bits: shape.bits.map(describeBit) };
    case "dag":
      return { kind: "dag", operator: part(shape.operator), arguments: shape.arguments.map(part) };
    case "expression":
      return { kind: "expression", text: model.print(value) };
  }
}

function describeBit(bit: BitShape): 0 | 1 | null | string {
  if (typeof bit !== "object") return bit === "?" ? null : bit;
  return bit.index === undefined ? bit.source : `${bit.source}{${bit.index}}`;
}
