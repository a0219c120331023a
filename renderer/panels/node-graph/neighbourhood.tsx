import { useMemo, type ReactElement } from "react";
import * as v from "valibot";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { Neighbour } from "../../../engine/metadata/inspect/neighbourhood.ts";
import { GraphView } from "../../widgets/graph/graph-view.tsx";
import type { GraphNode } from "../../widgets/graph/layout.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Checkbox } from "../../widgets/buttons.tsx";
import { plural } from "../../widgets/format.ts";
import { displayName } from "../../widgets/links.tsx";

const IS_WIDE = preference("neighbourhoodIsWide", v.boolean(), false);
const MAX_LENGTH = 28;

const cut = (text: string): string => (text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH - 1)}…` : text);

/** Users on the left, operands on the right. */
export function Neighbourhood({ record }: { record: RecordKey }): ReactElement {
  const { select, showSource } = useNavigation();
  const [isWide, setWide] = usePreference(IS_WIDE);
  const asked = useAnswer("nodeNeighbourhood", { name: record.name, isWide });
  const { answer } = asked;

  const nodes = useMemo(() => {
    const draw = (neighbour: Neighbour, index: number): GraphNode => {
      const { id } = neighbour;
      if (neighbour.kind === "holder") {
        const { name, note, location } = neighbour;
        return {
          id,
          label: cut(name),
          note,
          tip: name,
          look: "round",
          onOpen: location && (() => showSource(location)),
        };
      }
      if (neighbour.kind === "more") {
        const { of, side, count } = neighbour;
        const onOpen = (): void => select(of, { recordTab: side === "users" ? "used-by" : "fields" });
        return { id, label: plural(count, side === "users" ? "more user" : "more operand"), look: "more", onOpen };
      }
      const [, kind, detail] = /^((?:unreachable )?\w*) ?(.*)$/s.exec(neighbour.record.label ?? "") ?? [];
      return {
        id,
        label: `${neighbour.record.name} ${kind}`,
        note: cut(detail) || undefined,
        tip: displayName(neighbour.record),
        look: index === 0 ? "current" : "plain",
        onOpen: index === 0 ? undefined : () => select(neighbour.record),
      };
    };
    return answer?.nodes.map(draw) ?? [];
  }, [answer, select, showSource]);
  // The layout stacks from the bottom up, and the first field should be on top.
  const edges = useMemo(
    () => answer?.edges.map(({ from, to, fields }) => ({ from, to, lines: fields })).reverse() ?? [],
    [answer],
  );

  return (
    <Answered asked={asked}>
      {() => (
        <GraphView
          label="Neighbourhood graph"
          nodes={nodes}
          edges={edges}
          direction="LR"
          fileName={`node-${record.name.slice(1)}`}
        >
          <Checkbox checked={isWide} onChange={setWide}>
            Operands of operands
          </Checkbox>
        </GraphView>
      )}
    </Answered>
  );
}
