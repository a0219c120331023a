// What a dump says of its functions, in terms that hold in another dump, where every number may be another.
import { toDisplay } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import { baseName } from "../../../inspect/text.ts";
import type { Holder } from "../../graph/sites.ts";
import { NO_NODE, type NodeId } from "../../operand.ts";
import { whereInSource } from "../debug/words.ts";
import type { MetadataModel } from "../model.ts";
import { isDebugRecord, nodeIn, type Line } from "../module/code.ts";

/** What a pass adds to an instruction or takes from it, without making it another. */
const INCIDENTAL =
  /\b(?:nsw|nuw|nusw|exact|inbounds|disjoint|nneg|samesign|noundef|nonnull|tail|fast|nnan|ninf|nsz|arcp|contract|afn|reassoc) |,? align \d+| #\d+|(?<=[%!])\d+/g;

export interface Instruction {
  /** The same for an instruction that has only been moved or renumbered. */
  readonly shape: string;
  readonly text: string;
  /** In the dump. */
  readonly line: number;
  /** Nothing if it has no location, or one with line 0. */
  readonly place: string | undefined;
  readonly hasLocation: boolean;
  /** Those of `FunctionSummary.scopes` that it is in. */
  readonly scopes: readonly string[];
}

export interface Variable {
  readonly name: string;
  /** Where it is declared, and the function that it is of. */
  readonly declared: string;
  readonly subprogram: string;
  /** The same in each place where its function is inlined. */
  readonly identity: string;
  readonly scope: string;
  /** The calls that this copy of it is inlined at, or empty. */
  readonly inlinedAt: string;
  /** Whether any of its records gives it a value. */
  isLocated: boolean;
  /** Of its first record. */
  readonly line: number;
}

export interface FunctionSummary {
  readonly line: number;
  readonly instructions: readonly Instruction[];
  /** By `identity` and `inlinedAt`, as `keyOf` joins them. */
  readonly variables: ReadonlyMap<string, Variable>;
  /** The scopes that have instructions, each with its `inlinedAt`. */
  readonly scopes: ReadonlySet<string>;
  /** For each `inlinedAt`, the subprogram that is inlined there. */
  readonly inlined: ReadonlyMap<string, string>;
  readonly subprogram: string;
}

export function keyOf(thing: string, inlinedAt: string): string {
  return `${thing}\n${inlinedAt}`;
}

/** By name. */
export function summarize(model: MetadataModel): Map<string, FunctionSummary> {
  const summarizer = new Summarizer(model);
  const defined = model.module.named.filter(({ body }) => body !== undefined);
  return new Map(defined.map((holder) => [toDisplay(holder.name), summarizer.summary(holder)]));
}

class Summarizer {
  /** The scope itself, and then each one around it. A block that only changes the file or discriminator is none. */
  private readonly scopeKeys = memoize((scope: NodeId): string[] => {
    const { info } = this.model;
    const keys: string[] = [];
    const chain = info.chain(scope, "scope", "DILocalScope");
    const own = chain.slice(0, chain.findIndex((each) => info.is(each, "DISubprogram")) + 1);
    for (const each of own.filter((each) => !info.is(each, "DILexicalBlockFile")).reverse())
      keys.unshift(`${keys[0] ?? ""}/${info.text(each, "linkageName") || info.text(each)} ${info.position(each)}`);
    return keys;
  });
  private readonly callKey = memoize((location: NodeId) => {
    const { info } = this.model;
    return info
      .frames(location)
      .map((frame) => baseName(info.position(frame)))
      .join(", inlined at ");
  });
  /** A call that was inlined is still code of the scope that made it. */
  private readonly scopesOf = memoize((location: NodeId) => {
    const { info } = this.model;
    return info.frames(location).flatMap((frame) => {
      const inlinedAt = this.callKey(info.node(frame, "inlinedAt"));
      return this.scopeKeys(info.node(frame, "scope")).map((key) => keyOf(key, inlinedAt));
    });
  });
  private readonly placeOf = memoize((location: NodeId) => {
    const { info } = this.model;
    return info.number(location, "line") ? (whereInSource(info, location) ?? "") : "";
  });

  constructor(private readonly model: MetadataModel) {}

  summary(holder: Holder): FunctionSummary {
    const { info, module } = this.model;
    const { code } = module;
    const [file] = this.model.context.sources.files;
    const instructions: Instruction[] = [];
    const variables = new Map<string, Variable>();
    const locations = new Set<NodeId>();
    for (const line of code.linesOf(holder)) {
      if (isDebugRecord(line)) {
        this.addVariable(variables, line, file.lineAt(line.start));
        continue;
      }
      const location = code.locationOf(line);
      const text = toDisplay(code.textOf(line));
      const shape = /^%\D/.test(line.result) ? line.result : text.replace(INCIDENTAL, "");
      const place = this.placeOf(location) || undefined;
      instructions.push({
        shape,
        text,
        line: file.lineAt(line.start),
        place,
        hasLocation: location !== NO_NODE,
        scopes: this.scopesOf(location),
      });
      locations.add(location);
    }
    const scopes = new Set([...locations].flatMap(this.scopesOf));
    const inlined = new Map<string, string>();
    for (const frame of new Set([...locations].flatMap((location) => info.frames(location)))) {
      const keys = this.scopeKeys(info.node(frame, "scope"));
      const inlinedAt = this.callKey(info.node(frame, "inlinedAt"));
      if (inlinedAt !== "") inlined.set(inlinedAt, keys.at(-1) ?? "");
    }
    const subprogram = this.scopeKeys(module.subprogramOf(holder)).at(0) ?? "";
    return { line: file.lineAt(holder.start), instructions, variables, scopes, inlined, subprogram };
  }

  private addVariable(variables: Map<string, Variable>, record: Line, line: number): void {
    const { info, module } = this.model;
    const operands = module.code.operandsOf(record);
    const node = nodeIn(operands.variable);
    if (!info.is(node, "DILocalVariable")) return;
    const [scope = ""] = this.scopeKeys(info.node(node, "scope"));
    const [name, declared] = [info.text(node), info.position(node)];
    const identity = `${scope} ${name} ${declared} ${info.number(node, "arg")}`;
    const inlinedAt = this.callKey(info.node(nodeIn(operands.location), "inlinedAt"));
    const subprogram = info.text(info.subprogramOf(node));
    const key = keyOf(identity, inlinedAt);
    const variable = variables.get(key) ?? {
      name,
      declared,
      subprogram,
      identity,
      scope,
      inlinedAt,
      isLocated: false,
      line,
    };
    variable.isLocated ||= module.code.locates(operands);
    variables.set(key, variable);
  }
}
