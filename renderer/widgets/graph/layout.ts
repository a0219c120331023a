import { Graph, layout } from "@dagrejs/dagre";

/** The graph's text is monospace, so its size is known without measuring. */
const NODE_CHARACTER = 7.25;
const NOTE_CHARACTER = 6.05;
export const NOTE_LINE = 13;
const NODE_HEIGHT = 24;
const NODE_PADDING = 9;
const MAX_LABEL = 44;
const MAX_EDGE_LABEL = 24;
const MAX_EDGE_LINES = 3;

export interface GraphNode {
  readonly id: string;
  readonly label: string;
  /** A second, smaller line. */
  readonly note?: string;
  readonly tip?: string;
  /** `current` is what the graph is about, `more` stands for nodes that are left out. */
  readonly look?: "current" | "plain" | "round" | "more";
  readonly onOpen?: () => void;
}

export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  readonly lines?: readonly string[];
}

type Axis = "x" | "y";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are the centre. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly (Box & { readonly node: GraphNode; readonly label: string })[];
  readonly edges: readonly (Box & { readonly edge: GraphEdge; readonly lines: string[]; readonly path: string })[];
}

export interface LayoutOptions {
  /** The way that edges run: top to bottom, left to right, or the reverse. */
  readonly direction: "TB" | "BT" | "LR" | "RL";
  /** Keeps a node's targets in the order of its edges. Only for trees. */
  readonly ordered?: boolean;
}

export function layOut(nodes: readonly GraphNode[], edges: readonly GraphEdge[], options: LayoutOptions): Drawing {
  const graph = new Graph({ multigraph: true });
  const axis = options.direction === "LR" || options.direction === "RL" ? "x" : "y";
  const ranksep = axis === "x" ? 48 : 32;
  graph.setGraph({ rankdir: options.direction, nodesep: 12, edgesep: 10, ranksep, marginx: 16, marginy: 16 });
  for (const node of nodes) {
    const label = shorten(node.label, MAX_LABEL);
    const text = Math.max(label.length * NODE_CHARACTER, (node.note?.length ?? 0) * NOTE_CHARACTER);
    graph.setNode(node.id, {
      label,
      width: text + 2 * NODE_PADDING,
      height: NODE_HEIGHT + (node.note ? NOTE_LINE : 0),
    });
  }
  const lines = edges.map((edge) => edgeLines(edge.lines ?? []));
  edges.forEach(({ from, to }, index) => {
    const width = Math.max(0, ...lines[index].map((line) => line.length)) * NOTE_CHARACTER;
    graph.setEdge(from, to, { width, height: lines[index].length * NOTE_LINE, labelpos: "c" }, String(index));
  });
  layout(graph, { disableOptimalOrderHeuristic: options.ordered });
  const { width = 0, height = 0 } = graph.graph();
  // Labels between two ranks stand in one lane, as deep as the deepest, which every edge crosses straight.
  const lanes = new Map<number, number>();
  for (const label of graph.edges().map((edge) => graph.edge(edge))) {
    if (label.height > 0) lanes.set(label[axis], Math.max(lanes.get(label[axis]) ?? 0, depthOf(label, axis)));
  }
  return {
    width,
    height,
    nodes: nodes.map((node) => ({ ...graph.node(node.id), node })),
    edges: edges.map((edge, index) => {
      const placed = graph.edge(edge.from, edge.to, String(index));
      // With no labels to avoid, an edge between neighbouring ranks needs no bend.
      const bends = placed.points.length === 3 && lanes.size === 0 ? [] : placed.points.slice(1, -1);
      const path = route(graph.node(edge.from), bends, graph.node(edge.to), lanes, axis);
      return { ...placed, edge, lines: lines[index], path };
    }),
  };
}

function edgeLines(lines: readonly string[]): string[] {
  const kept = lines.length > MAX_EDGE_LINES ? lines.slice(0, MAX_EDGE_LINES - 1) : lines;
  const shown = kept.map((line) => shorten(line, MAX_EDGE_LABEL));
  return kept.length < lines.length ? [...shown, `and ${lines.length - kept.length} more`] : shown;
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

function depthOf(box: Box, axis: Axis): number {
  return axis === "x" ? box.width : box.height;
}

/** Leaves and enters boxes at the middle of a side. */
function route(from: Box, bends: readonly Point[], to: Box, lanes: ReadonlyMap<number, number>, axis: Axis): string {
  const side = (centre: Point, depth: number, towards: Point): Point => ({
    x: centre.x,
    y: centre.y,
    [axis]: centre[axis] + (Math.sign(towards[axis] - centre[axis]) * depth) / 2,
  });
  const points = [
    side(from, depthOf(from, axis), bends[0] ?? to),
    ...bends.flatMap((bend) => {
      const depth = lanes.get(bend[axis]);
      return depth === undefined ? [bend] : [side(bend, depth, from), side(bend, depth, to)];
    }),
    side(to, depthOf(to, axis), bends.at(-1) ?? from),
  ];
  const at = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;
  const curves = points.slice(1).map((end, index) => {
    const start = points[index];
    const halfway = { [axis]: (start[axis] + end[axis]) / 2 };
    return `C${at({ ...start, ...halfway })} ${at({ ...end, ...halfway })} ${at(end)}`;
  });
  return `M${at(points[0])}${curves.join("")}`;
}
