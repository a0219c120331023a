import { jsonOf, load } from "../../engine/tablegen/evaluate.ts";
import { outcomeFrom, outcomeOf, type Outcome } from "../../engine/tablegen/outcome.ts";
import { PROBE_OPTIONS } from "../../engine/tablegen/probes.ts";
import { isKnownDifference } from "./known-differences.ts";
import { runProbe } from "./reference.ts";

export type Comparison =
  | { readonly kind: "accepted" | "rejected" | "crashed" | "known" }
  | { readonly kind: "different"; readonly source: string; readonly reference: string; readonly ours: string };

/** Runs a program through both. Where the reference crashes or hangs, any outcome of ours will do. */
export function compare(source: string, { json: comparesJson = false } = {}): Comparison {
  const context = load(source, PROBE_OPTIONS);
  const ours = outcomeOf(context);
  const { stdout, stderr, crashed } = runProbe(source);
  const reference = outcomeFrom(stdout, stderr);
  const isRejected = reference.diagnostics.at(-1)?.endsWith(": error");
  if (crashed && !isRejected) return { kind: "crashed" };
  // Where it names no place, we may name any.
  const hasNoPlace = reference.diagnostics.at(-1) === ": error";
  const text = ({ diagnostics, records }: Outcome) => {
    const lines = [...diagnostics, records].join("\n");
    return hasNoPlace ? lines.replace(/^.*: error$/m, "error") : lines;
  };
  if (text(reference) !== text(ours)) {
    if (isKnownDifference({ source, context, stdout, stderr })) return { kind: "known" };
    return difference(source, text(reference), text(ours), "\n");
  }
  if (isRejected) return { kind: "rejected" };
  if (!comparesJson) return { kind: "accepted" };
  const json = runProbe(source, "--dump-json");
  if (json.crashed) return { kind: "crashed" };
  return json.stdout === jsonOf(context) ? { kind: "accepted" } : difference(source, json.stdout, jsonOf(context), ",");
}

function difference(source: string, reference: string, ours: string, separator: string): Comparison {
  const [wanted, found] = [reference.split(separator), ours.split(separator)];
  const first = wanted.findIndex((piece, index) => piece !== found[index]);
  return { kind: "different", source, reference: wanted.at(first) ?? "", ours: found.at(first) ?? "" };
}
