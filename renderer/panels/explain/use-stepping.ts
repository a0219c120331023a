import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { sameSubject, type Place, type SourceTarget } from "../../state/place.ts";
import { useServices } from "../../state/services.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";

const TRAIL_LENGTH = 30;

/** How far the user has stepped through one field. It is part of the place, so Back returns to the very step. */
export interface Stepping {
  readonly record: RecordKey;
  readonly field: string;
  /** The selected step's key. */
  readonly step?: string;
  /** The keys of the steps that are open. */
  readonly open: readonly string[];
}

/** Where a link was followed from. */
export interface Departure extends Stepping {
  readonly source?: SourceTarget;
}

interface SteppingDetail {
  readonly current?: Stepping;
  /** The links that led to the current record, oldest first. */
  readonly trail: readonly Departure[];
  /** The record that the trail leads to. */
  readonly end?: RecordKey;
}

export interface SteppingControls {
  /** The field that was last explained, which is another one just after a move. */
  readonly last: Stepping | undefined;
  readonly trail: readonly Departure[];
  step(stepping: Stepping, source: SourceTarget | undefined): void;
  follow(from: Stepping, record: RecordKey, field?: string): void;
  comeBack(to: Departure): void;
}

export function useStepping(record: RecordKey): SteppingControls {
  const { places } = useServices();
  const { go, select } = useNavigation();
  const stored = usePlace((place) => place.details.stepping) as SteppingDetail | undefined;
  const trail = stored?.end && sameSubject(stored.end, record) ? stored.trail : [];
  const detailsWith = (stepping: SteppingDetail): Place["details"] => ({
    ...places.getState().place.details,
    stepping,
  });
  return {
    last: stored?.current,
    trail,
    step(current, source) {
      const details = detailsWith({ current, trail, end: record });
      go(source ? { details, source } : { details }, { replace: true });
    },
    follow(from, { kind, name, via }, field) {
      const departure = { ...from, source: places.getState().place.source };
      const details = detailsWith({ trail: [...trail, departure].slice(-TRAIL_LENGTH), end: { kind, name } });
      select({ kind, name, via }, { field, details, recordTab: "fields" });
    },
    comeBack(to) {
      const { source, ...current } = to;
      const details = detailsWith({ current, trail: trail.slice(0, trail.indexOf(to)), end: to.record });
      select(to.record, { field: to.field, source, details });
    },
  };
}
