import { toBytes, toDisplay, type ByteString } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import { lastAtOrBefore, NO_POSITION, type Position } from "../../../context/sources.ts";
import type { Work } from "../../../inspect/database.ts";
import type { FieldDeclaration } from "../../../inspect/model.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { shortened } from "../../../inspect/text.ts";
import type { MetadataContext } from "../../context.ts";
import { IN_CALL, type Holder, type Site } from "../../graph/sites.ts";
import { NO_NODE, type NodeId, type Operand } from "../../operand.ts";
import { inherit, type Ancestry, type NodeClass } from "../classes.ts";
import type { NodeValue, NodeValues } from "../values.ts";
import { Code, DBG, globalName, isDebugRecord, nodeIn, type Argument, type Line } from "./code.ts";

/** A function, global or named metadata, or a line of a function. */
export type ModuleRecord = Holder | Line;

const LABEL_LENGTH = 300;
const OF_HOLDER = { function: "Function", global: "Global", named: "NamedMetadata" } as const;

/** Each class's fields, with their types. Its attachments follow. */
const FIELDS = {
  Function: { isDeclaration: "bit", text: "string" },
  Global: { text: "string" },
  Instruction: {
    function: "Function",
    block: "string",
    opcode: "string",
    result: "string",
    callee: "Function",
    arguments: "list",
    text: "string",
  },
  DebugRecord: {
    function: "Function",
    block: "string",
    opcode: "string",
    variable: "metadata",
    value: "metadata",
    isPoison: "bit",
    expression: "metadata",
    assignId: "metadata",
    address: "metadata",
    addressExpression: "metadata",
    text: "string",
  },
  NamedMetadata: { operands: "list" },
};
type ClassName = keyof typeof FIELDS;

interface Layout {
  readonly fields: readonly FieldDeclaration<NodeClass>[];
  /** The kinds of its attachments, in the order of their fields. */
  readonly roles: readonly number[];
}

export function namesModuleRecord(name: string): boolean {
  return /^(?:@|!\D)/.test(name);
}

export function isLine(record: ModuleRecord): record is Line {
  return "holder" in record;
}

/** All of a module but its nodes, as records. Nothing here is worked out before it is asked for. */
export class ModuleRecords {
  readonly classes: ReadonlyMap<string, NodeClass>;
  readonly code: Code;
  /** The same records each time. */
  readonly linesOf = memoize((holder: Holder) => this.code.linesOf(holder));
  private readonly ancestries = memoize((record: NodeClass) => inherit([record]));
  private readonly layouts = memoize((name: ClassName) => this.newLayout(name));
  private knownNames: ReadonlyMap<string, Holder> | undefined;
  private knownRoles: Record<string, Set<number>> | undefined;

  constructor(
    private readonly context: MetadataContext,
    private readonly values: NodeValues,
  ) {
    this.code = new Code(context);
    this.classes = new Map(Object.keys(FIELDS).map((name) => [name, { name, kind: undefined, ...inherit([]) }]));
  }

  /** Named metadata can be written several times, and is then one record. */
  get named(): Holder[] {
    return [...this.byName.values()];
  }

  *all(): Work<ModuleRecord[]> {
    const { named } = this;
    const records: ModuleRecord[] = [];
    yield* inSteps(named.length, 64, (index) => {
      records.push(named[index]);
      for (const line of this.linesOf(named[index])) records.push(line);
    });
    return records;
  }

  find(name: string): ModuleRecord | undefined {
    const [, owner = name, number] = /^(@.+)#([1-9]\d*)$/s.exec(name) ?? [];
    const holder = namesModuleRecord(name)
      ? this.byName.get(owner[0] === "@" ? globalName(toBytes(owner)) : toBytes(owner))
      : undefined;
    return holder && number !== undefined ? this.linesOf(holder).at(Number(number) - 1) : holder;
  }

  holderNamed(name: ByteString): Holder | undefined {
    return this.byName.get(name);
  }

  /** Of named metadata, from all the places where it is written. */
  operandsNamed(name: ByteString): Operand[] {
    const parts = this.context.sites.holders.filter((holder) => holder.name === name);
    return parts.flatMap((part) => this.ownSites(part)).map((site) => this.code.held(site));
  }

  holderAt(position: Position): Holder | undefined {
    const { holders } = this.context.sites;
    const holder = holders.at(lastAtOrBefore(holders.length, (index) => holders[index].start, position));
    return holder && position >= holder.start && position < (holder.end ?? 0) ? holder : undefined;
  }

  /** The line that holds the position, or else its holder. */
  recordAt(position: Position): ModuleRecord | undefined {
    const holder = this.holderAt(position);
    const lines = holder ? this.linesOf(holder) : [];
    const line = lines.at(lastAtOrBefore(lines.length, (index) => lines[index].start, position));
    return line && position >= line.start && position < line.end ? line : holder && this.byName.get(holder.name);
  }

  nameOf(record: ModuleRecord): string {
    return toDisplay(isLine(record) ? `${record.holder.name}#${record.number}` : record.name);
  }

  labelOf(record: ModuleRecord): string {
    if (isLine(record)) return shortened(toDisplay(this.code.textOf(record)), LABEL_LENGTH);
    if (record.kind === "function") return record.body === undefined ? "declared function" : "function";
    return record.kind === "named" ? "named metadata" : "global";
  }

