import type { ReactElement, ReactNode } from "react";
import type { ValueText } from "../../../engine/inspect/browse/value-text.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { displayName, Link } from "../../widgets/links.tsx";
import { Value } from "../../widgets/value.tsx";
import type { Asked } from "./use-entries.ts";

/** The instances that only an expression made have no page, so they open in its entry. */
interface Opening {
  readonly added: readonly string[];
  readonly onOpen: (name: string) => void;
}

export function ValueWithInstances({ text, added, onOpen }: Opening & { text: ValueText }): ReactElement {
  return (
    <Value
      wrap
      text={text}
      ownLink={(record) =>
        added.includes(record.name) && (
          <Link tip={`${record.name}: a new instance. Show its fields`} onFollow={() => onOpen(record.name)}>
            {displayName(record)}
          </Link>
        )
      }
    />
  );
}

interface InstanceProps extends Opening {
  readonly asked: Asked;
  readonly name: string;
  readonly onExplain: (name: string, field: string) => void;
}

export function Instance({ asked, name, onExplain, ...opening }: InstanceProps): ReactNode {
  const { answer } = useAnswer("addedInstance", { ...asked, name });
  if (!answer) return null;
  const { record, fields } = answer;
  return (
    <div className="console-instance" role="group" aria-label={`Fields of ${displayName(record)}`}>
      <p className="muted">
        <code>{displayName(record)}</code> is a new instance{fields.length === 0 && ", with no fields"}.
      </p>
      <dl>
        {fields.map((field) => (
          <div key={field.name}>
            <dt className="clip">
              <Link
                className="mono"
                tip={`${field.type}. Show its steps`}
                onFollow={() => onExplain(record.name, field.name)}
              >
                {field.name}
              </Link>
            </dt>
            <dd>
              <ValueWithInstances text={field.text} {...opening} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
