import { useMemo } from "react";
import type { NodeStory } from "../../../engine/metadata/inspect/explain.ts";
import type { StoryStep } from "../../../engine/metadata/inspect/story.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";

export interface StoryRow {
  readonly step: StoryStep;
  /** `3`, or `3.1` for an inner step. */
  readonly number: string;
}

export interface StoryCursor {
  readonly rows: readonly StoryRow[];
  /** -1 until the user steps, or picks a field that a step replaced. */
  readonly selected: number;
  /** Also moves the source pane. */
  select(index: number): void;
}

interface Kept {
  readonly name: string;
  readonly field: string | undefined;
  readonly index: number;
}

/** The selected step is part of the place, so Back returns to it. */
export function useStoryCursor({ name, steps }: NodeStory, field: string | undefined): StoryCursor {
  const { go } = useNavigation();
  const details = usePlace((place) => place.details);
  const kept = details.storyStep as Kept | undefined;
  const rows = useMemo(
    () =>
      steps.flatMap((step, index) => [
        { step, number: `${index + 1}` },
        ...step.steps.map((inner, at) => ({ step: inner, number: `${index + 1}.${at + 1}` })),
      ]),
    [steps],
  );
  const isKept = kept?.name === name && kept.field === field && kept.index < rows.length;
  return {
    rows,
    selected: isKept ? kept.index : rows.findLastIndex(({ step }) => field !== undefined && step.field === field),
    select(index) {
      const storyStep: Kept = { name, field, index };
      go({ details: { ...details, storyStep }, source: rows[index].step.location }, { replace: true });
    },
  };
}
