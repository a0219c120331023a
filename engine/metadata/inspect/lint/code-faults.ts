// The faults of functions, their lines and globals. One pass finds them all, and keeps no line that has none.
import type { Database, Work } from "../../../inspect/database.ts";
import type { Fault } from "../../../inspect/lint/rule.ts";
import { append } from "../../../inspect/query/caches.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { memoize } from "../../../context/memoize.ts";
import type { Holder } from "../../graph/sites.ts";
import { NO_NODE, nodeOf, type NodeId } from "../../operand.ts";
import { metadataModel, type MetadataModel } from "../model.ts";
import { DBG, isDebugRecord, nodeIn, type Argument, type Line } from "../module/code.ts";
import type { ModuleRecord } from "../module/records.ts";
import { wrongKind } from "./operand-kinds.ts";

export type CodeRule =
  | "location-scope"
  | "variable-scope"
  | "shared-subprogram"
  | "call-location"
  | "operand-kind"
  | "subprogram"
  | "fragment";

/** Another definition may take the place of such a function, so it is never inlined. */
const INTERPOSABLE = /^define\s+(?:weak|linkonce|extern_weak|common)\s/;

const FRAGMENT = /DW_OP_LLVM_fragment, (\d+), (\d+)\)$/;

export function* codeFaults(database: Database): Work<ReadonlyMap<CodeRule, Fault[]>> {
  const checker = new CodeChecker(metadataModel(database));
  const { holders } = metadataModel(database).context.sites;
  yield* inSteps(holders.length, 32, (index) => checker.check(holders[index]));
  return checker.faults;
}

class CodeChecker {
  readonly faults = new Map<CodeRule, Fault[]>();
  private readonly owners = new Map<NodeId, Holder>();
  /** The subprogram that a location is in, after all inlining. */
  private readonly outermost = memoize((location: NodeId) => {
    const { info } = this.model;
    return info.subprogramOf(info.frames(location).at(-1) ?? NO_NODE);
  });
  private readonly innermost = memoize((node: NodeId) => this.model.info.subprogramOf(node));
  private readonly loopRole: number;

  constructor(private readonly model: MetadataModel) {
    this.loopRole = model.context.metadataKinds.names.indexOf("llvm.loop");
  }

  check(holder: Holder): void {
    const { module, info } = this.model;
    const { code } = module;
    const held = module
      .ownSites(holder)
      .filter(({ role }) => role === DBG || holder.kind === "named")
      .map((site) => code.held(site));
    if (holder.kind === "named") {
      if (holder.name === "!llvm.dbg.cu")
        for (const unit of held) this.expect(holder, unit, "DICompileUnit", "an item of !llvm.dbg.cu");
      return;
    }
    const kind = holder.kind === "global" ? "DIGlobalVariableExpression" : "DISubprogram";
    for (const value of held) this.expect(holder, value, kind, `the !dbg of a ${holder.kind}`);
    const attached = module.subprogramOf(holder);
    const subprogram = info.is(attached, "DISubprogram") && holder.kind === "function" ? attached : NO_NODE;
    if (subprogram !== NO_NODE) this.checkSubprogram(holder, subprogram);
    const strays = new Set<NodeId>();
    for (const line of code.linesOf(holder)) {
      const location = isDebugRecord(line) ? this.checkRecord(line) : this.checkInstruction(line, subprogram);
      for (const each of subprogram === NO_NODE ? [] : [location, ...this.loopLocations(line)]) {
        const other = this.outermost(each);
        if (other === NO_NODE || other === subprogram || strays.has(each)) continue;
        strays.add(each);
        const message = `the location ${this.named(each)} belongs to the subprogram ${this.named(other)}, but this is in '${this.model.nameOf(holder)}', whose subprogram is ${this.named(subprogram)}`;
        this.report("location-scope", line, message, each, other);
      }
    }
  }

  private checkSubprogram(holder: Holder, subprogram: NodeId): void {
    const isDefinition = holder.body !== undefined;
    if (isDefinition !== this.model.info.isDistinct(subprogram)) {
      const message = `the subprogram of a ${isDefinition ? "definition must" : "declaration must not"} be distinct`;
      this.report(
        "subprogram",
        holder,
        `${message}, and ${this.named(subprogram)} is${isDefinition ? " not" : ""}`,
        subprogram,
      );
    }
    if (!isDefinition) return;
    const first = this.owners.get(subprogram);
    if (!first) return void this.owners.set(subprogram, holder);
    const [name, other] = [holder, first].map((each) => this.model.nameOf(each));
    const message = `the subprogram ${this.named(subprogram)} is attached to both '${other}' and '${name}'`;
    append(this.faults, "shared-subprogram", {
      severity: "error",
      message,
      records: [holder, first, this.model.recordOf(subprogram)],
    });
  }

