import "../../widgets/inline-value.css";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { useMemo } from "react";
import * as v from "valibot";
import type { SourceValues } from "../../../engine/tablegen/inspect/expression/answers.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePlace } from "../../state/use-place.ts";
import { useCan } from "../../state/use-session.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { useFieldChoice } from "../explain/use-field-choice.ts";
import { documentOf, draftOf, placed } from "./placed.ts";
import type { SourceDocument } from "./source-document.ts";
import { NO_EXTENSION, useExtension, type Editor } from "./use-editor.ts";

export const SHOWS_VALUES = preference("sourceShowsValues", v.boolean(), true);

const UNTAKEN = Decoration.mark({ class: "untaken" });

/** What each name and part in a file came to for the selected def. Without a file, it asks nothing. */
export function useValuesIn(file: string | undefined): { values: SourceValues | undefined; pending: boolean } {
  const [isOn] = usePreference(SHOWS_VALUES);
  const canExplain = useCan("histories");
  const subject = usePlace((place) => place.subject);
  const field = usePlace((place) => place.field);
  const record = subject?.kind === "def" ? { kind: subject.kind, name: subject.name, via: subject.via } : undefined;
  const { choice } = useFieldChoice(record, field);
  const args = isOn && canExplain && record && file !== undefined ? { record, file, choice } : undefined;
  const { answer, pending, isOutdated } = useAnswer("valuesInSource", args);
  // Values for an older text would be wrong and not just late.
  return { values: isOutdated ? undefined : answer, pending };
}

/** Writes the values into the text, and dims the branches that were not taken. */
export function useValues(editor: Editor | undefined, values: SourceValues | undefined): void {
  const document = editor?.document;
  useExtension(
    editor,
    useMemo(() => (values && document ? decorationsOf(values, document) : NO_EXTENSION), [values, document]),
  );
}

function decorationsOf({ values, untaken }: SourceValues, document: SourceDocument): Extension {
  if (values.length + untaken.length === 0) return NO_EXTENSION;
  const widgets = values.map(({ location, text, longer }, index) =>
    Decoration.widget({ widget: new ValueWidget(text, longer), side: index - values.length }).range(
      document.offsetOf(location.endLine, location.endCharacter),
    ),
  );
  const marks = untaken.flatMap(({ line, character, endLine, endCharacter }) => {
    const [from, to] = [document.offsetOf(line, character), document.offsetOf(endLine, endCharacter)];
    return from < to ? [UNTAKEN.range(from, to)] : [];
  });
  const all = Decoration.set([...widgets, ...marks], true);
  // They would shift the text under the cursor of one who types.
  return EditorView.decorations.compute([placed], (state) =>
    documentOf(state) === document && !draftOf(state) ? all : Decoration.none,
  );
}

class ValueWidget extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly longer: string | undefined,
  ) {
    super();
  }

  override eq(other: ValueWidget): boolean {
    return other.text === this.text && other.longer === this.longer;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("samp");
    element.className = "inline-value";
    element.dataset.value = this.text;
    if (this.longer) element.dataset.tip = this.longer;
    return element;
  }
}
