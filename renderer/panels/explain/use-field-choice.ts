import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { FieldChoice } from "../../../engine/tablegen/inspect/expression/field.ts";
import { sameSubject } from "../../state/place.ts";
import { useServices } from "../../state/services.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";

interface ChoiceDetail extends FieldChoice {
  readonly record: RecordKey;
}

export interface FieldChoiceControls {
  readonly choice: FieldChoice | undefined;
  choosePart(part: string | undefined): void;
  toggle(key: string): void;
}

/** The part of a field that is asked about, and the names that are open. Both are in the place, so Back keeps them. */
export function useFieldChoice(record: RecordKey | undefined, field: string | undefined): FieldChoiceControls {
  const { places } = useServices();
  const { go } = useNavigation();
  const stored = usePlace((place) => place.details.evaluated) as ChoiceDetail | undefined;
  const bits = usePlace((place) => place.bits);
  const { part, open = [] } = stored?.field === field && sameSubject(stored?.record, record) ? (stored ?? {}) : {};
  const detailsWith = (change: Partial<FieldChoice>): Record<string, unknown> => ({
    ...places.getState().place.details,
    evaluated: { record, field, part, open, ...change },
  });
  return {
    choice: field === undefined ? undefined : { field, open, part: bits ? `{${bits.high}-${bits.low}}` : part },
    choosePart(part) {
      const details = detailsWith({ part, open: open.filter((key) => !key.startsWith("part")) });
      go({ details, bits: undefined }, { replace: true });
    },
    toggle(key) {
      const next = open.includes(key) ? open.filter((each) => each !== key) : [...open, key];
      go({ details: detailsWith({ open: next }) }, { replace: true });
    },
  };
}
