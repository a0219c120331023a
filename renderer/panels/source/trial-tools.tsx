import { EditorView } from "@codemirror/view";
import { Redo2, Undo2 } from "lucide-react";
import { useMemo, type ReactElement } from "react";
import type { Direction, Draft } from "../../trial/draft.ts";
import { useTrial } from "../../trial/trial-store.ts";
import { useCommandInfo } from "../../state/use-command.ts";
import { useServices } from "../../state/services.ts";
import { useCan, useNotify } from "../../state/use-session.ts";
import { IconButton } from "../../widgets/buttons.tsx";
import { placed, setPlaced } from "./placed.ts";
import { step } from "./typing.ts";
import { useExtension, type Editor } from "./use-editor.ts";

/** Holds the pane at its place once the user types, and says how to start a trial to one who types outside it. */
export function useTyping(editor: Editor | undefined): void {
  const { places } = useServices();
  const notify = useNotify();
  const canTry = useCan("updates");
  const isOn = useTrial((trial) => trial.isOn);
  const { shortcut } = useCommandInfo("tryEdit");
  const extension = useMemo(
    () => [
      // The pane would otherwise follow the selected record, which moves with each new line above it.
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isMove = transactions.some(({ effects }) => effects.some((effect) => effect.is(setPlaced)));
        const place = state.field(placed);
        if (!docChanged || isMove || !place) return;
        const {
          place: { source },
          navigation,
        } = places.getState();
        if (!source) navigation.showSource(place.target, { replace: true });
      }),
      EditorView.domEventObservers({
        keydown({ key, ctrlKey, metaKey, altKey }) {
          if (canTry && !isOn && /^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey)
            notify(`Press ${shortcut} to try an edit here`);
        },
      }),
    ],
    [places, notify, canTry, isOn, shortcut],
  );
  useExtension(editor, extension);
}

export function UndoButtons({ editor: { view }, draft }: { editor: Editor; draft: Draft }): ReactElement {
  const take = (direction: Direction): void => {
    step(view, direction);
    view.focus();
  };
  return (
    <>
      <IconButton icon={Undo2} label="Undo" disabled={!draft.can("undo")} onClick={() => take("undo")} />
      <IconButton icon={Redo2} label="Redo" disabled={!draft.can("redo")} onClick={() => take("redo")} />
    </>
  );
}
