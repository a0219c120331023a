import { Prec, type Transaction } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hasHoverTooltips, hoverTooltip, keymap } from "@codemirror/view";
import { Fragment, useMemo, useState, type ReactElement, type ReactNode } from "react";
import { createPortal } from "react-dom";
import type { NameInfo } from "../../../engine/inspect/source/names.ts";
import { useCommandInfo } from "../../state/use-command.ts";
import { placeOf } from "../../widgets/format.ts";
import { Link } from "../../widgets/links.tsx";
import { Value } from "../../widgets/value.tsx";
import { draftOf, editorOffsetOf } from "./placed.ts";
import { cursorOf, useExtension, type Editor } from "./use-editor.ts";
import { isDefinition, useNameActions } from "./use-names.ts";

const WRAPPED_FACTS = 3;

interface CardProps {
  readonly info: NameInfo;
  /** Keys act on the name at the cursor, so only its card names them. */
  readonly hasCursor: boolean;
  /** Enter then makes a new line. */
  readonly isEditable: boolean;
}

/** A card about the name under the pointer or, on Space, at the cursor. CodeMirror places it, and React fills it. */
export function Hover({ editor }: { editor: Editor }): ReactNode {
  const actions = useNameActions();
  const [card, setCard] = useState<CardProps & { dom: HTMLElement }>();
  const { view } = editor;
  const extension = useMemo(() => {
    const rangeOf = ({ location: { line, character, endCharacter } }: NameInfo): { pos: number; end: number } => ({
      pos: editorOffsetOf(view.state, line, character),
      end: editorOffsetOf(view.state, line, endCharacter),
    });
    const movesCursor = ({ selection }: Transaction): boolean => selection !== undefined;
    const hover = hoverTooltip(
      async (_, offset, side) => {
        const info = await actions.infoAt(view, offset);
        // The engine also takes a place that only touches a name, which suits a cursor but not a pointer.
        if (!info || offset === rangeOf(info)[side < 0 ? "pos" : "end"]) return null;
        return {
          ...rangeOf(info),
          above: true,
          create() {
            const dom = document.createElement("div");
            const { pos, end } = rangeOf(info);
            setCard({
              dom,
              info,
              isEditable: !view.state.readOnly,
              hasCursor: view.hasFocus && pos <= cursorOf(view) && cursorOf(view) <= end,
            });
            return { dom, destroy: () => setCard((open) => (open?.dom === dom ? undefined : open)) };
          },
        };
      },
      { hideOn: movesCursor },
    );
    const close = (): boolean => {
      if (!hasHoverTooltips(view.state)) return false;
      view.dispatch({ effects: closeHoverTooltips });
      return true;
    };
    const showAtCursor = async (): Promise<void> => {
      const info = await actions.infoAt(view, cursorOf(view));
      if (info) activateHover(view, rangeOf(info).pos, 1, { until: movesCursor });
    };
    const toggle = (): boolean => {
      if (!close()) void showAtCursor();
      return true;
    };
    const keys = [
      { key: "Space", run: () => !draftOf(view.state) && toggle() },
      { key: "Ctrl-Space", run: toggle },
      { key: "Escape", run: close },
    ];
    return [hover, Prec.high(keymap.of(keys))];
  }, [view, actions]);
  useExtension(editor, extension);
  const close = (): void => view.dispatch({ effects: closeHoverTooltips });
  return card && createPortal(<Card {...card} onLeave={close} />, card.dom);
}

function Card({ info, hasCursor, isEditable, onLeave }: CardProps & { onLeave: () => void }): ReactElement {
  const { noun, name, type, owner, comment, facts, hint, definition, opens } = info;
  const actions = useNameActions();
  const keys = { go: useCommandInfo("goToDefinition").shortcut, find: useCommandInfo("findReferences").shortcut };
  return (
    <div
      className="source-card"
      role="tooltip"
      onClickCapture={({ target }) => (target as Element).closest("[role=link]") && setTimeout(onLeave)}
    >
      <p>
        <span className="muted">{noun}</span>{" "}
        <span className="mono">
          {type && <span className="source-keyword">{type} </span>}
          <strong>{name}</strong>
        </span>
        {owner && (
          <span className="muted">
            {" "}
            of <span className="mono">{owner}</span>
          </span>
        )}
      </p>
      {comment && <p className="source-card-comment muted">{comment}</p>}
      {facts.length > 0 && (
        <dl>
          {facts.map(({ label, value }, index) => (
            <Fragment key={index}>
              <dt className="muted clip">{label}</dt>
              <dd>
                <Value text={value} wrap={facts.length <= WRAPPED_FACTS} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      {hint && <p className="muted">{hint}</p>}
      <p className="source-card-actions">
        {opens && (
          <Action keys={hasCursor && !isEditable && "Enter"} run={() => actions.open(info)}>
            {opens.field ? "Explain" : "Open"}
          </Action>
        )}
        {!isDefinition(info) && (
          <Action keys={hasCursor && keys.go} run={() => actions.goToDefinition(info)}>
            Defined at {placeOf(definition)}
          </Action>
        )}
        <Action keys={hasCursor && keys.find} run={() => actions.findReferences(info)}>
          References
        </Action>
      </p>
    </div>
  );
}

function Action({
  keys,
  run,
  children,
}: {
  keys?: string | false;
  run: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <span>
      <Link onFollow={run}>{children}</Link> {keys && <kbd>{keys}</kbd>}
    </span>
  );
}
