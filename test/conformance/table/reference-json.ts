import { execFileSync } from "node:child_process";
import { dirname, join, resolve } from "node:path";
import { expect } from "vitest";
import { loadDatabase } from "../../../engine/load.ts";

export const CORPUS = resolve(process.env.TDSCOPE_CORPUS ?? join(import.meta.dirname, "../../../../shared/corpus"));

export type Json = null | number | string | Json[] | JsonObject;
export interface JsonObject {
  kind: string;
  printable: string;
  def?: string;
  operator?: Json;
  args?: [Json, string | null][];
}
export type JsonDef = Record<string, Json> & { "!name": string; "!anonymous": boolean; "!superclasses": string[] };

/** A target of the corpus as we load it, and its defs by name as llvm-tblgen's JSON has them. */
export async function bothViewsOf(version: number, target: string) {
  const path = join(CORPUS, `llvm-${version}/llvm/lib/Target/${target}/${target}.td`);
  const includeDirs = [dirname(path), join(CORPUS, `llvm-${version}/llvm/include`)];
  const words = ["--dump-json", path, ...includeDirs.map((folder) => `-I${folder}`)];
  const text = execFileSync(process.env.LLVM_TBLGEN ?? "llvm-tblgen-22", words, {
    maxBuffer: 2 ** 29,
    encoding: "utf8",
  });
  const defs = new Map(Object.entries<JsonDef>(JSON.parse(text)).filter(([name]) => !name.startsWith("!")));
  const { database } = await loadDatabase({ path, includeDirs }, { discovery: false });
  expect(database.context.diagnostics.errorCount).toBe(0);
  return { database, defs };
}

export const fieldsOf = (def: JsonDef) => Object.keys(def).filter((key) => !key.startsWith("!"));

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A value and all those in it, through lists, dags and anonymous defs. */
export function partsOf(defs: Map<string, JsonDef>, value: Json, opened = new Set<JsonDef>()): Json[] {
  const named = isObject(value) && value.def !== undefined ? defs.get(value.def) : undefined;
  let inner: Json[] = [];
  if (Array.isArray(value)) inner = value;
  else if (isObject(value) && value.args) inner = [value.operator!, ...value.args.map(([argument]) => argument)];
  else if (named?.["!anonymous"] && !opened.has(named)) {
    opened.add(named);
    inner = fieldsOf(named).map((field) => named[field]);
  }
  return [value, ...inner.flatMap((item) => partsOf(defs, item, opened))];
}
