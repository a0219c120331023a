import { EditorView } from "@codemirror/view";
import { Ellipsis, FileX, SquareArrowOutUpRight } from "lucide-react";
import { useRef, type ReactElement } from "react";
import * as v from "valibot";
import type { SourceTarget } from "../../state/place.ts";
import { useCommands, useRunCommand } from "../../state/use-command.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useBridge, useCan, useCopy } from "../../state/use-session.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { useDraft } from "../../trial/trial-store.ts";
import { CommandButton } from "../../widgets/command-button.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { baseName, folderOf, sentence, shortPath } from "../../widgets/format.ts";
import { PaneHeader } from "../../widgets/pane-header.tsx";
import { MenuButton, type MenuItem } from "../../widgets/popover.tsx";
import { FindBar } from "./find-bar.tsx";
import { Hover } from "./hover.tsx";
import { documentPlaceAt } from "./placed.ts";
import { UndoButtons, useTyping } from "./trial-tools.tsx";
import { cursorOf, NO_EXTENSION, useEditor, useExtension, type Editor } from "./use-editor.ts";
import { useNameKeys } from "./use-names.ts";
import { useNotes } from "./use-notes.ts";
import { useShownWithValues } from "./use-shown.ts";
import { SHOWS_VALUES, useValues } from "./use-values.ts";
import "./source.css";

const WRAPS = preference("sourceWraps", v.boolean(), false);

/** While `isLeaving`, the next place is about to take over from `location`. */
export function Source({ location, isLeaving }: { location: SourceTarget; isLeaving: boolean }): ReactElement {
  const { showSource } = useNavigation();
  const parent = useRef<HTMLDivElement>(null);
  const { shown, values } = useShownWithValues(location, isLeaving);
  const { draft, refusal } = useDraft(shown?.document?.file);
  const editor = useEditor(parent, shown, draft);
  const [wraps] = usePreference(WRAPS);
  useExtension(editor, wraps ? EditorView.lineWrapping : NO_EXTENSION);
  useNameKeys(editor, useNotes(editor));
  useTyping(editor);
  useValues(editor, values);

  const target = shown?.target ?? location;
  const title = (
    <button type="button" className="source-title" data-tip={target.file} onClick={() => showSource(target)}>
      {baseName(target.file)}
      <span className="muted">:{target.line}</span>
    </button>
  );
  return (
    <div className="panel source">
      <PaneHeader title={title}>
        <span className="source-folder muted clip">{shortPath(folderOf(target.file), 3)}</span>
        {editor && draft && <UndoButtons editor={editor} draft={draft} />}
        {editor && <FindBar editor={editor} />}
        {editor && <Tools editor={editor} />}
      </PaneHeader>
      {shown?.error !== undefined && (
        <EmptyState icon={FileX} title="This file cannot be shown">
          {sentence(shown.error)}
        </EmptyState>
      )}
      {refusal !== undefined && (
        <p className="source-refusal" role="alert">
          This file cannot be edited in a trial: {refusal}.
        </p>
      )}
      <div ref={parent} className="source-text" hidden={!editor} />
      {editor && <Hover editor={editor} />}
    </div>
  );
}

function Tools({ editor }: { editor: Editor }): ReactElement {
  const { go } = useNavigation();
  const bridge = useBridge();
  const copy = useCopy();
  const run = useRunCommand();
  const hasIncludes = useCan("setup");
  const canTry = useCan("updates");
  const [wraps, setWraps] = usePreference(WRAPS);
  const [showsValues, setShowsValues] = usePreference(SHOWS_VALUES);
  const hasValues = useCan("histories");
  const { file } = editor.document;
  const cursor = (): { line: number; character: number } => documentPlaceAt(editor.view.state, cursorOf(editor.view))!;
  useCommands({
    openInEditor: () => void bridge.call("openInEditor", { file, line: cursor().line, column: cursor().character + 1 }),
  });
  const items: (MenuItem | "separator")[] = [
    ...(canTry ? [{ label: "Try an edit", run: () => run("tryEdit") }, "separator" as const] : []),
    { label: "Go to definition", run: () => run("goToDefinition") },
    { label: "Find references", run: () => run("findReferences") },
    {
      label: "List this file's defs",
      disabled: !hasIncludes,
      run: () => go({ query: `file:${JSON.stringify(baseName(file))}`, listTab: "defs" }),
    },
    { label: "Copy the path and line", run: () => copy(`${file}:${cursor().line}`) },
    "separator",
    { label: "Wrap long lines", checked: wraps, run: () => setWraps(!wraps) },
    ...(hasValues
      ? [{ label: "Show the selected def's values", checked: showsValues, run: () => setShowsValues(!showsValues) }]
      : []),
  ];
  return (
    <>
      <CommandButton run="openInEditor" icon={SquareArrowOutUpRight} />
      <MenuButton label="More for this file" icon={Ellipsis} items={items} />
    </>
  );
}
