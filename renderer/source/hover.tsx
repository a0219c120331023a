import { Prec } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hasHoverTooltips, hoverTooltip, keymap } from "@codemirror/view";
import { Fragment, useMemo, useState, type ReactElement, type ReactNode } from "react";
import { createPortal } from "react-dom";
import type { NameInfo } from "../../engine/inspect/source/name-info.ts";
import { useCommandInfo } from "../state/use-command.ts";
import { baseName } from "../widgets/format.ts";
import { Link } from "../widgets/links.tsx";
import { Value } from "../widgets/value.tsx";
import { KIND_WORDS } from "./kind-words.ts";
import { cursorOf, useExtension, type Editor } from "./use-editor.ts";
import { isDefinition, useNameActions } from "./use-names.ts";

/** A card about the name under the pointer or, on Space, at the cursor. CodeMirror places it, and React fills it. */
export function Hover({ editor }: { editor: Editor }): ReactNode {
  const actions = useNameActions();
  const [card, setCard] = useState<{ dom: HTMLElement; info: NameInfo }>();
  const extension = useMemo(() => {
    const hover = hoverTooltip(
      async (_, offset) => {
        const info = await actions.infoAt(editor, offset);
        if (!info) return null;
        const { line, character, endCharacter } = info.location;
        return {
          pos: editor.document.offsetOf(line, character),
          end: editor.document.offsetOf(line, endCharacter),
          above: true,
          create() {
            const dom = document.createElement("div");
            setCard({ dom, info });
            return { dom, destroy: () => setCard((shown) => (shown?.dom === dom ? undefined : shown)) };
          },
        };
      },
      { hideOn: (transaction) => transaction.selection !== undefined },
    );
    const close = (): boolean => {
      if (!hasHoverTooltips(editor.view.state)) return false;
      editor.view.dispatch({ effects: closeHoverTooltips });
      return true;
    };
    const toggle = (): boolean => {
      if (!close())
        activateHover(editor.view, cursorOf(editor), 1, { until: ({ selection }) => selection !== undefined });
      return true;
    };
    const keys = [
      { key: "Space", run: toggle },
      { key: "Escape", run: close },
    ];
    return [hover, Prec.high(keymap.of(keys))];
  }, [editor, actions]);
  useExtension(editor, extension);
  const close = (): void => editor.view.dispatch({ effects: closeHoverTooltips });
  return card && createPortal(<Card info={card.info} onLeave={close} />, card.dom);
}

function Card({ info, onLeave }: { info: NameInfo; onLeave: () => void }): ReactElement {
  const { kind, name, type, owner, comment, facts, hint, definition, opens } = info;
  const actions = useNameActions();
  const keys = { go: useCommandInfo("goToDefinition").shortcut, find: useCommandInfo("findReferences").shortcut };
  return (
    <div
      className="source-card"
      role="tooltip"
      onClickCapture={({ target }) => (target as Element).closest("[role=link]") && setTimeout(onLeave)}
    >
      <p>
        <span className="muted">{KIND_WORDS[kind]}</span>{" "}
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
                <Value text={value} wrap />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      {hint && <p className="muted">{hint}</p>}
      <p className="source-card-actions">
        {opens && (
          <Action keys="Enter" run={() => actions.open(info)}>
            {opens.field ? "Explain" : "Open"}
          </Action>
        )}
        {!isDefinition(info) && (
          <Action keys={keys.go} run={() => actions.goToDefinition(info)}>
            {baseName(definition.file)}:{definition.line}
          </Action>
        )}
        <Action keys={keys.find} run={() => actions.findReferences(info)}>
          References
        </Action>
      </p>
    </div>
  );
}

function Action({ keys, run, children }: { keys?: string; run: () => void; children: ReactNode }): ReactElement {
  return (
    <span>
      <Link onFollow={run}>{children}</Link> <kbd>{keys}</kbd>
    </span>
  );
}
