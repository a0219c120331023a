import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { Icon } from "./icon.tsx";

interface TwistyProps {
  /** Left out for a leaf, which only keeps the room. */
  readonly expanded?: boolean;
  readonly onToggle: () => void;
}

/** Opens and closes a row without selecting it. */
export function Twisty({ expanded, onToggle }: TwistyProps): ReactElement {
  if (expanded === undefined) return <span className="twisty" />;
  return (
    <span
      className="twisty"
      onClick={(event) => {
        event.stopPropagation();
        onToggle();
      }}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <Icon of={expanded ? ChevronDown : ChevronRight} />
    </span>
  );
}
