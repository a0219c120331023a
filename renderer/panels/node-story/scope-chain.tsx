import { CornerDownRight } from "lucide-react";
import { useId, type ReactElement } from "react";
import type { Frame } from "../../../engine/metadata/inspect/scopes.ts";
import { baseName } from "../../widgets/format.ts";
import { RecordLink } from "../../widgets/links.tsx";

/** Like a backtrace: where the node is, then each call that it is inlined at. */
export function ScopeChain({ frames }: { frames: readonly Frame[] }): ReactElement {
  const title = useId();
  const isInlined = frames.length > 1;
  return (
    <section className="story-scopes" aria-labelledby={title} tabIndex={0}>
      <h3 className="section-title" id={title}>
        {isInlined ? "Scope and inlining" : "Scope"}
      </h3>
      <ol>
        {frames.map(({ node, position, scopes }, index) => (
          <li key={node.name}>
            {position !== undefined && (
              <div className="story-frame">
                <span className="muted">{index === 0 ? "at" : "inlined at"}</span>{" "}
                <span className="mono clip" data-tip={position}>
                  {baseName(position)}
                </span>{" "}
                <span className="spacer" />
                {index > 0 && <RecordLink to={node}>{node.name}</RecordLink>}
              </div>
            )}
            {shownScopes(scopes, isInlined).map((scope) => (
              <div key={scope.name} className="story-scope">
                <CornerDownRight aria-hidden />
                <span className="clip">
                  <RecordLink to={scope} />
                </span>
              </div>
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** In a long chain of calls, the classes and namespaces around each function would bury the functions. */
function shownScopes(scopes: Frame["scopes"], isInlined: boolean): Frame["scopes"] {
  const last = isInlined ? scopes.findIndex((scope) => /^(unreachable )?DISubprogram/.test(scope.label ?? "")) : -1;
  return last < 0 ? scopes : scopes.slice(0, last + 1);
}
