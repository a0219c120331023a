import { recordRef } from "../../../inspect/browse/record-ref.ts";
import { locate } from "../../../inspect/location.ts";
import type { Fact, FactSection, FactSource } from "../../../inspect/views/view.ts";
import type { NodeId } from "../../operand.ts";
import { asInSource } from "../debug/words.ts";
import { nodeLink } from "../find-node.ts";
import type { AnyRecord, MetadataModel } from "../model.ts";

export function sourceOf(model: MetadataModel, record: AnyRecord): FactSource {
  return {
    record: recordRef(model, record),
    field: undefined,
    location: locate(model.context.sources, model.positionOf(record)),
  };
}

/** Some text about a node, with a link to it. */
export function nodeFact(model: MetadataModel, node: NodeId, text: string, label?: string): Fact {
  return { label, text: [text], note: [nodeLink(model, node)], source: sourceOf(model, model.recordOf(node)) };
}

export function declarationSection(model: MetadataModel, node: NodeId): FactSection {
  const { info } = model;
  const text = asInSource(info, node);
  const note = info.number(node, "line") ? [info.position(node)] : undefined;
  const facts =
    text === undefined ? [] : [{ text: [text], note, wraps: true, source: sourceOf(model, model.recordOf(node)) }];
  return { title: "As in source", facts };
}

/** Like a backtrace. */
export function positionSection(model: MetadataModel, location: NodeId): FactSection {
  const { info } = model;
  const facts = info.frames(location).map((frame, index) => {
    const name = info.text(info.subprogramOf(frame));
    return nodeFact(model, frame, `${info.position(frame)}${name && ` in ${name}`}`, index === 0 ? "at" : "inlined at");
  });
  return { title: "Position", facts };
}