  /** These two give the line's location. */
  private checkInstruction(line: Line, subprogram: NodeId): NodeId {
    const { module, info, context } = this.model;
    const dbg = module.code.dbgAmong(module.code.sitesOf(line));
    if (dbg !== undefined) {
      this.expect(line, dbg, "DILocation", "the !dbg of an instruction");
      return nodeOf(dbg);
    }
    const callee = subprogram !== NO_NODE && line.callee !== undefined ? module.holderNamed(line.callee) : undefined;
    if (callee?.body === undefined || !info.is(module.subprogramOf(callee), "DISubprogram")) return NO_NODE;
    if (!INTERPOSABLE.test(context.sources.textOf({ start: callee.start, end: callee.body })))
      this.report(
        "call-location",
        line,
        `this call needs a !dbg, since '${this.model.nameOf(callee)}' could be inlined here and both have debug information`,
      );
    return NO_NODE;
  }

  private checkRecord(line: Line): NodeId {
    const { variable, expression, location, assignment } = this.model.module.code.operandsOf(line);
    const isLabel = line.opcode === "#dbg_label";
    const what = isLabel ? "label" : "variable";
    this.expect(line, variable, isLabel ? "DILabel" : "DILocalVariable", `the ${what} of a debug record`);
    this.expect(line, expression, "DIExpression", "the expression of a debug record");
    this.expect(line, location, "DILocation", "the location of a debug record");
    this.expect(line, assignment?.[0], "DIAssignID", "the ID of an assignment");
    this.expect(line, assignment?.[2], "DIExpression", "the expression of an assignment's address");
    const [node, place] = [nodeIn(variable), nodeIn(location)];
    const [own, other] = [node, place].map(this.innermost);
    if (own !== NO_NODE && other !== NO_NODE && own !== other) {
      const message = `the ${what} ${this.named(node)} is of the subprogram ${this.named(own)}, but its location is in ${this.named(other)}`;
      this.report("variable-scope", line, message, node, place);
    }
    this.checkFragment(line, node, nodeIn(expression));
    return place;
  }

  private checkFragment(line: Line, variable: NodeId, expression: NodeId): void {
    const { info, printer } = this.model;
    if (!info.is(variable, "DILocalVariable") || !info.is(expression, "DIExpression")) return;
    const fragment = FRAGMENT.exec(printer.body(expression));
    if (!fragment || info.hasFlag(variable, "DIFlagArtificial")) return;
    const [offset, length] = [Number(fragment[1]), Number(fragment[2])];
    const types = info.chain(info.node(variable, "type"), "baseType", "DIType");
    const sized = types.find((type) => info.number(type, "size") || !info.is(type, "DIDerivedType"));
    const size = info.number(sized ?? NO_NODE, "size");
    if (!size || (offset + length <= size && length < size)) return;
    const message = `a fragment of ${length} bits at bit ${offset} is no proper part of ${this.named(variable)}, which has ${size}`;
    this.report("fragment", line, message, variable);
  }

  private loopLocations(line: Line): NodeId[] {
    const { module, context } = this.model;
    const site =
      line.codeEnd < line.end ? module.code.sitesOf(line).find(({ role }) => role === this.loopRole) : undefined;
    return site ? Array.from(context.graph.nodes.operandsOf(nodeOf(module.code.held(site))), nodeOf) : [];
  }

  private expect(record: ModuleRecord, value: Argument | undefined, kind: string, subject: string): void {
    const fault = typeof value === "number" ? wrongKind(this.model, value, [kind], subject) : undefined;
    if (fault)
      append(this.faults, "operand-kind", {
        severity: "error",
        message: fault.message,
        records: [record, ...fault.others],
      });
  }

  private report(rule: CodeRule, record: ModuleRecord, message: string, ...nodes: NodeId[]): void {
    append(this.faults, rule, {
      severity: "error",
      message,
      records: [record, ...nodes.map((node) => this.model.recordOf(node))],
    });
  }

  private named(node: NodeId): string {
    const name = this.model.info.text(node);
    return `'${this.model.context.survey.nameOf(node)}'${name && ` (${name})`}`;
  }
}
