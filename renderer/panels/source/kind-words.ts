import type { Definition } from "../../../engine/tablegen/inspect/source/symbols.ts";

/** What to call each kind of name. */
export const KIND_WORDS: Readonly<Record<Definition["kind"], string>> = {
  class: "class",
  multiclass: "multiclass",
  def: "def",
  field: "field",
  argument: "template argument",
  defvar: "defvar",
  defset: "defset",
  iterator: "loop variable",
  type: "deftype",
  NAME: "implicit argument",
  file: "file",
  node: "node",
};
