import type { Fault } from "../../../inspect/lint/rule.ts";
import { KNOWN_KINDS, TUPLE } from "../../kinds/table.ts";
import {
  CONSTANT,
  INTEGER,
  NO_NODE,
  nodeOf,
  NULL,
  STRING,
  tagOf,
  WIDE_INTEGER,
  type NodeId,
  type Operand,
} from "../../operand.ts";
import type { MetadataModel } from "../model.ts";

/** A kind or a class of kinds, `constant` or `null`. With `items`, the field holds a tuple of those. */
interface Allowed {
  readonly kinds: readonly string[];
  readonly items?: boolean;
}

const one = (...kinds: string[]): Allowed => ({ kinds });
const tupleOf = (...kinds: string[]): Allowed => ({ kinds, items: true });
const [file, scope, type, tuple] = ["DIFile", "DIScope", "DIType", "MDTuple"].map((kind) => one(kind));
const local = one("DILocalScope");
const bound = one("constant", "DIVariable", "DIExpression");
const templateParams = tupleOf("DITemplateParameter");
const bounds = { count: bound, lowerBound: bound, upperBound: bound, stride: bound };

/** What LLVM's verifier takes in each field that it checks. A field may also be empty. */
const ALLOWED: Readonly<Record<string, Readonly<Record<string, Allowed>>>> = {
  DILocation: { scope: local, inlinedAt: one("DILocation") },
  DISubrange: bounds,
  DIDerivedType: { scope, file, baseType: type },
  DICompositeType: {
    scope,
    file,
    baseType: type,
    elements: tuple,
    vtableHolder: type,
    templateParams,
    discriminator: one("DIDerivedType"),
  },
  DISubroutineType: { types: tupleOf("DIType", "null") },
  DICompileUnit: {
    file,
    enums: tupleOf("DICompositeType"),
    retainedTypes: tupleOf("DIType", "DISubprogram"),
    globals: tupleOf("DIGlobalVariableExpression"),
    imports: tupleOf("DIImportedEntity"),
    macros: tupleOf("DIMacroNode"),
  },
  DISubprogram: {
    scope,
    file,
    type: one("DISubroutineType"),
    containingType: type,
    templateParams,
    declaration: one("DISubprogram"),
    retainedNodes: tupleOf("DILocalVariable", "DILabel", "DIImportedEntity", "DIType", "DIGlobalVariableExpression"),
    unit: one("DICompileUnit"),
    thrownTypes: tupleOf("DIType"),
  },
  DILexicalBlock: { scope: local },
  DILexicalBlockFile: { scope: local },
  DICommonBlock: { scope, declaration: one("DIGlobalVariable") },
  DINamespace: { scope },
  DITemplateTypeParameter: { type },
  DITemplateValueParameter: { type },
  DIGlobalVariable: { scope, file, type, declaration: one("DIDerivedType") },
  DILocalVariable: { scope: local, file, type },
  DILabel: { scope: local, file },
  DIGlobalVariableExpression: { var: one("DIGlobalVariable"), expr: one("DIExpression") },
  DIObjCProperty: { file, type },
  DIImportedEntity: { scope, entity: one("DINode") },
  DIMacroFile: { file, nodes: tupleOf("DIMacroNode") },
};

export function* wrongOperandsOf(model: MetadataModel, node: NodeId): Generator<Fault> {
  const { nodes } = model.context.graph;
  const { name } = nodes.kindOf(node);
  const fields = ALLOWED[name];
  for (const field in fields) {
    const { kinds, items } = fields[field];
    const value = nodes.field(node, field);
    if (value === NULL) continue;
    const subject = `the ${field} of this ${name}`;
    const list =
      items && nodes.kindOf(nodeOf(value)) === TUPLE && nodeOf(value) !== NO_NODE
        ? nodes.operandsOf(nodeOf(value))
        : undefined;
    const fault = list
      ? Array.from(list, (item) => wrongKind(model, item, kinds, `an item of ${subject}`)).find(Boolean)
      : wrongKind(model, value, items ? ["MDTuple"] : kinds, subject);
    if (fault) yield { severity: "error", message: fault.message, records: [model.recordOf(node), ...fault.others] };
  }
}

/** A kind that LLVM 22 lacks may be anything. */
export function wrongKind(
  model: MetadataModel,
  value: Operand,
  kinds: readonly string[],
  subject: string,
): { message: string; others: object[] } | undefined {
  const { nodes } = model.context.graph;
  const node = nodeOf(value);
  const tag = tagOf(value);
  const isConstant = tag === CONSTANT || tag === INTEGER || tag === WIDE_INTEGER;
  const plain = value === NULL ? "null" : isConstant ? "constant" : tag === STRING ? "string" : undefined;
  const isUnknown = plain === undefined && (node === NO_NODE || nodes.kindOf(node).base.id >= KNOWN_KINDS.length);
  if (isUnknown || kinds.some((kind) => kind === plain || model.info.is(node, kind))) return undefined;
  const wanted = kinds.filter((kind) => kind !== "null").join(" or ");
  const found = plain
    ? plain === "null"
      ? plain
      : `a ${plain}`
    : `'${model.context.survey.nameOf(node)}', a ${nodes.kindOf(node).name}`;
  return { message: `${subject} must be a ${wanted}, but is ${found}`, others: plain ? [] : [model.recordOf(node)] };
}
