import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { isRecord, sameSubject } from "../../state/place.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useNotify } from "../../state/use-session.ts";

const MOST_COMPARED = 16;

/** The place keeps bare names, and a class may share its name with a def. */
const CLASS_PREFIX = "class ";

export interface Compared {
  readonly records: readonly RecordKey[];
  has(record: RecordKey): boolean;
  set(records: readonly RecordKey[]): void;
  toggle(record: RecordKey): void;
  clear(): void;
  /** Opens the Compare tab. */
  show(): void;
}

/** The records that the user picked to compare. */
export function useCompared(): Compared {
  const { go, select } = useNavigation();
  const notify = useNotify();
  const hasRecord = usePlace(({ subject }) => subject !== undefined && isRecord(subject));
  const records = usePlace((place) => place.compared).map((name): RecordKey => {
    return name.startsWith(CLASS_PREFIX)
      ? { kind: "class", name: name.slice(CLASS_PREFIX.length) }
      : { kind: "def", name };
  });
  const has = (record: RecordKey): boolean => records.some((other) => sameSubject(other, record));
  const set = (next: readonly RecordKey[]): void => {
    if (next.length > MOST_COMPARED)
      return notify(`At most ${MOST_COMPARED} records can be compared. For more, add columns.`);
    go({ compared: next.map(({ kind, name }) => (kind === "class" ? CLASS_PREFIX + name : name)) }, { replace: true });
  };
  return {
    records,
    has,
    set,
    toggle: (record) =>
      set(has(record) ? records.filter((other) => !sameSubject(other, record)) : [...records, record]),
    clear: () => set([]),
    show: () => (hasRecord ? go({ recordTab: "compare" }) : select(records[0], { recordTab: "compare" })),
  };
}
