import { useState, type CSSProperties, type ReactElement } from "react";
import type { RangeUse } from "../../../engine/tablegen/inspect/meaning/decode/opcode-map.ts";
import { useAnswer, type Answer } from "../../state/use-answer.ts";
import { useDecoding } from "../../state/use-decoding.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button } from "../../widgets/buttons.tsx";
import { formatCount, plural } from "../../widgets/format.ts";
import { Link, RecordLink } from "../../widgets/links.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";

const NAMES_IN_A_ROW = 4;
const MOST_NAMES = 200;

/** How a range of words is used: a row for each value of some bits. A row leads to its own range. */
export function OpcodeMap(): ReactElement {
  const [{ text, by, width, namespace }] = useDecoding();
  const asked = useAnswer("opcodeMap", { range: text, by, width, namespace, names: MOST_NAMES });
  const [last, setLast] = useState(asked.answer);
  if (asked.answer && asked.answer !== last) setLast(asked.answer);
  // The choices stay after a refusal, since one of them may be its cause.
  const hasChosen = by !== undefined || width !== undefined || namespace !== undefined;
  return (
    <>
      {(asked.answer !== undefined || hasChosen) && <Choices map={last} />}
      <Answered asked={asked} label="Mapping the opcodes">
        {(map) => <MapView map={map} />}
      </Answered>
    </>
  );
}

function Choices({ map }: { map: Answer<"opcodeMap"> | undefined }): ReactElement {
  const [{ by, width, namespace }, change] = useDecoding();
  const namespaces = [...new Set([...(map?.namespaces ?? []), ...(namespace === undefined ? [] : [namespace])])];
  return (
    <div className="toolbar decode-choices">
      <label>
        Split by bits{" "}
        <input
          className="input mono decode-by"
          spellCheck={false}
          placeholder={map?.by}
          value={by ?? ""}
          onChange={(event) => change({ by: event.target.value || undefined }, { replace: true })}
        />
      </label>
      {map && map.widths.length > 1 && (
        <span className="segments" role="group" aria-label="Width">
          {map.widths.map((each) => (
            <Button
              key={each}
              aria-pressed={each === (width ?? map.width)}
              data-tip={`Instructions of ${each} bits`}
              onClick={() => change({ width: each, by: undefined }, { replace: true })}
            >
              {each}
            </Button>
          ))}
        </span>
      )}
      {(namespaces.length > 1 || namespace !== undefined) && (
        <select
          className="input"
          aria-label="Decoder namespace"
          value={namespace === undefined ? -1 : namespaces.indexOf(namespace)}
          onChange={(event) =>
            change({ namespace: namespaces[Number(event.target.value)], width: undefined }, { replace: true })
          }
        >
          <option value={-1}>All namespaces</option>
          {namespaces.map((name, index) => (
            <option key={name} value={index}>
              {name || "The default namespace"}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

function MapView({ map }: { map: Answer<"opcodeMap"> }): ReactElement {
  const [, change] = useDecoding();
  const [selected, setSelected] = useState<string>();
  const { rows, width, uncounted, count, used, range } = map;
  const narrow = (row: RangeUse): void => change({ text: row.range, by: undefined, width });
  const free = rows.filter(({ state }) => state === "free").length;
  return (
    <>
      <p className="decode-summary" role="status">
        {plural(count, "instruction")} in words of {width} bits; {range === "" ? "the space" : "the range"} is {used}.
        {rows.length > 0 && ` Of the ${rows.length} values of ${map.by}, ${free} ${free === 1 ? "is" : "are"} free.`}
        {uncounted.length > 0 && (
          <span className="muted"> Instructions of {uncounted.join(" or ")} bits are not counted.</span>
        )}
      </p>
      {rows.length === 0 ? (
        <p className="scroll decode-summary decode-needs">
          <Names use={map} most={MOST_NAMES} />
        </p>
      ) : (
        <VirtualRows
          label="Opcodes"
          count={rows.length}
          scrollKey={`${range} ${map.by}`}
          selected={rows.findIndex((row) => row.range === selected)}
          onSelect={(index) => setSelected(rows[index].range)}
          onOpen={(index) => narrow(rows[index])}
          renderRow={(index) => (
            <span className="decode-row">
              <Link className="mono" tip="Show only this range" onFollow={() => narrow(rows[index])}>
                {rows[index].digits}
              </Link>{" "}
              <span
                className={`decode-used decode-${rows[index].state}`}
                style={{ "--share": `${100 * rows[index].share}%` } as CSSProperties}
              >
                {rows[index].used}
              </span>{" "}
              <span className="clip decode-names">
                <Names use={rows[index]} most={NAMES_IN_A_ROW} />
              </span>{" "}
              {rows[index].count > 0 && <span className="count">{formatCount(rows[index].count)}</span>}
            </span>
          )}
        />
      )}
    </>
  );
}

function Names({ use: { instructions, count }, most }: { use: RangeUse; most: number }): ReactElement {
  return (
    <>
      {instructions.slice(0, most).map((record) => (
        <span key={record.name}>
          <RecordLink to={record} />{" "}
        </span>
      ))}
      {count > most && <span className="muted">…</span>}
    </>
  );
}
