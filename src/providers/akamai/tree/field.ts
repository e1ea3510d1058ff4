import type { TreeField } from '../../../core/value/fields.ts';
import { isBlank } from '../../../core/value/value.ts';
import { diffTrees } from './diff.ts';
import { outlineOf } from './outline.ts';
import { readTree, trimmedRule } from './read.ts';
import { contentIn } from './secrets.ts';

export const RULES: TreeField = {
  type: 'tree',
  read: readTree,
  content: contentIn,
  trimmed: trimmedRule,
  // Terraform keeps the remote tree when `rules` is left out.
  leftToCdn: isBlank,
  compare: (state, live, at) => {
    const diff = diffTrees(state, live, at);
    const { changes, cosmetic, notCompared, livePaths, places } = diff;
    return {
      differences: changes.map(({ difference }) => difference),
      cosmetic,
      notCompared,
      livePaths,
      beside: places.map(({ path, before }) => ({ path, fields: before })),
      tree: changes.length > 0 ? outlineOf(diff) : undefined,
    };
  },
};
