// Numbers for nodes, stable for as long as the document lives.

const ids = new WeakMap<object, number>();
const nodes = new Map<number, WeakRef<Node>>();
const collected = new FinalizationRegistry<number>((id) => nodes.delete(id));

/** Each node takes three numbers: its own, and one each for the text of its `::before` and `::after`. */
const STRIDE = 3;
let last = 0;

export function idOf(node: Node): number {
  let id = ids.get(node);
  if (id === undefined) {
    last += STRIDE;
    id = last;
    ids.set(node, id);
    nodes.set(id, new WeakRef(node));
    collected.register(node, id);
  }
  return id;
}

/** The node, while it is in the document. Generated text answers with its element. */
export function nodeOf(id: number): Node | undefined {
  const node = nodes.get(id - (id % STRIDE))?.deref();
  return node?.isConnected ? node : undefined;
}
