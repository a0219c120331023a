import type { ByteString } from "../../context/bytes.ts";
import type { Position, Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Maker, OutermostMaker } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import type { Name } from "../values/names.ts";
import type { Type } from "../values/types.ts";
import { linkClasses } from "./lineage.ts";
import type { Multiclass, TableClass, Template } from "./record.ts";

/** One identifier can name one of each. */
export const enum NameKind {
  Class,
  Multiclass,
  Variable,
  Alias,
}

/** A `defvar` or a `defset`. */
export interface Variable {
  readonly kind: "defvar" | "defset";
  /** See `Namespace.variableNumbered`. */
  readonly number: number;
  readonly name: Name;
  readonly position: Position;
  readonly expression: Expression;
}

/** A `deftype`. */
export interface Alias {
  readonly type: Type;
  readonly position: Position;
}

/** Every name of a load but those of its defs. All lookups and changes go through here, so an update knows of them. */
export class Namespace {
  readonly classes = new Map<ByteString, TableClass>();
  readonly multiclasses = new Map<ByteString, Multiclass>();
  readonly globals = new Map<Name, Variable>();
  readonly aliases = new Map<Name, Alias>();
  /** Local ones too. */
  readonly variables: Variable[] = [];
  /** The `assert` and `dump` statements outside classes and multiclasses. Once they have run, nothing else tells of them. */
  readonly looseChecks: Span[] = [];
  readonly makers: OutermostMaker[] = [];
  private readonly everyVariable: Variable[] = [];
  /** Types and values refer to a class, so it stays one object through all updates. */
  private readonly everyClass = new Map<Name, TableClass>();

  constructor(private readonly context: TableGenContext) {}

  findClass(name: Name): TableClass | undefined {
    this.context.tracker?.readName(name, NameKind.Class);
    return name.class;
  }

  findMulticlass(name: Name): Multiclass | undefined {
    this.context.tracker?.readName(name, NameKind.Multiclass);
    return this.multiclasses.get(name.text);
  }

  /** For a statement that needs the class, and so is skipped if that is lost to an error. */
  useClass(name: Name): TableClass | undefined {
    return this.unlessLost(name, this.findClass(name));
  }

  useMulticlass(name: Name): Multiclass | undefined {
    return this.unlessLost(name, this.findMulticlass(name));
  }

  findGlobal(name: Name): Variable | undefined {
    this.context.tracker?.readName(name, NameKind.Variable);
    return this.globals.get(name);
  }

  findAlias(name: Name): Alias | undefined {
    this.context.tracker?.readName(name, NameKind.Alias);
    return this.aliases.get(name);
  }

  get variableCount(): number {
    return this.everyVariable.length;
  }

  variableNumbered(number: number): Variable {
    return this.everyVariable[number];
  }

  /** Gives the class that a statement is to fill: the one that was declared, or else a blank one. */
  beginClass(name: Name, create: () => TableClass): TableClass {
    const declared = name.class;
    const record = declared ?? this.everyClass.get(name) ?? create();
    this.everyClass.set(name, record);
    // The last statement's state must stay as it was.
    record.values = [];
    if (declared === undefined) {
      record.blankOut(this.context.blank);
      this.declareClass(name, record);
    }
    this.context.tracker?.beganClass(name, record, declared !== undefined);
    return record;
  }

  linkClass(heir: TableClass, parent: TableClass): void {
    const { clock, tracker } = this.context;
    clock.advance();
    const { moment } = clock;
    this.perform(() => linkClasses(heir, parent, clock.tickOf(moment)));
    tracker?.linkedClass(heir);
  }

  endClass(record: TableClass): void {
    if (this.context.tracker === undefined) return;
    const state = record.snapshot();
    this.perform(() => record.restore(state));
  }

  addMulticlass(name: Name, multiclass: Multiclass): void {
    this.perform(() => this.multiclasses.set(name.text, multiclass));
    this.context.tracker?.wroteName(name, NameKind.Multiclass);
  }

  addAlias(name: Name, alias: Alias): void {
    this.perform(() => this.aliases.set(name, alias));
    this.context.tracker?.wroteName(name, NameKind.Alias);
  }

  addVariable(kind: Variable["kind"], name: Name, position: Position, expression: Expression): Variable {
    const variable = { kind, number: this.everyVariable.length, name, position, expression };
    this.everyVariable.push(variable);
    this.perform(() => this.variables.push(variable));
    return variable;
  }

  makeGlobal(variable: Variable): void {
    this.perform(() => this.globals.set(variable.name, variable));
    this.context.tracker?.wroteName(variable.name, NameKind.Variable);
  }

  addLooseCheck(span: Span): void {
    this.perform(() => this.looseChecks.push(span));
  }

  addMaker(maker: Maker): void {
    const outermost = { maker, moment: this.context.clock.moment };
    this.perform(() => this.makers.push(outermost));
  }

  restart(): void {
    for (const name of this.everyClass.keys()) name.class = undefined;
    for (const table of [this.classes, this.multiclasses, this.globals, this.aliases]) table.clear();
    this.variables.length = this.looseChecks.length = this.makers.length = 0;
  }

  private unlessLost<Found extends Template>(name: Name, found: Found | undefined): Found | undefined {
    const { failures } = this.context;
    if (found) failures.skipIfCutShort(found);
    else failures.skipFor(failures.causeOfMissingTemplate(name.text));
    return found;
  }

  private declareClass(name: Name, record: TableClass): void {
    this.perform(() => {
      record.ancestors.clear();
      record.heirs.length = 0;
      this.classes.set(name.text, (name.class = record));
    });
  }

  private perform(effect: () => void): void {
    effect();
    this.context.tracker?.hadEffect(effect);
  }
}
