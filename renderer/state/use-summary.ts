import { useMemo } from "react";
import type { RecordSummary } from "../../engine/inspect/browse/record-page.ts";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "./use-answer.ts";

/** A record's summary. An instance that an explanation led to has the label and the place of that use. */
export function useSummary(record: RecordKey | undefined): {
  answer?: RecordSummary;
  error?: string;
  pending: boolean;
} {
  const { answer: shared, error, pending } = useAnswer("recordSummary", record);
  const use = useAnswer("recordOrigin", record?.via === undefined ? undefined : { record });
  const origin = use.answer?.record.name === shared?.record.name ? use.answer : undefined;
  const answer = useMemo(
    () => shared && origin && { ...shared, record: origin.record, location: origin.entries.at(-1)?.location },
    [shared, origin],
  );
  return { answer: answer ?? shared, error, pending: pending || use.pending };
}
