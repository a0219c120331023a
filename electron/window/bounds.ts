import type { Rectangle } from "electron";

export const MINIMUM_SIZE = { width: 900, height: 560 };
const DEFAULT_SIZE = { width: 1600, height: 940 };
const CASCADE = 32;

/** The saved bounds, moved and shrunk onto a screen that is still there. The first area is the main screen's. */
export function fitToScreens(saved: Rectangle | undefined, workAreas: readonly Rectangle[]): Rectangle {
  const home = saved && workAreas.find((area) => contains(area, saved.x + saved.width / 2, saved.y + saved.height / 2));
  const area = home ?? workAreas[0];
  const wanted = saved ?? DEFAULT_SIZE;
  const width = clamp(wanted.width, MINIMUM_SIZE.width, area.width);
  const height = clamp(wanted.height, MINIMUM_SIZE.height, area.height);
  const [spareX, spareY] = [area.width - width, area.height - height];
  const x = home ? clamp(saved.x, area.x, area.x + spareX) : area.x + Math.round(spareX / 2);
  const y = home ? clamp(saved.y, area.y, area.y + spareY) : area.y + Math.round(spareY / 2);
  return { x, y, width, height };
}

/** Where a new window goes, so that it does not hide that there are two. */
export function besideOf<Bounds extends Rectangle>(other: Bounds): Bounds {
  return { ...other, x: other.x + CASCADE, y: other.y + CASCADE, isMaximized: false };
}

function contains(area: Rectangle, x: number, y: number): boolean {
  return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
