import type { Database, Work } from "../../../inspect/database.ts";
import { append } from "../../../inspect/query/caches.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { counted } from "../../../inspect/report/layout.ts";
import type { Fact, FactSection, View } from "../../../inspect/views/view.ts";
import { NO_NODE, type NodeId } from "../../operand.ts";
import { declaration, keywordOf, qualifiedName, underlying } from "../debug/c-types.ts";
import { layoutOf, sizeOf, type Part } from "../debug/layout.ts";
import { asInSource } from "../debug/words.ts";
import { nodeLink } from "../find-node.ts";
import { metadataModel, type AnyRecord, type MetadataModel } from "../model.ts";
import { whyNotMerged } from "../not-merged.ts";
import { declarationSection, nodeFact, sourceOf } from "./facts.ts";

const MOST_COPIES = 20;

export const typeView: View<AnyRecord> = {
  titleFor: (database, record) =>
    "node" in record && metadataModel(database).info.is(record.node, "DIType") ? "Type" : undefined,

  *sections(database, record) {
    const model = metadataModel(database);
    const node = "node" in record ? record.node : NO_NODE;
    return [declarationSection(model, node), ...contentSections(model, node), yield* copiesSection(database, node)];
  },
};

/** The members or enumerators of what the type comes to. */
export function contentSections(model: MetadataModel, written: NodeId): FactSection[] {
  const { info, printer, context } = model;
  const type = underlying(info, written);
  const keyword = keywordOf(info, type);
  if (keyword === undefined) return [];
  if (info.hasFlag(type, "DIFlagFwdDecl"))
    return [{ title: "Layout", facts: [nodeFact(model, type, `${qualifiedName(info, type)} is only declared here`)] }];
  if (keyword === "enum") {
    const enumerators = info.items(type, "elements").filter((each) => info.is(each, "DIEnumerator"));
    const valueOf = (each: NodeId): string => printer.operand(context.graph.nodes.field(each, "value"));
    return [
      {
        title: "Enumerators",
        facts: enumerators.map((each) => nodeFact(model, each, `${info.text(each)} = ${valueOf(each)}`)),
      },
    ];
  }
  const { parts, unplaced } = layoutOf(info, type);
  const size = sizeOf(info, type);
  const unused = parts.reduce((sum, part) => sum + (part.member === undefined ? (part.size ?? 0) : 0), 0);
  const width = Math.max(...parts.map(({ offset }) => offsetText(offset).length), 0);
  const facts = [
    ...parts.map((part) => partFact(model, part, part === parts.at(-1), width)),
    ...unplaced.map((member) => unplacedFact(model, member)),
  ];
  const title = `Layout${size === undefined ? "" : ` of ${sizeText(size)}`}${unused > 0 ? `, ${sizeText(unused)} unused` : ""}`;
  return [{ title, facts, count: facts.length - parts.filter(({ member }) => member === undefined).length }];
}

function partFact(model: MetadataModel, { member, offset, size }: Part, isLast: boolean, width: number): Fact {
  // Spaces that a window does not squeeze.
  const label = offsetText(offset).padEnd(width, "\u00a0");
  const amount = size === undefined ? "size not known" : sizeText(size);
  if (member === undefined)
    return { label, text: [{ style: "unset", text: `${isLast ? "padding" : "hole"} of ${amount}` }] };
  const text = `${model.info.tag(member) === "inheritance" ? "base " : ""}${asInSource(model.info, member)}`;
  return { ...nodeFact(model, member, text, label), note: [`${amount} `, nodeLink(model, member)] };
}

function unplacedFact(model: MetadataModel, member: NodeId): Fact {
  const { info } = model;
  if (info.tag(member) !== "variant_part") {
    const text =
      info.tag(member) === "inheritance"
        ? `virtual base ${declaration(info, member)}`
        : (asInSource(info, member) ?? "");
    return { ...nodeFact(model, member, text, "?"), note: ["placed at run time ", nodeLink(model, member)] };
  }
  const variants = info.items(member, "elements").filter((each) => info.is(each, "DIDerivedType"));
  return {
    ...nodeFact(model, member, "one of"),
    children: variants.map((each) => nodeFact(model, each, declaration(info, each))),
  };
}

/** In bytes, and after a colon the bit of that byte. */
function offsetText(bits: number): string {
  return `${Math.floor(bits / 8)}${bits % 8 === 0 ? "" : `:${bits % 8}`}`;
}

function sizeText(bits: number): string {
  const [bytes, rest] = [counted(Math.floor(bits / 8), "byte"), counted(bits % 8, "bit")];
  return bits % 8 === 0 ? bytes : bits < 8 ? rest : `${bytes} and ${rest}`;
}

function* copiesSection(database: Database, type: NodeId): Work<FactSection> {
  const model = metadataModel(database);
  const { info } = model;
  const namesakes = keywordOf(info, type) ? (yield* database.slowIndex(typesByName)).get(info.text(type)) : undefined;
  const copies =
    namesakes?.filter((other) => other !== type && qualifiedName(info, other) === qualifiedName(info, type)) ?? [];
  const facts = copies.slice(0, MOST_COPIES).map((other) => {
    const [left, right] = [type, other].map((node) => nodeLink(model, node).name);
    return {
      label: right,
      text: whyNotMerged(database, { left, right }).text,
      wraps: true,
      source: sourceOf(model, model.recordOf(other)),
    };
  });
  return { title: "Other types of this name", facts, count: copies.length };
}

function* typesByName(database: Database): Work<Map<string, NodeId[]>> {
  const { info, context } = metadataModel(database);
  const { live } = context.survey;
  const byName = new Map<string, NodeId[]>();
  yield* inSteps(live.length, 65_536, (index) => {
    const name = info.is(live[index], "DICompositeType") && info.text(live[index]);
    if (name) append(byName, name, live[index]);
  });
  return byName;
}
