import type { Asset } from '../model.ts';
import { acceptHostnames } from '../rules/hostnames.ts';
import { acceptTree } from '../rules/tree.ts';
import { assertVersionsHoldHostnames, type Content } from '../rules/versions.ts';
import type { Store } from '../store.ts';
import { type Edit, toHostnameInput } from './declarations.ts';

/** The parts of `base` that an edit replaces. Nothing is saved, so a refused edit leaves no trace. */
export function changesOf(
  store: Store,
  asset: Asset,
  base: Content,
  { rules, hostnames, ruleFormat, note }: Edit,
): Partial<Content> {
  const changes: Partial<Content> = { ruleFormat: ruleFormat ?? base.ruleFormat, note: note ?? base.note };
  if (typeof rules === 'function') {
    const copy = structuredClone(base.rules);
    rules(copy);
    changes.rules = acceptTree(store, copy);
  } else if (rules) {
    changes.rules = acceptTree(store, rules);
  }
  if (hostnames) {
    assertVersionsHoldHostnames(asset);
    changes.hostnames = acceptHostnames(store, hostnames.map(toHostnameInput));
  }
  return changes;
}
