import { toDisplay, type ByteString } from "../context/bytes.ts";
import { Context, type ContextOptions } from "../context/context.ts";
import type { Pool } from "../context/pool.ts";
import { NO_POSITION } from "../context/sources.ts";
import { Graph } from "./graph/graph.ts";
import { UNIQUED } from "./graph/nodes.ts";
import { Numbers } from "./graph/numbers.ts";
import { Sites } from "./graph/sites.ts";
import { Kinds } from "./kinds/kinds.ts";
import { PIECES } from "./kinds/table.ts";
import type { NodeId } from "./operand.ts";
import type { Dump, PassLog } from "./pass-log.ts";
import { Constants } from "./pools/constants.ts";
import { BUNDLE_TAGS, METADATA_KINDS, SYNC_SCOPES } from "./pools/fixed-names.ts";
import { Integers } from "./pools/integers.ts";
import { KeyedPool, type Entry } from "./pools/keyed-pool.ts";
import { NameTable } from "./pools/name-table.ts";
import { Types } from "./pools/types.ts";
import { NodePrinter } from "./print/node.ts";
import { quote } from "./pools/quoting.ts";
import { Survey } from "./survey.ts";

/** Clang's output has a node or a forward reference to about this many bytes. Tables that start large never grow. */
const BYTES_PER_ROW = 64;

/** Nested text is read by recursion, on a stack of the ordinary size. Compilers nest a handful of levels. */
const MAX_NESTING = 500;

const asWritten = (name: ByteString): ByteString => name;

/** Everything that was read from one `.ll` file. */
export class MetadataContext extends Context {
  readonly strings = new NameTable("Strings", quote);
  /** Names and other text that are parts of keys. */
  readonly words = new NameTable("Words", asWritten);
  readonly integers = new Integers();
  readonly types = new Types(this.words);
  readonly constants = new Constants(this.words);
  readonly locals = new KeyedPool<Entry>("Local values");
  readonly attributeGroups = new KeyedPool<Entry>("Attribute groups");
  readonly inlineAsm = new KeyedPool<Entry>("Inline asm");
  readonly blockAddresses = new KeyedPool<Entry>("Block addresses");
  readonly metadataKinds = new NameTable("Metadata kinds", (name) => `!${name}`, METADATA_KINDS);
  readonly bundleTags = new NameTable("Operand bundle tags", quote, BUNDLE_TAGS);
  readonly syncScopes = new NameTable("Sync scopes", quote, SYNC_SCOPES);

  readonly kinds = new Kinds();
  readonly graph: Graph;
  readonly numbers: Numbers;
  readonly sites: Sites;
  /** The text up to the module's end, and the offset of its start. Only a `.mir` file has more than that. */
  module = { text: "" as ByteString, base: NO_POSITION, start: 0 };
  /** Set if the module is a dump from a log. `isChosen` is false if nobody said which. */
  log: { readonly all: PassLog; readonly dump: Dump; readonly isChosen: boolean } | undefined;
  /** It is a dump of functions alone, whose references lead nowhere. */
  lacksNodes = false;
  private surveyed: Survey | undefined;
  private nodePools: Pool[] | undefined;

  constructor(options: ContextOptions, sourceBytes: number) {
    const nestingDepth = Math.min(options.limits?.nestingDepth ?? MAX_NESTING, MAX_NESTING);
    super({ ...options, limits: { ...options.limits, nestingDepth } });
    const capacity = 256 + Math.floor(sourceBytes / BYTES_PER_ROW);
    this.graph = new Graph(this.kinds, this.integers, capacity);
    this.numbers = new Numbers(capacity);
    this.sites = new Sites(capacity);
  }

  /** The nodes that survive uniquing, reachable or not. */
  get nodeCount(): number {
    return this.graph.liveCount;
  }

  /** Names and reachability, worked out on first use after the load. */
  get survey(): Survey {
    return (this.surveyed ??= new Survey(this.graph.nodes, this.numbers, this.sites));
  }

  get pools(): readonly Pool[] {
    return [
      this.strings,
      this.types.pool,
      this.types.definitions,
      this.constants.pool,
      this.locals,
      this.attributeGroups,
      this.inlineAsm,
      this.blockAddresses,
      this.metadataKinds,
      this.bundleTags,
      this.syncScopes,
      ...(this.nodePools ??= this.poolsByKind()),
    ];
  }

  private poolsByKind(): Pool[] {
    const { nodes, requests } = this.graph;
    const printer = new NodePrinter(this);
    const tallies = new Map<string, { requests: number; members: NodeId[] }>();
    for (const kind of this.kinds.all.slice(0, requests.length)) {
      if (requests.data[kind.id] === 0 || kind === PIECES) continue;
      const earlier = tallies.get(kind.name)?.requests ?? 0;
      tallies.set(kind.name, { requests: earlier + requests.data[kind.id], members: [] });
    }
    for (const node of this.survey.live) {
      if (nodes.state[node] === UNIQUED) tallies.get(nodes.kindOf(node).name)?.members.push(node);
    }
    const largestFirst = [...tallies].sort(([, left], [, right]) => right.members.length - left.members.length);
    return largestFirst.map(([name, { requests, members }]) => ({
      name: `${name} nodes`,
      size: members.length,
      requests,
      describe: (start, end) => members.slice(start, end).map((node) => toDisplay(printer.definition(node))),
    }));
  }
}
