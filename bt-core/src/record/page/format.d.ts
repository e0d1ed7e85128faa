// Format 1 of the data that `Recorder` embeds in the page. Nodes, keys and trees are named by their index.

interface Recording {
  format: number;
  /** Each tree's nodes in preorder, with subtrees expanded. An index is a priority number. An attribute has one child. */
  trees: { name: string; nodes: TreeNode[] }[];
  agents: Agent[];
}

interface TreeNode {
  role: "composite" | "leaf" | "subtree" | "guard" | "decorator" | "service";
  label: string;
  parent: number | null;
  /** `file:line` */
  source: string;
  reads: string[];
  writes: string[];
  watches: string[];
  polled: boolean;
  /** The roots of the branches that this observer can abort. */
  reach: number[];
}

interface Agent {
  name: string;
  tree: number;
  keys: string[];
  /** The keys' values before the first step. */
  values: (string | null)[];
  /** How many earlier steps the bounded history has let go. */
  dropped: number;
  /** How many ticks were recorded, quiet ones included. */
  ticks: number;
  steps: Step[];
}

/** A tick in which something happened. */
interface Step {
  tick: number;
  time: string;
  events: TraceEvent[];
  changes: [key: number, value: string | null][];
  /** The active nodes when the tick ended. */
  active: number[];
}

interface TraceEvent {
  /** "aborting" names the cause of an abort that a task takes further ticks over. */
  type: "entered" | "succeeded" | "failed" | "refused" | "aborting" | "aborted" | "ran" | "wrote";
  /** Absent for a write from outside the tree. */
  node?: number;
  key?: number;
  /** The node that caused an abort. */
  by?: number;
  why?: string;
}
