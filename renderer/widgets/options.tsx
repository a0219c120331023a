import { Fragment, useEffect, useRef, type KeyboardEvent, type ReactElement, type ReactNode } from "react";
import { formatCount } from "./format.ts";
import "./options.css";

export interface Option {
  readonly content: ReactNode;
  readonly detail?: string;
  readonly count?: number;
  /** Shown above this option, as the title of it and those that follow. */
  readonly heading?: string;
  readonly pick: () => void;
}

interface OptionListProps {
  readonly id: string;
  readonly label: string;
  readonly options: readonly Option[];
  /** The option that Enter picks, or -1. */
  readonly active: number;
}

/** The list under a text box, which keeps the focus. */
export function OptionList({ id, label, options, active }: OptionListProps): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-selected='true']")?.scrollIntoView({ block: "nearest" });
  }, [active]);
  return (
    <div
      ref={list}
      id={id}
      className="options"
      role="listbox"
      aria-label={label}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map(({ content, detail, count, heading, pick }, index) => (
        <Fragment key={index}>
          {heading && (
            <div className="options-heading" aria-hidden>
              {heading}
            </div>
          )}
          <div id={`${id}-${index}`} className="row" role="option" aria-selected={index === active} onClick={pick}>
            <span className="mono clip">{content}</span>
            {detail && <span className="option-detail muted clip"> {detail}</span>}
            {count !== undefined && <span className="count"> {formatCount(count)}</span>}
          </div>
        </Fragment>
      ))}
    </div>
  );
}

/** What the text box of an `OptionList` tells assistive technology. */
export function comboboxAttributes(listId: string, isOpen: boolean, active: number): Record<string, unknown> {
  return {
    type: "text",
    role: "combobox",
    spellCheck: false,
    "aria-autocomplete": "list",
    "aria-expanded": isOpen,
    "aria-controls": isOpen ? listId : undefined,
    "aria-activedescendant": isOpen && active >= 0 ? `${listId}-${active}` : undefined,
  };
}

/** The option that an arrow key moves to, going round at the ends; nothing for any other key. */
export function optionAfterKey(event: KeyboardEvent, active: number, count: number): number | undefined {
  if (count === 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return undefined;
  event.preventDefault();
  return event.key === "ArrowDown" ? (active + 1) % count : (Math.max(active, 0) + count - 1) % count;
}
