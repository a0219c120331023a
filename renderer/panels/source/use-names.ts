import type { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useMemo } from "react";
import type { NameInfo } from "../../../engine/inspect/source/names.ts";
import { isRecord } from "../../state/place.ts";
import { useServices } from "../../state/services.ts";
import { useCommands } from "../../state/use-command.ts";
import { useNotify } from "../../state/use-session.ts";
import { documentPlaceAt, draftOf } from "./placed.ts";
import { cursorOf, type Editor } from "./use-editor.ts";
import { useShowFound } from "./use-found.ts";

export interface NameActions {
  /** What the name at a place is, and its value in the selected record. */
  infoAt(view: EditorView, offset: number): Promise<NameInfo | undefined>;
  goToDefinition(info: NameInfo): void;
  findReferences(info: NameInfo): void;
  /** Shows the record, field or page that the name stands for. The source stays where it is. */
  open(info: NameInfo): void;
}

export function useNameActions(): NameActions {
  const { bridge, places } = useServices();
  const showFound = useShowFound();
  return useMemo((): NameActions => {
    const { showSource, select } = places.getState().navigation;
    const findReferences = ({ location }: NameInfo): void => showFound("references", location);
    return {
      async infoAt({ state }, offset) {
        const at = documentPlaceAt(state, offset);
        if (!at) return undefined;
        const { subject } = places.getState().place;
        const record = subject && isRecord(subject) ? subject : undefined;
        const reply = await bridge.ask("nameInfo", { at, record }).reply;
        return reply.kind === "answer" ? reply.answer : undefined;
      },
      goToDefinition(info) {
        // As in editors: at the definition, the question left to ask is who uses it.
        if (isDefinition(info)) return findReferences(info);
        // So that Back returns to the name, wherever the user has scrolled since the last step.
        showSource(info.location, { replace: true });
        showSource(info.definition);
      },
      findReferences,
      open: ({ opens, location }) =>
        opens && select(opens.subject, { source: location, ...(opens.field && { field: opens.field }) }),
    };
  }, [bridge, places, showFound]);
}

export function isDefinition({ location, definition }: NameInfo): boolean {
  return JSON.stringify(location) === JSON.stringify(definition);
}

/** The commands, keys and clicks that act on the name at the cursor. */
export function useNameKeys(editor: Editor | undefined, followNote: (offset: number) => boolean): void {
  const actions = useNameActions();
  const notify = useNotify();
  const act = async (action: "goToDefinition" | "findReferences", offset?: number): Promise<void> => {
    const info = editor && (await actions.infoAt(editor.view, offset ?? cursorOf(editor.view)));
    if (info) actions[action](info);
    else notify("Put the cursor on a name in the source first");
  };
  useCommands({ goToDefinition: () => void act("goToDefinition"), findReferences: () => void act("findReferences") });

  const onEnter = useEffectEvent(async () => {
    if (!editor) return;
    const offset = cursorOf(editor.view);
    const info = await actions.infoAt(editor.view, offset);
    if (info?.opens) actions.open(info);
    else if (!followNote(offset) && info) actions.goToDefinition(info);
  });
  const onClick = useEffectEvent((offset: number) => act("goToDefinition", offset));

  const view = editor?.view;
  useEffect(() => {
    if (!view) return;
    const listening = new AbortController();
    // CodeMirror leaves alone an event whose default has been prevented on the way down.
    const options = { capture: true, signal: listening.signal };
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || hasModifier(event) || draftOf(view.state)) return;
      event.preventDefault();
      void onEnter();
    };
    const onMouseDown = (event: MouseEvent): void => {
      const offset = event.button === 0 && hasModifier(event) ? view.posAtCoords(event) : null;
      if (offset === null) return;
      event.preventDefault();
      view.focus();
      void onClick(offset);
    };
    const onMouseMove = (event: MouseEvent): void =>
      void view.scrollDOM.classList.toggle("source-linking", hasModifier(event));
    view.scrollDOM.addEventListener("keydown", onKeyDown, options);
    view.scrollDOM.addEventListener("mousedown", onMouseDown, options);
    view.scrollDOM.addEventListener("mousemove", onMouseMove, options);
    return () => listening.abort();
  }, [view]);
}

function hasModifier({ ctrlKey, metaKey }: MouseEvent | KeyboardEvent): boolean {
  return ctrlKey || metaKey;
}
