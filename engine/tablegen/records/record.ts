import type { ByteString } from "../../context/bytes.ts";
import type { Position, Span } from "../../context/sources.ts";
import { NEVER } from "../history/clock.ts";
import type { HistoryEvent, Maker, Write } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import type { Cell } from "../update/ledger.ts";
import type { Name } from "../values/names.ts";
import type { Type } from "../values/types.ts";
import type { DefValue, Value, VariableValue } from "../values/value.ts";
import type { Check } from "./checks.ts";
import type { Entry } from "./expansion.ts";
import type { Layout } from "./layout.ts";
import type { Lineage } from "./lineage.ts";
import type { Spelling, TemplateArguments } from "./template-arguments.ts";

export const enum RecordKind {
  Def,
  AnonymousDef,
  Class,
  Multiclass,
}

/** What a record starts from: the blank of its context, or the record that it copies. */
export interface Contents {
  readonly layout: Layout;
  readonly lineage: Lineage;
  readonly values: readonly Value[];
}

export const NO_CHECKS: readonly Check[] = [];

export function isAssert(check: Check): boolean {
  return check.kind === "assert";
}

/** A def, the prototype of one in a multiclass or loop, or the common part of classes and multiclasses. */
export class TableRecord {
  layout: Layout;
  lineage: Lineage;
  /** Parallel to the layout. */
  values: Value[];
  checks: readonly Check[] = NO_CHECKS;
  history: HistoryEvent | undefined = undefined;
  reference: DefValue | undefined = undefined;
  /** When it became visible to lookups. */
  tick: number = NEVER;
  /** That of its fields, in a load that can be updated. */
  cell: Cell = 0;

  /** @param site Starts where the record is written. All copies share it, so an update moves only that. */
  constructor(
    readonly kind: RecordKind,
    public name: Value,
    public site: Span,
    start: Contents,
  ) {
    this.layout = start.layout;
    this.lineage = start.lineage;
    this.values = start.values.slice();
  }

  get position(): Position {
    return this.site.start;
  }

  /** As in the reference, a copy keeps the asserts and loses the dumps. */
  copy(): TableRecord {
    const copy = new TableRecord(this.kind, this.name, this.site, this);
    copy.history = this.history;
    copy.checks = this.checks.every(isAssert) ? this.checks : this.checks.filter(isAssert);
    return copy;
  }
}

/** A template argument as declared. */
export interface Parameter {
  /** As written. The variable has the qualified name. */
  readonly name: Name;
  readonly variable: VariableValue;
  readonly position: Position;
  /** `?` if there is none. */
  defaultValue: Value;
  defaultExpression: Expression | undefined;
  isUsed: boolean;
}

/** A record with template arguments. */
export abstract class Template extends TableRecord {
  parameters: readonly Parameter[] = [];
  /** What a use binds: the qualified name of each parameter, then that of `NAME`. */
  boundNames: readonly Name[];

  constructor(
    kind: RecordKind,
    name: Value,
    site: Span,
    blank: Contents,
    readonly label: ByteString,
    readonly nameVariable: VariableValue,
  ) {
    super(kind, name, site, blank);
    this.boundNames = [nameVariable.data];
  }

  /** A new array, for a use to write its arguments over. */
  defaults(): Value[] {
    return this.parameters.map((parameter) => parameter.defaultValue);
  }

  addParameter(parameter: Parameter): void {
    this.parameters = [...this.parameters, parameter];
    this.boundNames = this.boundNames.toSpliced(-1, 0, parameter.variable.data);
  }
}

export class TableClass extends Template {
  declare readonly kind: RecordKind.Class;
  /** Each with the tick from which it is one. */
  readonly ancestors = new Map<TableClass, number>();
  /** The classes that list this one as a parent. */
  readonly heirs: TableClass[] = [];
  spellings: Map<number | string, Spelling> | undefined = undefined;
  /** Set as soon as the class exists, since the type refers to it. */
  type!: Type;
  /** See `Identities.ancestryOf`. */
  ancestry = 0;
  /** As the last statement about it left it, in a load that can be updated. */
  state: TableClass | undefined = undefined;

  /** Such a class can still be defined. */
  get isOnlyDeclared(): boolean {
    return this.layout.size + this.lineage.parents.length + this.parameters.length === 0;
  }

  blankOut({ layout, lineage }: Contents): void {
    this.layout = layout;
    this.lineage = lineage;
    this.checks = NO_CHECKS;
    this.history = this.state = undefined;
    this.parameters = [];
    this.boundNames = [this.nameVariable.data];
  }

  /** A copy that no later statement or update changes. */
  snapshot(): TableClass {
    const copy = new TableClass(this.kind, this.name, this.site, this, this.label, this.nameVariable);
    copy.type = this.type;
    copy.restore(this);
    copy.state = undefined;
    return copy;
  }

  restore(state: TableClass): void {
    this.state = state;
    this.site = state.site;
    this.layout = state.layout;
    this.lineage = state.lineage;
    this.values = state.values;
    this.checks = state.checks;
    this.history = state.history;
    this.parameters = state.parameters;
    this.boundNames = state.boundNames;
    this.ancestry = state.ancestry;
  }
}

export class Multiclass extends Template {
  declare readonly kind: RecordKind.Multiclass;
  readonly parents: TemplateArguments<Multiclass>[] = [];
  /** Emptied when a load ends that cannot be updated: prototypes take much memory. */
  entries: Entry[] = [];
  readonly makers: Maker[] = [];
  /** What the variables and type names from outside it stood for. */
  readonly outerNames = new Map<Name, Value | Type>();
  /** Unless it failed. */
  surroundings: Surroundings | undefined = undefined;
}

/** The text of a multiclass from its name on, and the `let`s around it. */
export interface Surroundings extends Span {
  readonly lets: readonly Write[];
}
