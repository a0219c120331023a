import { useMemo, type ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { GraphView } from "../../widgets/graph/graph-view.tsx";
import type { GraphEdge, GraphNode } from "../../widgets/graph/layout.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import { displayName } from "../../widgets/links.tsx";
import { textOf } from "../../widgets/value.tsx";

interface PatternDialogProps {
  readonly record: RecordKey;
  readonly path: string;
  readonly onClose: () => void;
}

/** A selection pattern as a tree, each operator above its operands. */
export function PatternDialog({ record, path, onClose }: PatternDialogProps): ReactElement {
  const { select } = useNavigation();
  const asked = useAnswer("patternTree", { record, path });
  const { nodes, edges } = useMemo(() => {
    const pattern = asked.answer ?? [];
    const nodes = pattern.map(({ text, name, record: target, isOperator }, index): GraphNode => ({
      id: `node ${index}`,
      label: target ? displayName(target) : textOf(text),
      note: name === undefined ? undefined : `$${name}`,
      look: isOperator ? "round" : "plain",
      onOpen: target && (() => select(target)),
    }));
    const edges = pattern.flatMap(({ parent }, index): GraphEdge[] =>
      parent === undefined ? [] : [{ from: nodes[parent].id, to: nodes[index].id }],
    );
    return { nodes, edges };
  }, [asked.answer, select]);
  const title = `${record.name}.${path.replaceAll("/", ".")}`;
  return (
    <Dialog title={title} className="pattern-dialog" onClose={onClose}>
      <Answered asked={asked}>
        {() => <GraphView label="Pattern tree" nodes={nodes} edges={edges} direction="TB" ordered fileName={title} />}
      </Answered>
    </Dialog>
  );
}
