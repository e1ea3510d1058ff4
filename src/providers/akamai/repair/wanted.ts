// What a new version should hold. It is built from fresh, unmasked reads, and is never stored.

import type { Difference } from '../../../core/diff/difference.ts';
import { StepRefused } from '../../../core/repair/step.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import { placeholder } from '../../../core/secrets/placeholder.ts';
import { digestsIn, type Unmask, withSecrets } from '../../../core/secrets/secrets.ts';
import { contentHash } from '../../../core/value/json.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { type Group, group, isGroup, keysAt, type Path, valueAt } from '../../../core/value/value.ts';
import { reveal } from '../../kit/write/reveal.ts';
import type { Hostname, Rules } from '../api/schemas.ts';
import { contentOf } from '../fields/content.ts';
import { writeHostname } from '../fields/raw-hostnames.ts';
import { diffTrees } from '../tree/diff.ts';
import type { RawRule } from '../tree/raw.ts';
import { restore, type Side } from '../tree/restore.ts';
import { writeTree } from '../tree/write.ts';
import { type DraftIntent, parsePath, pathsByVersion } from './intents.ts';
import { restoreHostnames } from './restore-hostnames.ts';

export interface Content {
  tree: Rules;
  hostnames?: { etag?: string; items: Hostname[] };
}

interface ContentReads {
  read(version: number): Promise<Content>;
  mask: Mask;
  unmask: Unmask;
}

/** Something to take values from, and where. */
interface ValueSource extends Side {
  hostnames: Hostname[];
  paths: Path[];
  /** The version's notes, if they are to be taken too. */
  comments?: string;
}

export async function wantedFor(intent: DraftIntent, reads: ContentReads): Promise<{ base: Content; wanted: Content }> {
  const { read, mask } = reads;
  // Masked as they were for the plan, so that they differ at the same paths.
  const normal = ({ tree, hostnames }: Content): Group =>
    maskPaths(contentOf(tree, hostnames?.items, mask), intent.secretPaths.map(parsePath), mask);
  const sideOf = (content: Content): Side => ({ raw: content.tree.rules, tree: rulesIn(normal(content)) });
  const versionAsSource = async (version: number, paths: Path[], hash?: string): Promise<ValueSource> => {
    const content = await read(version);
    if (hash && !hashesOf(normal(content)).includes(hash))
      throw new StepRefused(
        `v${version}, which the values were to come from, does not read as it did when this repair was prepared: someone edited it, or Driftline was upgraded. Nothing more is written. Prepare the repair again.`,
      );
    // Terraform compares a version's notes as part of its rules, so the next plan is empty only with state's.
    const comments = version === intent.source ? (content.tree.comments ?? '') : undefined;
    return { ...sideOf(content), hostnames: content.hostnames?.items ?? [], paths, comments };
  };

  const base = await read(intent.base);
  const paths = intent.paths.map(parsePath);
  const state =
    intent.state && group(intent.state.changes.flatMap(({ path: [field], to }) => (field && to ? [[field, to]] : [])));
  const sources = await Promise.all([
    ...(intent.source ? [versionAsSource(intent.source, paths, intent.sourceHash)] : []),
    ...(state ? [stateAsSource(state, paths, sideOf(base), reads)] : []),
    ...pathsByVersion(intent.earlier).map(([version, taken]) => versionAsSource(version, taken)),
  ]);
  let wanted = base;
  for (const source of sources) {
    const { tree, hostnames } = wanted;
    const rules = restoreRules(source, sideOf(wanted), sideOf(base));
    wanted = {
      tree: { ...tree, rules, comments: source.comments ?? tree.comments },
      hostnames: hostnames && {
        ...hostnames,
        items: restoreHostnames(source.hostnames, hostnames.items, source.paths),
      },
    };
  }
  return { base, wanted };
}

/** A repair that store format 5 holds hashed a hostname without its CCM settings, which were not read then. */
function hashesOf(content: Group): string[] {
  const earlier = keysAt(content, 'hostnames').map((name): [string, Group] => [
    name,
    group(
      ['cname_to', 'cert_provisioning_type'].map((field) => [field, valueAt(content, 'hostnames', name, field) ?? '']),
    ),
  ]);
  const forms = [content, group(Object.entries({ ...content.entries, hostnames: group(earlier) }))];
  return forms.map((form) => contentHash(form));
}

/** Only the secrets that are to be written are read again. */
async function stateAsSource(state: Group, paths: Path[], base: Side, { unmask }: ContentReads): Promise<ValueSource> {
  const tree = rulesIn(state);
  const digests = differencesAt(paths, tree, base.tree).flatMap((difference) => digestsIn(difference.state));
  const revealed = await reveal(digests, unmask);
  const plain = withSecrets(tree, (digest) => revealed.get(digest) ?? placeholder(digest));
  const hostnames = keysAt(state, 'hostnames').map((name) => writeHostname(name, valueAt(state, 'hostnames', name)));
  return { tree, raw: writeTree(isGroup(plain) ? plain : tree), hostnames, paths };
}

function rulesIn(content: Group): Group {
  const rules = valueAt(content, 'rules');
  return isGroup(rules) ? rules : group([]);
}

function differencesAt(paths: Path[], ofSource: Group, live: Group): Difference[] {
  const chosen = new PathIndex(paths.map((path) => ({ path })));
  return diffTrees(ofSource, live, ['rules'])
    .changes.map(({ difference }) => difference)
    .filter(({ path }) => chosen.at(path));
}

function restoreRules(source: ValueSource, current: Side, base: Side): RawRule {
  const paths = source.paths.filter(([field]) => field === 'rules');
  if (paths.length === 0) return current.raw;
  const chosen = new PathIndex(paths.map((path) => ({ path })));
  const { rules, undone } = restore(source, current, ({ path }) => chosen.at(path) !== undefined);
  // An earlier source may have changed what a path stands for. Positions it may change freely.
  const essence = (differences: Difference[]): string =>
    contentHash(differences.map(({ path, kind, live }) => [path, kind === 'moved' ? kind : (live ?? null)]));
  if (undone.length !== paths.length || essence(undone) !== essence(differencesAt(paths, source.tree, base.tree)))
    throw new StepRefused('These changes overlap, so nothing was activated. Restore them one at a time.');
  return rules;
}
