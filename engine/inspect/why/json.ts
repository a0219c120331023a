import type { Diff } from "../compare/diff.ts";
import type { Edit } from "./edits.ts";
import { groupByCause } from "./groups.ts";
import type { Verdict } from "./proof.ts";
import type { Why } from "./why.ts";

interface LinesJson {
  readonly file: string;
  readonly line: number;
  readonly count: number;
}

export interface EditJson {
  readonly kind: Edit["kind"];
  readonly old?: LinesJson;
  readonly new?: LinesJson;
  /** How many of the listed records it changed. */
  readonly records: number;
  /** Only if that is none. */
  readonly verdict?: Verdict;
}

export function editsJson(diff: Diff, why: Why): EditJson[] {
  const { groups, others } = groupByCause(diff, why);
  const verdicts = new Map(others.map(({ edit, verdict }) => [edit, verdict]));
  const counts = new Map(groups.map(({ edit, changes }) => [edit, changes.length]));
  return why.edits.map((edit) => {
    const [old, current] = edit.stretches.map(
      (each) => each && { file: each.file.path, line: each.line, count: each.count },
    );
    return { kind: edit.kind, old, new: current, records: counts.get(edit) ?? 0, verdict: verdicts.get(edit) };
  });
}
