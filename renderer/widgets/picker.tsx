import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useId, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import { comboboxAttributes, optionAfterKey, OptionList, type Option } from "./options.tsx";

interface PickerProps {
  /** The name and the placeholder of its text box. */
  readonly label: string;
  readonly typed: string;
  readonly onType: (typed: string) => void;
  readonly options: readonly Option[];
  /** Whether the options are still those of earlier text. */
  readonly pending?: boolean;
  /** Shown under the options, or in their place. */
  readonly note?: string;
}

/** A search box over a short list, for a popover. The caller does the searching. */
export function Picker({ label, typed, onType, options, pending = false, note }: PickerProps): ReactElement {
  const id = useId();
  const [active, setActive] = useState(0);
  // Enter straight after typing means the first match of the new text, which may not have arrived.
  const isEnterWaiting = useRef(false);
  const activePick = useEffectEvent(() => () => options[active]?.pick());
  useEffect(() => {
    if (pending || !isEnterWaiting.current) return;
    isEnterWaiting.current = false;
    // Outside the effect, as a click would be, so that the pick may render at once.
    queueMicrotask(activePick());
  }, [pending]);

  const onKeyDown = (event: KeyboardEvent): void => {
    setActive(optionAfterKey(event, active, options.length) ?? active);
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (pending) isEnterWaiting.current = true;
    else options[active]?.pick();
  };
  const shownNote = note ?? (options.length === 0 && !pending ? "Nothing matches" : undefined);
  return (
    <div className="picker">
      <div className="filter-box">
        <Search aria-hidden />
        <input
          {...comboboxAttributes(id, options.length > 0, active)}
          aria-label={label}
          placeholder={label}
          value={typed}
          onChange={(event) => {
            setActive(0);
            onType(event.target.value);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      {options.length > 0 && <OptionList id={id} label={label} options={options} active={active} />}
      {shownNote && <p className="picker-note muted">{shownNote}</p>}
    </div>
  );
}
