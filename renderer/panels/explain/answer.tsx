import "./answer.css";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import * as v from "valibot";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { sameSubject } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Expressions } from "./expressions.tsx";
import { PartCauses } from "./part-causes.tsx";
import { SectionBar } from "./section-bar.tsx";
import { useFieldChoice } from "./use-field-choice.ts";
import { ValueParts } from "./value-parts.tsx";

const SHOWS_EXPRESSION = preference("showsExpression", v.boolean(), true);

/** The value with its parts, why the chosen part is there, and the winning expression with its values. */
export function Answer({ record, field }: { record: RecordKey; field: string }): ReactNode {
  const { showSource } = useNavigation();
  const [isOpen, setOpen] = usePreference(SHOWS_EXPRESSION);
  const isSelected = usePlace((place) => sameSubject(place.subject, record));
  const { choice, choosePart, toggle } = useFieldChoice(record, field);
  const { answer, answered, pending } = useAnswer("evaluatedField", choice && { record, ...choice });

  const asked = JSON.stringify([record, field, choice?.part]);
  const supplier = isSelected && !pending ? answer?.causes.at(0)?.supplier.location : undefined;
  const showSupplier = useEffectEvent(() => supplier && showSource(supplier, { replace: true }));
  // Once for each part: an update, or a name that is opened, must not pull the source away.
  const followed = useRef<string>(undefined);
  useEffect(() => {
    if (pending) return;
    if (followed.current !== asked) showSupplier();
    followed.current = asked;
  }, [asked, pending]);

  if (!answer || answered?.field !== field) return null;
  const { pieces, causes, expressions } = answer;
  return (
    <>
      {pieces.length > 0 && <ValueParts pieces={pieces} chosen={choice?.part} onChoose={choosePart} />}
      {causes.length > 0 && <PartCauses causes={causes} onToggle={toggle} onClose={() => choosePart(undefined)} />}
      {expressions.length > 0 && <SectionBar title="Evaluated" isOpen={isOpen} onChange={setOpen} />}
      {expressions.length > 0 && isOpen && (
        <div className="evaluated" role="group" aria-label="Evaluated">
          <Expressions expressions={expressions} onToggle={toggle} />
        </div>
      )}
    </>
  );
}
