import { Search, X } from "lucide-react";
import type { KeyboardEvent, ReactElement } from "react";
import { IconButton } from "./buttons.tsx";

interface FilterBoxProps {
  /** Its name and its placeholder. */
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly autoFocus?: boolean;
}

/** Escape clears it. Down and Enter move on to the rows of its panel. */
export function FilterBox({ label, value, onChange, autoFocus }: FilterBoxProps): ReactElement {
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.key === "Escape" && value !== "") onChange("");
    else if (event.key === "ArrowDown" || event.key === "Enter") {
      event.currentTarget.closest(".panel")?.querySelector<HTMLElement>(".rows")?.focus();
    } else return;
    event.preventDefault();
  };
  return (
    <div className="filter-box">
      <Search aria-hidden />
      <input
        type="text"
        role="searchbox"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        autoFocus={autoFocus}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {value !== "" && <IconButton icon={X} label="Clear" tabIndex={-1} onClick={() => onChange("")} />}
    </div>
  );
}