  ancestryOf(record: ModuleRecord): Ancestry {
    return this.ancestries(this.classes.get(classNameOf(record)) as NodeClass);
  }

  fieldsOf(record: ModuleRecord | NodeClass): Layout["fields"] {
    return this.layouts("parents" in record ? (record.name as ClassName) : classNameOf(record)).fields;
  }

  /** The attachments of a function or global, or the operands of named metadata. */
  ownSites({ start, body, end = start }: Holder): Site[] {
    return this.context.sites.between(start, body ?? end);
  }

  subprogramOf(holder: Holder): NodeId {
    return nodeIn(this.code.dbgAmong(this.ownSites(holder)));
  }

  /** Made anew each time, since a module can have millions of lines. */
  valuesOf(record: ModuleRecord): NodeValue[] {
    const { values, code } = this;
    const { roles } = this.layouts(classNameOf(record));
    const sites = isLine(record) ? code.sitesOf(record) : this.ownSites(record);
    const attached = (role: number): NodeValue => {
      const held = sites.filter((site) => site.role === role).map((site) => code.held(site));
      return held.length > 1 ? values.listOf(held) : held.length === 1 ? values.single(held[0]) : values.absent;
    };
    if (!isLine(record)) return [...this.holderValues(record), ...roles.map(attached)];
    const text = values.text(code.textOf(record));
    const common = [
      values.reference(record.holder),
      values.text(record.block),
      values.text(record.opcode.replace("#", "")),
    ];
    if (!isDebugRecord(record)) {
      const callee = record.callee === undefined ? undefined : this.byName.get(record.callee);
      const inCall = sites.filter(({ role }) => role === IN_CALL).map((site) => code.held(site));
      const own = [
        record.result === "" ? values.absent : values.text(record.result),
        callee ? values.reference(callee) : values.absent,
        inCall.length > 0 ? values.listOf(inCall) : values.absent,
      ];
      return [...common, ...own, text, ...roles.map(attached)];
    }
    const operands = code.operandsOf(record);
    const { variable, value, expression, location, assignment = [undefined, undefined, undefined] } = operands;
    const of = (argument: Argument | undefined): NodeValue =>
      typeof argument === "string" ? values.typed(argument) : argument ? values.single(argument) : values.absent;
    const listed = (argument: Argument | undefined): NodeValue | undefined => {
      const { nodes } = this.context.graph;
      const node = nodeIn(argument);
      return node !== NO_NODE && nodes.kindOf(node).name === "DIArgList"
        ? values.listOf([...nodes.operandsOf(node)])
        : undefined;
    };
    return [
      ...common,
      of(variable),
      listed(value) ?? of(value),
      values.bit(code.isKill(operands)),
      of(expression),
      ...assignment.map(of),
      text,
      of(location),
    ];
  }

  private holderValues(holder: Holder): NodeValue[] {
    const { values, code } = this;
    const { kind, name, start, body, end = start } = holder;
    if (kind === "named") return [values.listOf(this.operandsNamed(name))];
    const text = values.text(code.squeezed({ start, end: body ?? end }).trim());
    return kind === "global" ? [text] : [values.bit(body === undefined), text];
  }

  private get byName(): ReadonlyMap<string, Holder> {
    if (this.knownNames) return this.knownNames;
    const names = new Map<string, Holder>();
    for (const holder of this.context.sites.holders)
      if (holder.end !== undefined && !names.has(holder.name)) names.set(holder.name, holder);
    return (this.knownNames = names);
  }

  /** A path has no dots in a name, so `!llvm.loop` is the field `llvm_loop`. */
  private newLayout(name: ClassName): Layout {
    const own = Object.entries(FIELDS[name]);
    const roles = name === "NamedMetadata" ? [] : [...new Set([DBG, ...(this.rolesByClass[name] ?? [])])];
    const fields = [...own];
    for (const role of roles) {
      let field = this.context.metadataKinds.names[role].replace(/\W/g, "_");
      while (fields.some(([taken]) => taken === field)) field += "_";
      fields.push([field, "metadata"]);
    }
    const declaredIn = this.classes.get(name);
    return { roles, fields: fields.map(([field, type]) => ({ name: field, type, declaredIn, position: NO_POSITION })) };
  }

  private get rolesByClass(): Record<string, Set<number>> {
    if (this.knownRoles) return this.knownRoles;
    const { sites } = this.context;
    const roles = { Function: new Set<number>(), Global: new Set<number>(), Instruction: new Set<number>() };
    let holder = 0;
    for (let index = 0; index < sites.length; index++) {
      const { role, start } = sites.at(index);
      if (role <= DBG) continue;
      while (sites.holders.at(holder + 1) && sites.holders[holder + 1].start <= start) holder++;
      const { kind, body = Infinity } = sites.holders[holder];
      roles[start > body ? "Instruction" : kind === "global" ? "Global" : "Function"].add(role);
    }
    return (this.knownRoles = roles);
  }
}

function classNameOf(record: ModuleRecord): ClassName {
  return isLine(record) ? (isDebugRecord(record) ? "DebugRecord" : "Instruction") : OF_HOLDER[record.kind];
}
