import { useId, type KeyboardEvent, type ReactElement, type ReactNode } from "react";
import { ErrorBoundary } from "./error-boundary.tsx";
import { formatCount } from "./format.ts";

export interface Tab<Id extends string> {
  readonly id: Id;
  readonly label: string;
  readonly count?: number;
  readonly content: ReactNode;
}

interface TabsProps<Id extends string> {
  readonly label: string;
  readonly tabs: readonly Tab<Id>[];
  /** If no tab has this id, the first is shown. */
  readonly selected: Id;
  readonly onSelect: (id: Id) => void;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: TabsProps<Id>): ReactElement {
  const prefix = useId();
  const shown = tabs.find((tab) => tab.id === selected) ?? tabs[0];
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = tabs.indexOf(shown);
    const target = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const next = target === undefined ? undefined : tabs.at(target);
    if (!next || event.altKey) return;
    onSelect(next.id);
    document.getElementById(prefix + next.id)?.focus();
  };
  return (
    <div className="panel">
      <div className="pane-header" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={prefix + tab.id}
            type="button"
            role="tab"
            className="tab"
            aria-selected={tab === shown}
            aria-controls={`${prefix}panel`}
            tabIndex={tab === shown ? 0 : -1}
            onClick={() => onSelect(tab.id)}
          >
            {tab.label}
            {tab.count ? <span className="badge"> {formatCount(tab.count)}</span> : null}
          </button>
        ))}
      </div>
      <div className="panel" role="tabpanel" id={`${prefix}panel`} aria-labelledby={prefix + shown.id}>
        <ErrorBoundary key={shown.id}>{shown.content}</ErrorBoundary>
      </div>
    </div>
  );
}
