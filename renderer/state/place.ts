import * as v from "valibot";
import type { TabbedPane, TabId } from "./panel.ts";

const subjectSchema = v.object({
  kind: v.picklist(["def", "class", "multiclass", "defset", "variable"]),
  name: v.string(),
  /** See `RecordKey`. */
  via: v.optional(v.string()),
});

const sourceTargetSchema = v.object({
  file: v.string(),
  line: v.number(),
  character: v.optional(v.number()),
  endLine: v.optional(v.number()),
  endCharacter: v.optional(v.number()),
});

/** Any name will do: a pane that has no such tab shows its first, and the rest of the place holds. */
function tabSchema<Pane extends TabbedPane>(): v.GenericSchema<TabId<Pane>> {
  return v.custom((id) => typeof id === "string");
}

/** Checks a place that was stored. */
export const placeSchema = v.object({
  subject: v.optional(subjectSchema),
  /** Stays when the subject changes, so that one field can be read down a list of defs. */
  field: v.optional(v.string()),
  /** The field only came along to this subject, so the source shows the subject and not the field's write. */
  isFieldKept: v.optional(v.boolean()),
  /** Whether the explanation is open without a field, on what made the record. Unset, the language decides. */
  showsOrigin: v.optional(v.boolean()),
  /** A slice of that field. */
  bits: v.optional(v.object({ high: v.number(), low: v.number() })),
  /** Of the def table. Picking a class in the tree sets it to `is:Class`. */
  query: v.string(),
  sideTab: tabSchema<"side">(),
  listTab: tabSchema<"lists">(),
  recordTab: tabSchema<"record">(),
  /** Without one, the source pane shows where the subject is written. */
  source: v.optional(sourceTargetSchema),
  /** The names of the records picked for comparing. */
  compared: v.array(v.string()),
  /** What single panels want back and forward to bring back. */
  details: v.record(v.string(), v.unknown()),
});

/** Where the user is. It holds names only, so it means the same after a reload or a restart. */
export type Place = Readonly<v.InferOutput<typeof placeSchema>>;
export type Subject = Readonly<v.InferOutput<typeof subjectSchema>>;
/** A `SourceLocation`, or just a line. */
export type SourceTarget = Readonly<v.InferOutput<typeof sourceTargetSchema>>;

export const START: Place = {
  query: "",
  sideTab: "classes",
  listTab: "defs",
  recordTab: "fields",
  compared: [],
  details: {},
};

export function isRecord(subject: Subject): subject is Subject & { kind: "def" | "class" } {
  return subject.kind === "def" || subject.kind === "class";
}

export function sameSubject(left: Subject | undefined, right: Subject | undefined): boolean {
  return left?.kind === right?.kind && left?.name === right?.name;
}
