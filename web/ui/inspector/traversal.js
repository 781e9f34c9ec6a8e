/**
 * Turns a scene graph into the lines of its depth-first traversal: push, transform, draw and pop.
 */

/** `isSaved` says whether a push and a pop enclose the node's lines. */
/** @typedef {{name: string, parent: number, draws: boolean, depth: number, isSaved: boolean, mistake?: string | null}} TreeNode */
/** @typedef {{node: number, verb: "push" | "transform" | "draw" | "pop"}} Line */

/**
 * @param {ReturnType<import("../../runtime/bindings/view.js").View["tree"]>} rows the nodes in
 *   depth-first order, as src/view/inspect.h writes them
 */
export function traverse(rows) {
  /** @type {TreeNode[]} */
  const nodes = [];
  /** @type {Line[]} */
  const lines = [];
  /** @type {(from: number, to: number) => void} */
  const climb = (from, to) => {
    for (let node = from; node !== to; node = nodes[node].parent)
      if (nodes[node].isSaved) lines.push({ node, verb: "pop" });
  };
  for (const [node, [name, parent, draws, unsaved]] of rows.entries()) {
    climb(node - 1, parent);
    const depth = parent < 0 ? 0 : nodes[parent].depth + 1;
    nodes.push({ name, parent, draws, depth, isSaved: !unsaved, ...unsaved });
    if (!unsaved) lines.push({ node, verb: "push" });
    lines.push({ node, verb: "transform" });
    if (draws) lines.push({ node, verb: "draw" });
  }
  climb(nodes.length - 1, -1);
  return { nodes, lines };
}

/**
 * Returns the matrix stack after a line has been executed, top entry first. Each entry is the index
 * of the node whose world matrix is on the stack, or −1 for the identity matrix.
 * @param {TreeNode[]} nodes
 * @param {Line} line
 */
export function stackAfter(nodes, { node, verb }) {
  const { parent, isSaved } = nodes[node];
  if (!isSaved) return [node];
  const stack = verb === "pop" ? [] : [verb === "push" ? parent : node];
  for (let above = parent; above >= 0; above = nodes[above].parent) stack.push(above);
  return [...stack, -1];
}
