import { useMemo, useState, type ReactElement } from "react";
import * as v from "valibot";
import type { HierarchyNode } from "../../../engine/inspect/browse/hierarchy.ts";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { GraphView } from "../../widgets/graph/graph-view.tsx";
import type { GraphNode } from "../../widgets/graph/layout.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useWords } from "../../state/use-session.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Checkbox } from "../../widgets/buttons.tsx";
import { plural } from "../../widgets/format.ts";
import { displayName } from "../../widgets/links.tsx";

const SHOW_ARGUMENTS = preference("graphArguments", v.boolean(), true);

export function Hierarchy({ record }: { record: RecordKey }): ReactElement {
  const { select, go } = useNavigation();
  const words = useWords();
  const [showArguments, setShowArguments] = usePreference(SHOW_ARGUMENTS);
  const [unfolded, setUnfolded] = useState({ around: record.name, classes: [] as string[] });
  const opened = unfolded.around === record.name ? unfolded.classes : [];
  const asked = useAnswer("hierarchy", { record, opened });
  const { answer, answered } = asked;

  const nodes = useMemo(() => {
    const draw = (node: HierarchyNode, index: number): GraphNode => {
      if (node.kind === "record") {
        return {
          id: node.id,
          label: displayName(node.record),
          note: node.defs === undefined ? undefined : plural(node.defs, words.def),
          look: index === 0 ? "current" : node.record.kind === "def" ? "round" : "plain",
          onOpen: index === 0 ? undefined : () => select(node.record),
        };
      }
      if (node.kind === "defs") {
        const onOpen = (): void => go({ query: `is:${node.of}`, listTab: "defs" });
        return { id: node.id, look: "more", label: `all ${plural(node.count, words.def)}`, onOpen };
      }
      const onOpen = (): void =>
        setUnfolded({ around: answered!.record.name, classes: [...(answered?.opened ?? []), node.of] });
      return { id: node.id, look: "more", label: `+${plural(node.count, "subclass", "subclasses")}`, onOpen };
    };
    return answer?.nodes.map(draw) ?? [];
  }, [answer, answered, select, go, words]);
  // Reversed, because a right-to-left layout fills from the bottom.
  const edges = useMemo(
    () =>
      answer?.edges
        .toReversed()
        .map((edge) => ({ from: edge.child, to: edge.parent, lines: showArguments ? edge.arguments : [] })),
    [answer, showArguments],
  );

  return (
    <Answered asked={asked}>
      {() => (
        <GraphView
          label="Hierarchy graph"
          nodes={nodes}
          edges={edges!}
          direction="RL"
          focus={`class ${answered?.opened?.at(-1)}`}
          fileName={`${record.name}-hierarchy`}
        >
          {answer?.edges.some((edge) => edge.arguments.length > 0) && (
            <Checkbox checked={showArguments} onChange={setShowArguments}>
              Template arguments
            </Checkbox>
          )}
        </GraphView>
      )}
    </Answered>
  );
}
