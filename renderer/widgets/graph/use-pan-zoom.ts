import { useLayoutEffect, useRef, useState, type DOMAttributes, type RefObject } from "react";
import type { Box, Drawing, Point } from "./layout.ts";
import {
  clamp,
  countBeyond,
  firstView,
  MAX_SCALE,
  MIN_SCALE,
  viewTowards,
  wholeView,
  type Side,
  type Size,
  type View,
} from "./view.ts";

const KEY_STEP = 60;
const ZOOM_STEP = 1.25;

export interface PanZoom {
  readonly transform: string;
  readonly handlers: DOMAttributes<SVGSVGElement>;
  zoomIn(): void;
  zoomOut(): void;
  fit(): void;
  reveal(box: Box): void;
  /** How many nodes are out of view on each side. */
  readonly beyond: Readonly<Record<Side, number>>;
  moveTowards(side: Side): void;
}

/** Drag or arrow keys to pan, wheel or + and - to zoom. A new drawing starts with `focus` in view. */
export function usePanZoom(svg: RefObject<SVGSVGElement | null>, drawing: Drawing, focus: Box | undefined): PanZoom {
  const [view, setView] = useState<View>({ x: 0, y: 0, scale: 1 });
  const [size, setSize] = useState<Size>({ width: Infinity, height: Infinity });
  const isDragging = useRef(false);
  const frame = (): DOMRect => svg.current!.getBoundingClientRect();

  useLayoutEffect(() => {
    const element = svg.current!;
    const observer = new ResizeObserver(() => start());
    const start = (): void => {
      const { width, height } = element.getBoundingClientRect();
      setSize({ width, height });
      setView(firstView({ width, height }, drawing, focus));
    };
    start();
    observer.observe(element);
    return () => observer.disconnect();
  }, [svg, drawing, focus]);

  const pan = (x: number, y: number): void => setView((old) => ({ ...old, x: old.x + x, y: old.y + y }));
  const zoom = (factor: number, at: Point = { x: size.width / 2, y: size.height / 2 }): void =>
    setView((old) => {
      const scale = clamp(old.scale * factor, MIN_SCALE, MAX_SCALE);
      const ratio = scale / old.scale;
      return { scale, x: at.x - (at.x - old.x) * ratio, y: at.y - (at.y - old.y) * ratio };
    });
  const zoomIn = (): void => zoom(ZOOM_STEP);
  const zoomOut = (): void => zoom(1 / ZOOM_STEP);
  const fit = (): void => setView(wholeView(size, drawing));
  const keys: Partial<Record<string, () => void>> = {
    ArrowLeft: () => pan(KEY_STEP, 0),
    ArrowRight: () => pan(-KEY_STEP, 0),
    ArrowUp: () => pan(0, KEY_STEP),
    ArrowDown: () => pan(0, -KEY_STEP),
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": fit,
  };

  return {
    transform: `translate(${view.x} ${view.y}) scale(${view.scale})`,
    zoomIn,
    zoomOut,
    fit,
    beyond: countBeyond(view, size, drawing),
    moveTowards: (side) => setView(viewTowards(side, view, size, drawing)),
    reveal(box) {
      const { width, height } = size;
      const [x, y] = [view.x + box.x * view.scale, view.y + box.y * view.scale];
      pan(clamp(x, box.width, width - box.width) - x, clamp(y, box.height, height - box.height) - y);
    },
    handlers: {
      onWheel: ({ deltaY, clientX, clientY }) =>
        zoom(Math.exp(-deltaY / 600), { x: clientX - frame().left, y: clientY - frame().top }),
      onPointerDown(event) {
        isDragging.current = event.button === 0 && !(event.target as Element).closest("[role=link]");
        if (isDragging.current) event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerMove: (event) => isDragging.current && pan(event.movementX, event.movementY),
      onLostPointerCapture: () => (isDragging.current = false),
      onKeyDown: (event) => !event.altKey && !event.ctrlKey && !event.metaKey && keys[event.key]?.(),
    },
  };
}
