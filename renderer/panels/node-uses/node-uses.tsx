import "./node-uses.css";
import type { ReactElement, ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { ModuleUse } from "../../../engine/metadata/inspect/uses.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useNavigation } from "../../state/use-place.ts";
import { UsedBy } from "../used-by/used-by.tsx";
import { Answered } from "../../widgets/answered.tsx";
import { formatCount } from "../../widgets/format.ts";
import { RecordLink, SourceLink } from "../../widgets/links.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";

/** The nodes that use a node, and beside them the functions, globals, instructions and named metadata that do. */
export function NodeUses({ record }: { record: RecordKey }): ReactElement {
  const { showSource } = useNavigation();
  const [{ start, end }, onRange] = usePage();
  const asked = useAnswer("nodeModuleUses", { name: record.name, start, count: end - start });
  const rowAt = (index: number): ModuleUse | undefined => asked.answer?.rows[index - (asked.answered?.start ?? 0)];
  return (
    <Answered asked={asked}>
      {({ total, hasNodeUsers }) => (
        <div className="node-uses">
          {(hasNodeUsers || total === 0) && <UsedBy />}
          {total > 0 && (
            <div className="panel">
              <h3 className="section-title">
                In the module <span className="badge">{formatCount(total)}</span>
              </h3>
              <VirtualRows
                label="Uses in the module"
                count={total}
                scrollKey={record.name}
                keyOf={String}
                isTall={() => true}
                onRange={onRange}
                onSelect={(index, how) => {
                  const location = rowAt(index)?.location;
                  if (location) showSource(location, how);
                }}
                rowAttributes={(index) => ({
                  className: "module-use",
                  "aria-label": rowAt(index) ? undefined : "Loading",
                })}
                renderRow={(index) => <Use use={rowAt(index)} />}
              />
            </div>
          )}
        </div>
      )}
    </Answered>
  );
}

function Use({ use }: { use: ModuleUse | undefined }): ReactNode {
  if (!use) return null;
  const [before, mention, after] = use.text;
  const isInside = use.kind === "instruction" || use.kind === "debug record";
  return (
    <>
      <div className="module-use-line">
        <span className="muted">{isInside ? `${use.kind} in` : use.kind}</span>{" "}
        <span className="mono clip">
          {use.record ? <RecordLink to={{ kind: "def", name: use.record }}>{use.holder}</RecordLink> : use.holder}
        </span>
        <span className="spacer" /> <SourceLink location={use.location}>line {use.location?.line}</SourceLink>
      </div>
      <div className="module-use-text mono muted">
        <span className="clip module-use-before">{before}</span>
        <mark>{mention}</mark>
        <span className="clip">{after}</span>
      </div>
    </>
  );
}
