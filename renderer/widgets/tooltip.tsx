import { useEffect, useLayoutEffect, useRef, useState, type ReactElement } from "react";

const DELAY = 450;
const MARGIN = 6;

interface Tip {
  readonly text: string;
  readonly anchor: DOMRect;
}

/**
 * The window's one tooltip. It shows the `data-tip` of whatever is hovered or focused, and the whole text of a `.clip`
 * that is cut, so a row needs no component or listener for it.
 */
export function Tooltip(): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const [tip, setTip] = useState<Tip>();

  useEffect(() => {
    let timer: number | undefined;
    const hide = (): void => {
      clearTimeout(timer);
      setTip(undefined);
    };
    const show = ({ target, type }: Event): void => {
      hide();
      if (!(target instanceof Element) || (type === "focusin" && !target.matches("button:focus-visible"))) return;
      timer = window.setTimeout(() => setTip(tipOf(target)), DELAY);
    };
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const type of ["pointerover", "focusin"]) document.addEventListener(type, show, options);
    for (const type of ["pointerout", "pointerdown", "keydown", "wheel", "focusout"]) {
      document.addEventListener(type, hide, options);
    }
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);

  useLayoutEffect(() => {
    const box = element.current;
    if (!box?.togglePopover(tip !== undefined) || !tip) return;
    const below = tip.anchor.bottom + MARGIN;
    const fits = below + box.offsetHeight < innerHeight;
    box.style.top = `${fits ? below : Math.max(MARGIN, tip.anchor.top - MARGIN - box.offsetHeight)}px`;
    box.style.left = `${Math.max(MARGIN, Math.min(tip.anchor.left, innerWidth - box.offsetWidth - MARGIN))}px`;
  }, [tip]);

  return (
    <div ref={element} popover="manual" role="tooltip" className="tooltip">
      {tip?.text}
    </div>
  );
}

function tipOf(target: Element): Tip | undefined {
  if (!target.isConnected) return undefined;
  const tipped = target.closest("[data-tip]");
  const clipped = target.closest(".clip");
  const cut = clipped && clipped.scrollWidth > clipped.clientWidth ? clipped.textContent : "";
  const tip = tipped?.getAttribute("data-tip") ?? "";
  const text = tip.includes(cut) ? tip : [cut, tip].join("\n").trim();
  return text === "" ? undefined : { text, anchor: (tipped ?? clipped ?? target).getBoundingClientRect() };
}
