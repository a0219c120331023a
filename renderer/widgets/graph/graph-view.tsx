import "./graph.css";
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Download, Scan, ZoomIn, ZoomOut } from "lucide-react";
import { useId, useMemo, useRef, type ReactElement, type ReactNode } from "react";
import { useBridge } from "../../state/use-session.ts";
import { Button, IconButton } from "../buttons.tsx";
import { exportSvg } from "./export-svg.ts";
import { layOut, NOTE_LINE, type Drawing, type GraphEdge, type GraphNode, type LayoutOptions } from "./layout.ts";
import { usePanZoom } from "./use-pan-zoom.ts";

const SIDES = [
  { side: "left", icon: ArrowLeft, words: "to the left" },
  { side: "right", icon: ArrowRight, words: "to the right" },
  { side: "top", icon: ArrowUp, words: "above" },
  { side: "bottom", icon: ArrowDown, words: "below" },
] as const;

interface GraphViewProps extends LayoutOptions {
  readonly label: string;
  /** Memoize both: new arrays are laid out again, and reset the view. */
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  /** The node to start at, if not the `current` one. */
  readonly focus?: string;
  /** The exported file's name, without `.svg`. */
  readonly fileName: string;
  /** More controls for the toolbar. */
  readonly children?: ReactNode;
}

export function GraphView(props: GraphViewProps): ReactElement {
  const { nodes, edges, direction, ordered } = props;
  const bridge = useBridge();
  const svg = useRef<SVGSVGElement>(null);
  const arrow = useId();
  const drawing = useMemo(() => layOut(nodes, edges, { direction, ordered }), [nodes, edges, direction, ordered]);
  const focus =
    drawing.nodes.find(({ node }) => node.id === props.focus) ??
    drawing.nodes.find(({ node }) => node.look === "current");
  const view = usePanZoom(svg, drawing, focus);
  const save = (): void => {
    const name = `${props.fileName.replace(/[^\w.-]+/g, "_")}.svg`;
    void bridge.call("saveExport", { name, text: exportSvg(svg.current!, drawing) });
  };
  return (
    <div className="panel">
      <div className="toolbar graph-tools">
        {props.children}
        <span className="spacer" />
        {SIDES.map(
          ({ side, icon, words }) =>
            view.beyond[side] > 0 && (
              <Button
                key={side}
                icon={icon}
                variant="quiet"
                className="graph-beyond"
                aria-label={`${view.beyond[side]} more ${words}`}
                onClick={() => {
                  view.moveTowards(side);
                  svg.current?.focus();
                }}
              >
                {view.beyond[side]} more
              </Button>
            ),
        )}
        <IconButton icon={ZoomOut} label="Zoom out" shortcut="-" onClick={view.zoomOut} />
        <IconButton icon={ZoomIn} label="Zoom in" shortcut="+" onClick={view.zoomIn} />
        <IconButton icon={Scan} label="Fit" shortcut="0" onClick={view.fit} />
        <IconButton icon={Download} label="Export as SVG" onClick={save} />
      </div>
      <svg ref={svg} className="graph-canvas" role="group" aria-label={props.label} tabIndex={0} {...view.handlers}>
        <marker id={arrow} viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto">
          <path className="graph-arrow" d="M0,0.5L8,4L0,7.5z" />
        </marker>
        <g transform={view.transform}>
          {drawing.edges.map(({ path }, index) => (
            <path key={index} className="graph-edge" d={path} markerEnd={ordered ? undefined : `url(#${arrow})`} />
          ))}
          {drawing.edges.map((placed, index) => placed.lines.length > 0 && <EdgeLabel key={index} {...placed} />)}
          {drawing.nodes.map((placed) => (
            <NodeBox key={placed.node.id} {...placed} onReach={() => view.reveal(placed)} />
          ))}
        </g>
      </svg>
    </div>
  );
}

function EdgeLabel({ x, y, width, height, lines, edge }: Drawing["edges"][number]): ReactElement {
  return (
    <g className="graph-edge-label" data-tip={edge.lines?.join("\n")} transform={`translate(${x} ${y - height / 2})`}>
      <rect x={-width / 2 - 2} width={width + 4} height={height} />
      {lines.map((line, index) => (
        <text key={index} y={(index + 0.5) * NOTE_LINE}>
          {line}
        </text>
      ))}
    </g>
  );
}

function NodeBox(props: Drawing["nodes"][number] & { onReach: () => void }): ReactElement {
  const { x, y, width, height, label, node, onReach } = props;
  return (
    <g
      className={`graph-node graph-node-${node.look ?? "plain"}`}
      transform={`translate(${x} ${y})`}
      role={node.onOpen ? "link" : "img"}
      aria-label={node.label}
      tabIndex={node.onOpen && 0}
      data-tip={node.tip ?? (label === node.label ? undefined : node.label)}
      onClick={node.onOpen}
      onKeyDown={(event) => event.key === "Enter" && node.onOpen?.()}
      onFocus={(event) => event.target.matches(":focus-visible") && onReach()}
    >
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={node.look === "round" ? 12 : 4} />
      <text y={node.note ? -NOTE_LINE / 2 : 0}>{label}</text>
      {node.note && (
        <text className="graph-note" y={NOTE_LINE / 2 + 1}>
          {node.note}
        </text>
      )}
    </g>
  );
}
