import type { CodeRoot } from '../core/code/code.ts';
import { matchesGlob, wildcardsIn } from '../core/value/glob.ts';
import { insidePath } from './file-text.ts';
import type { CodeSettings } from './settings.ts';

export type RootSettings = Pick<CodeSettings, 'root' | 'var_files' | 'workspace' | 'roots'>;

/** Where Terraform's local, S3, Azure and Google backends keep a workspace's state. */
const WORKSPACE_LAYOUTS = [
  /(?:^|\/)terraform\.tfstate\.d\/([^/]+)\/terraform\.tfstate$/,
  /^s3:\/\/[^/]+\/env:\/([^/]+)\//,
  /^azblob:\/\/.*env:([^/]+)$/,
  /^gs:\/\/.*\/([^/]+)\.tfstate$/,
];

/** Undefined for a state that `roots` leaves out, unless `root` is there for the rest. */
export function rootFor(stateName: string, { roots, ...shared }: RootSettings): CodeRoot | undefined {
  const rule = roots?.find(({ state }) => matchesGlob(state, stateName));
  if (roots && !rule && shared.root === undefined) return undefined;
  const matched = rule ? wildcardsIn(rule.state, stateName) : [];
  const filled = (text: string): string => text.replace(/\$(\d)/g, (written, at) => matched[at - 1] ?? written);
  const { root = '.', var_files = [], workspace } = { ...shared, ...rule };
  const module = shortest(filled(root));
  return {
    module,
    varFiles: var_files.map(filled).map((file) => shortest(file.startsWith('/') ? file : `${module}/${file}`)),
    workspace: workspace === undefined ? workspaceIn(stateName) : filled(workspace),
  };
}

function workspaceIn(stateName: string): string | undefined {
  return WORKSPACE_LAYOUTS.map((layout) => layout.exec(stateName)?.[1]).find(Boolean);
}

/** One that leads outside stays as it is, so that reading it is refused by name. */
function shortest(path: string): string {
  return insidePath(path) ?? path;
}
