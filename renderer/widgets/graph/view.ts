import type { Box, Drawing, Point } from "./layout.ts";

export const MIN_SCALE = 0.1;
export const MAX_SCALE = 3;
/** A first view shrinks this far if it can then show everything. */
const LEGIBLE_SCALE = 0.7;
/** Otherwise it shows a part, at this scale. */
const READABLE_SCALE = 0.9;

/** Where the drawing's origin is in the frame. */
export interface View extends Point {
  readonly scale: number;
}

export type Size = Pick<Box, "width" | "height">;
export type Side = "left" | "right" | "top" | "bottom";

export function wholeView(frame: Size, drawing: Size): View {
  return viewAt(frame, drawing, Math.max(scaleToFit(frame, drawing), MIN_SCALE));
}

export function firstView(frame: Size, drawing: Size, focus: Point | undefined): View {
  const scale = scaleToFit(frame, drawing);
  return viewAt(frame, drawing, scale >= LEGIBLE_SCALE ? scale : READABLE_SCALE, focus);
}

/** How many nodes have their centre beyond each side. Those beyond a corner count for the left or the right. */
export function countBeyond(view: View, frame: Size, { nodes }: Drawing): Record<Side, number> {
  const counts = { left: 0, right: 0, top: 0, bottom: 0 };
  for (const node of nodes) {
    const [x, y] = [view.x + node.x * view.scale, view.y + node.y * view.scale];
    if (x < 0) counts.left++;
    else if (x > frame.width) counts.right++;
    else if (y < 0) counts.top++;
    else if (y > frame.height) counts.bottom++;
  }
  return counts;
}

/** Moves on by most of a frame, to the next of the nodes beyond a side. */
export function viewTowards(side: Side, view: View, frame: Size, drawing: Drawing): View {
  const [along, across, length, breadth] =
    side === "left" || side === "right"
      ? (["x", "y", "width", "height"] as const)
      : (["y", "x", "height", "width"] as const);
  const sign = side === "left" || side === "top" ? -1 : 1;
  const inFrame = (node: Point, axis: "x" | "y"): number => view[axis] + node[axis] * view.scale;
  const distance = (node: Point): number => sign * inFrame(node, along) - (sign > 0 ? frame[length] : 0);
  const [next] = drawing.nodes.filter((node) => distance(node) > 0).sort((a, b) => distance(a) - distance(b));
  if (!next) return view;
  const place = frame[length] * (sign > 0 ? 0.25 : 0.75);
  const isLevel = inFrame(next, across) > next[breadth] && inFrame(next, across) < frame[breadth] - next[breadth];
  return {
    ...view,
    [along]: offsetFor(frame[length], drawing[length] * view.scale, next[along] * view.scale, place),
    ...(!isLevel && { [across]: offsetFor(frame[breadth], drawing[breadth] * view.scale, next[across] * view.scale) }),
  };
}

function scaleToFit(frame: Size, drawing: Size): number {
  return Math.min(frame.width / drawing.width, frame.height / drawing.height, 1);
}

function viewAt(frame: Size, drawing: Size, scale: number, focus?: Point): View {
  const { x, y } = focus ?? { x: drawing.width / 2, y: drawing.height / 2 };
  return {
    scale,
    x: offsetFor(frame.width, drawing.width * scale, x * scale),
    y: offsetFor(frame.height, drawing.height * scale, y * scale),
  };
}

/** Puts a point of the drawing as near to a place in the frame as leaves no room unused. */
function offsetFor(room: number, size: number, point: number, place = room / 2): number {
  return size <= room ? (room - size) / 2 : clamp(place - point, room - size, 0);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
