import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Icon } from "../../widgets/icon.tsx";

interface SectionBarProps {
  readonly title: string;
  readonly isOpen: boolean;
  readonly onChange: (isOpen: boolean) => void;
  /** Buttons, at the right. */
  readonly children?: ReactNode;
}

/** The heading of a part of the explanation that can be folded away. */
export function SectionBar({ title, isOpen, onChange, children }: SectionBarProps): ReactElement {
  return (
    <div className="explain-bar">
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={() => onChange(!isOpen)}>
          <Icon of={isOpen ? ChevronDown : ChevronRight} />
          {title}
        </button>
      </h3>
      <span className="spacer" />
      {children}
    </div>
  );
}
