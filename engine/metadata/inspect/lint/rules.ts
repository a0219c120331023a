// What LLVM's verifier says most often of debug information. It looks only at the nodes that the module leads to.
import type { Database, Work } from "../../../inspect/database.ts";
import type { Fault, LintRule } from "../../../inspect/lint/rule.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { WHOLE_DUMPS } from "../../messages.ts";
import { NO_NODE, nodeOf, type NodeId } from "../../operand.ts";
import { metadataModel, type MetadataModel } from "../model.ts";
import { codeFaults, type CodeRule } from "./code-faults.ts";
import { wrongOperandsOf } from "./operand-kinds.ts";

const VERSION_FLAG = /^!\{i32 \d+, !"Debug Info Version", i32 3\}$/;

type NodeCheck = (model: MetadataModel, node: NodeId) => Iterable<Fault>;

export const RULES: readonly LintRule[] = [
  rule("location-scope", "a location in another function's scope", inCode("location-scope")),
  rule("variable-scope", "a variable and its location in different functions", inCode("variable-scope")),
  rule("shared-subprogram", "a subprogram on two functions", inCode("shared-subprogram")),
  rule("call-location", "a call that could be inlined and has no location", inCode("call-location")),
  rule("fragment", "a fragment that is all of its variable, or reaches outside it", inCode("fragment")),
  rule("operand-kind", "an operand of the wrong kind", inCode("operand-kind", wrongOperandsOf)),
  rule(
    "subprogram",
    "a subprogram that is half a definition and half a declaration",
    inCode("subprogram", mixedSubprogram),
  ),
  rule("unlisted-unit", "a unit that is missing from !llvm.dbg.cu", unlistedUnits),
  rule("debug-info-version", "debug information that LLVM drops for want of its version", missingVersion),
];

function rule(name: string, finds: string, check: LintRule["check"]): LintRule {
  const whyNot = (database: Database): string | undefined =>
    metadataModel(database).context.lacksNodes ? `this dump has no nodes (${WHOLE_DUMPS})` : undefined;
  return { name, finds, whyNot, check };
}

function inCode(name: CodeRule, check?: NodeCheck): LintRule["check"] {
  return function* (database) {
    const own = (yield* database.slowIndex(codeFaults)).get(name) ?? [];
    return check ? [...own, ...(yield* inNodes(database, check))] : own;
  };
}

function* inNodes(database: Database, check: NodeCheck): Work<Fault[]> {
  const model = metadataModel(database);
  const { survey } = model.context;
  const faults: Fault[] = [];
  yield* inSteps(survey.live.length, 8_192, (index) => {
    if (survey.isReachable(survey.live[index]))
      for (const fault of check(model, survey.live[index])) faults.push(fault);
  });
  return faults;
}

function mixedSubprogram(model: MetadataModel, node: NodeId): Fault[] {
  const { info, context } = model;
  if (!info.is(node, "DISubprogram")) return [];
  const isDefinition = info.hasFlag(node, "DISPFlagDefinition");
  if (isDefinition === (context.graph.nodes.field(node, "unit") !== NO_NODE)) return [];
  const message = isDefinition
    ? "this subprogram is a definition, so it needs a unit"
    : "this subprogram is a declaration, so it must have no unit";
  return [{ severity: "error", message, records: [model.recordOf(node)] }];
}

function unlistedUnits(database: Database): Work<Fault[]> {
  const listed = new Set(operandsNamed(metadataModel(database), "!llvm.dbg.cu"));
  return inNodes(database, (model, node) => {
    if (!model.info.is(node, "DICompileUnit") || listed.has(node)) return [];
    const message = `the unit '${model.context.survey.nameOf(node)}' is in use, but is not listed in !llvm.dbg.cu`;
    return [{ severity: "error", message, records: [model.recordOf(node)] }];
  });
}

// eslint-disable-next-line require-yield
function* missingVersion(database: Database): Work<Fault[]> {
  const model = metadataModel(database);
  const [unit] = operandsNamed(model, "!llvm.dbg.cu");
  const flags = operandsNamed(model, "!llvm.module.flags");
  if (
    !model.info.is(unit ?? NO_NODE, "DICompileUnit") ||
    flags.some((flag) => VERSION_FLAG.test(model.printer.body(flag)))
  )
    return [];
  const message =
    'LLVM drops all debug information unless !llvm.module.flags has !{i32 2, !"Debug Info Version", i32 3}';
  return [{ severity: "warning", mayBeError: true, message, records: [model.recordOf(unit)] }];
}

function operandsNamed({ module }: MetadataModel, name: string): NodeId[] {
  return module.operandsNamed(name).map(nodeOf);
}
