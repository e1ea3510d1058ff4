import type { Path } from './value.ts';

interface Node<T> {
  items: T[];
  children: Map<string, Node<T>>;
}

/** Finds things by their paths, in a time that does not grow with how many others there are. */
export class PathIndex<T extends { path: Path }> {
  readonly #root: Node<T> = { items: [], children: new Map() };

  constructor(items: Iterable<T>) {
    for (const item of items) {
      let node = this.#root;
      for (const key of item.path) {
        const child = node.children.get(key) ?? { items: [], children: new Map() };
        node.children.set(key, child);
        node = child;
      }
      node.items.push(item);
    }
  }

  at(path: Path): T | undefined {
    return this.#along(path)[path.length]?.items[0];
  }

  /** The outermost of those at the path or above it. */
  holding(path: Path): T | undefined {
    return this.#along(path).find(({ items }) => items.length > 0)?.items[0];
  }

  /** Those at the path, above it and below it. */
  overlapping(path: Path): T[] {
    const nodes = this.#along(path);
    const end = nodes[path.length];
    return [...nodes.slice(0, path.length).flatMap(({ items }) => items), ...(end ? everythingIn(end) : [])];
  }

  /** From the root, for as far as the path has nodes. */
  #along(path: Path): Node<T>[] {
    const nodes = [this.#root];
    for (const key of path) {
      const child = nodes.at(-1)?.children.get(key);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }
}

function everythingIn<T>({ items, children }: Node<T>): T[] {
  return [...items, ...[...children.values()].flatMap(everythingIn)];
}
