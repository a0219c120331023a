import type { ByteString } from "../../context/bytes.ts";
import type { FileReader } from "../../context/context.ts";
import { Diagnostics } from "../../context/diagnostics.ts";
import { IntList } from "../../context/int-list.ts";
import type { TableGenContext } from "../context.ts";
import { DefTable, type DefGroups } from "../records/def-table.ts";
import { Lineage } from "../records/lineage.ts";
import type { TableRecord } from "../records/record.ts";
import type { InstanceArguments } from "../records/template-arguments.ts";
import { RoundCache } from "../resolve/round-cache.ts";
import { SymbolLog } from "../syntax/symbol-log.ts";
import { NamePool, type Name, type ScannedWord } from "../values/names.ts";
import { PoolGuard } from "../values/pool-guard.ts";
import type { Type } from "../values/types.ts";
import { ValuePool } from "../values/value-pool.ts";
import { Kind, type DefValue, type StringValue, type Value } from "../values/value.ts";

/** Nothing else is answered while an expression runs, so it gets less than a load. */
const MOST_ROUNDS = 5_000_000;
const MOST_INSTANCES = 50_000;

/**
 * Lets `run` evaluate into a finished context, and then leaves the context as it was. Each pool and table has a layer
 * over it meanwhile, which is thrown away. So `run` must give plain data: no value, type or record of it stays good.
 * In there, `context.defs` has only the new records.
 */
export function inScratch<Result>(context: TableGenContext, run: () => Result): Result {
  const saved = { ...context };
  const { clock, types, expressions, limits } = context;
  const before = { now: clock.now, types: types.size, requests: types.requests, expressions: expressions.length };
  const instances = new ScratchInstances(context.instances);
  const values = new ScratchValues(context.values, instances);
  const defsByName = new ScratchDefs(values, context.defsByName);
  const layers: Partial<TableGenContext> = {
    values,
    instances,
    defsByName,
    defs: defsByName.all,
    guard: (values.guard = new PoolGuard(context)),
    names: new ScratchNames(context.names),
    forms: fork(context.forms),
    sources: fork(context.sources),
    failures: fork(context.failures),
    numbers: Object.assign(fork(context.numbers), { values }),
    blank: { ...context.blank, lineage: new Lineage() },
    diagnostics: new Diagnostics(),
    symbols: new SymbolLog(() => 0),
    roundCache: context.roundCache && new RoundCache(),
    tracker: undefined,
    unfinished: [],
    openDefsets: [],
    rounds: 0,
    limits: {
      ...limits,
      rounds: Math.min(limits.rounds, MOST_ROUNDS),
      instances: Math.min(limits.instances, MOST_INSTANCES),
    },
  };
  Object.assign(context, layers, { onProgress: undefined });
  context.failures.forgetFaults();
  try {
    return run();
  } finally {
    // A class keeps the numbers of its spellings, which show nowhere.
    Object.assign(context, saved, { spellingCount: context.spellingCount });
    values.undo();
    clock.now = before.now;
    types.truncate(before.types);
    types.requests = before.requests;
    expressions.truncate(before.expressions);
  }
}

/** Gives the text to the first who asks, so that an `include` in it reads nothing. */
export function readerOf(text: ByteString): FileReader {
  let isRead = false;
  return {
    identify: (path) => path,
    read() {
      if (isRead) return { kind: "refused", reason: { code: "include", text: "an expression cannot include a file" } };
      isRead = true;
      return { kind: "text", text };
    },
  };
}

/** A copy that has its own lists and tables, with the same things in them. */
function fork<Thing extends object>(thing: Thing): Thing {
  const copy = (part: unknown): unknown => {
    if (part instanceof Map) return new Map(part);
    if (part instanceof Set) return new Set(part);
    if (part instanceof IntList) return fork(part);
    return Array.isArray(part) || part instanceof Int32Array ? part.slice() : part;
  };
  const parts = Object.entries(thing).map(([key, part]) => [key, copy(part)]);
  return Object.assign(Object.create(Object.getPrototypeOf(thing)), Object.fromEntries(parts));
}

class ScratchValues extends ValuePool {
  private readonly referred: TableRecord[] = [];
  private readonly firstPlaces = new Map<Value, InstanceArguments>();

  constructor(
    base: ValuePool,
    private readonly instances: ScratchInstances,
  ) {
    super(base.types, base.shortcuts, base);
  }

  override spelling(name: Name): StringValue {
    return name.string ?? this.string(name.text);
  }

  override def(record: TableRecord, type: Type): DefValue {
    this.referred.push(record);
    return super.def(record, type);
  }

  /** Takes back what was written on the load's own records and values. */
  undo(): void {
    for (const record of this.referred) record.reference = undefined;
    for (const [instance, data] of this.firstPlaces) Object.assign(instance, { data });
  }

  /** A `Class<args>` without a record may be left over from text that an update has dropped, and have its place there. */
  protected override compose(
    kind: Kind,
    tag: number,
    data: Value["data"],
    type: Type,
    operands: readonly Value[],
  ): Value {
    const value = super.compose(kind, tag, data, type, operands);
    if (value.kind !== Kind.Instance || value.id >= this.firstId) return value;
    if (this.firstPlaces.has(value) || this.instances.get(value.id) !== undefined) return value;
    this.firstPlaces.set(value, value.data);
    return Object.assign(value, { data });
  }
}

class ScratchInstances extends Map<number, TableRecord> {
  constructor(private readonly base: ReadonlyMap<number, TableRecord>) {
    super();
  }

  override get(id: number): TableRecord | undefined {
    return this.base.get(id) ?? super.get(id);
  }
}

class ScratchDefs extends DefTable {
  constructor(
    private readonly pool: ValuePool,
    private readonly base: DefTable,
  ) {
    super(pool);
  }

  override named(name: StringValue): TableRecord | undefined {
    return this.base.named(name) ?? super.named(name);
  }

  override identified(name: Name): TableRecord | undefined {
    return this.named(this.pool.spelling(name));
  }

  /** The new records have lineages of their own. */
  override byLineage(): DefGroups {
    return this.all.length === 0 ? this.base.byLineage() : new Map([...this.base.byLineage(), ...super.byLineage()]);
  }

  override *keys(): Generator<ByteString> {
    yield* this.base.keys();
    yield* super.keys();
  }
}

class ScratchNames extends NamePool {
  private readonly added = new Map<ByteString, Name>();

  constructor(private readonly base: NamePool) {
    super();
  }

  override find(text: ByteString): Name | undefined {
    return this.base.find(text) ?? this.added.get(text);
  }

  override get(text: ByteString): Name {
    const known = this.find(text);
    if (known) return known;
    const name = { ...super.get(text), id: this.base.size + this.added.size };
    this.added.set(text, name);
    return name;
  }

  override scanned({ text, end }: ScannedWord, start: number): Name {
    return this.get(text.slice(start, end));
  }
}
