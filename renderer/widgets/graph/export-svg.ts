import type { Drawing } from "./layout.ts";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
const TEXT = ["font-family", "font-size", "font-weight", "text-anchor", "dominant-baseline", "white-space"];
const WINDOW_ONLY = ["class", "role", "tabindex", "aria-label", "data-tip"];

/** The whole drawing as a file that needs no style sheet, in the colours of the present theme. */
export function exportSvg(svg: SVGSVGElement, { width, height }: Drawing): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = [svg, ...svg.querySelectorAll("*")];
  [copy, ...copy.querySelectorAll<SVGElement>("*")].forEach((element, index) => {
    const style = getComputedStyle(originals[index]);
    const properties = element.matches("text") ? [...PAINT, ...TEXT] : element.matches("rect, path") ? PAINT : [];
    for (const property of properties) element.style.setProperty(property, style.getPropertyValue(property));
    for (const attribute of WINDOW_ONLY) element.removeAttribute(attribute);
  });
  copy.querySelector(":scope > g")?.removeAttribute("transform");
  copy.setAttribute("viewBox", `0 0 ${Math.ceil(width)} ${Math.ceil(height)}`);
  copy.setAttribute("width", String(Math.ceil(width)));
  copy.setAttribute("height", String(Math.ceil(height)));
  copy.style.background = getComputedStyle(svg).backgroundColor;
  return `${new XMLSerializer().serializeToString(copy)}\n`;
}
