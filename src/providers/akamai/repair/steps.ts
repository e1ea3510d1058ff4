// The steps that Akamai's repairs are made of.

import { unique } from '../../../core/collections.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { OutputRef, Step } from '../../../core/repair/step.ts';
import { HOUR, SECOND } from '../../../core/time/clock.ts';
import { contentHash } from '../../../core/value/json.ts';
import { keysAt, valueAt } from '../../../core/value/value.ts';
import { type AssetRef, kindOf, VALIDATION_MS } from '../api/client.ts';
import type { Asset } from '../api/schemas.ts';
import { activationFor } from '../compare/version-roles.ts';
import { inWords, type Network } from '../ids.ts';
import { activeVersion, on } from '../read/activations.ts';
import { hasVersionedHostnames } from '../read/asset-reader.ts';
import { type DraftIntent, step } from './intents.ts';
import type { ActiveAsset, ReadAsset } from './settled.ts';
import type { SourcedDifference } from './sources.ts';

const NEW_VERSION: OutputRef = { step: 'create', output: 'version' };
const UNTIL_ACTIVE = { everyMs: 5 * SECOND, forMs: 3 * HOUR };
/** An activation shows in the list only once it has been validated. */
const WHILE_VALIDATED = { everyMs: 15 * SECOND, forMs: VALIDATION_MS };
const A_FEW_READS = { everyMs: 3 * SECOND, forMs: 6 * SECOND };

interface Rollout {
  isFastFallback?: boolean;
  confirmation?: string;
}

export function activationSteps(
  read: ReadAsset,
  network: Network,
  version: number | OutputRef,
  { isFastFallback = false, confirmation }: Rollout = {},
): Step[] {
  const { asset, activations } = read.live;
  const replaces = activeVersion(network, read.live) ?? null;
  const target = { ...located(asset), network, version, replaces };
  const where = inWords(network);
  const it = typeof version === 'number' ? `v${version}` : 'the new version';
  const seen = on(network, activations)
    .filter((activation) => activation.version === version)
    .map(({ activationId }) => activationId);
  const path = urlOf(asset, 'activations');
  return [
    step(
      `activate-${where}`,
      `Check that ${where} has not changed meanwhile, then ${isFastFallback ? `fall back to ${it}` : `activate ${it} there`}`,
      `POST ${path}`,
      { op: 'activate', ...target, seen, contacts: contactsOf(read), isFastFallback },
      {
        confirmation,
        confirmLabel: confirmation && `Activate on ${where}`,
        takesEffect: replaces !== null,
        whenUnclear: isFastFallback ? undefined : WHILE_VALIDATED,
      },
    ),
    step(
      `await-${where}`,
      `Wait until ${it} is active on ${where}`,
      `GET ${path}/{new}`,
      { op: 'await-activation', ...target, activation: { step: `activate-${where}`, output: 'activation' } },
      { wait: UNTIL_ACTIVE, isCancellable: !isFastFallback },
    ),
  ];
}

/** A new version from the served one, with these differences undone. */
export function draftSteps(settled: ActiveAsset, sourced: readonly SourcedDifference[]): Step[] {
  const { active, live } = settled;
  const draft = draftOf(settled, sourced);
  const versions = urlOf(live.asset, 'versions');
  const write = (field: 'rules' | 'hostnames', summary: string): Step =>
    step(`write-${field}`, summary, `PUT ${versions}/{new}/${field}`, { op: `write-${field}`, ...draft });
  const save = (field: 'rules' | 'hostnames'): Step[] => {
    const sources = sourced
      .filter(({ difference }) => difference.path[0] === field)
      .map(({ source }) => (source.version ? `v${source.version}` : 'state'));
    if (sources.length === 0) return [];
    return [write(field, `Save the ${field}, with the chosen ones taken from ${unique(sources).join(' and ')}`)];
  };
  const dryRun = step(
    'try-rules',
    'Have Akamai validate the restored rules, without saving them',
    `PUT ${versions}/{new}/rules?dryRun=true`,
    { op: 'try-rules', ...draft },
  );
  const notesOf = (wanted: number): string => live.versions.find(({ version }) => version === wanted)?.note ?? '';
  const rules = save('rules').flatMap((saving) => [dryRun, saving]);
  // Notes are saved with the rules, so they need a step only where no rule is restored.
  if (rules.length === 0 && draft.source && notesOf(draft.source) !== notesOf(active))
    rules.push(write('rules', `Give it the notes of v${draft.source}, as state has them`));
  const copy = { ...located(live.asset), version: active, latest: live.asset.latestVersion };
  return [
    step('create', `Create a new version from v${active}`, `POST ${versions}`, { op: 'create-version', ...copy }),
    ...rules,
    ...save('hostnames'),
    readBack('read-back', `Read it back, and require v${active} plus these changes and nothing else`, draft),
  ];
}

/** Takes the version that `draftSteps` made through staging to where the service is served. */
export function rolloutSteps(settled: ActiveAsset, sourced: readonly SourcedDifference[]): Step[] {
  const staging = activationSteps(settled, 'STAGING', NEW_VERSION);
  if (settled.roles.network === 'STAGING') return staging;
  const confirmation =
    'The new version is active on staging, and production is unchanged. Test it there, then confirm to activate it on production.';
  return [
    ...staging,
    // A draft can be edited until its first activation freezes it, so it is read back once more after that.
    readBack('read-frozen', 'Read it back again, now that it can no longer change', draftOf(settled, sourced)),
    ...activationSteps(settled, 'PRODUCTION', NEW_VERSION, { confirmation }),
  ];
}

type Draft = Omit<DraftIntent, 'version'> & { version: OutputRef };

function draftOf({ live, active, report }: ActiveAsset, sourced: readonly SourcedDifference[]): Draft {
  const { asset, secretPaths } = live;
  const intended = sourced.filter(({ source }) => !source.isPast);
  const { version, content } = intended[0]?.source ?? {};
  const inState = unique(intended.flatMap(({ difference }) => difference.path[0] ?? [])).map((field) => ({
    resource: report.key,
    path: [field],
    to: valueAt(content, field),
  }));
  return {
    ...located(asset),
    version: NEW_VERSION,
    base: active,
    ...(content && (version ? { source: version, sourceHash: contentHash(content) } : { state: { changes: inState } })),
    paths: intended.map(({ difference }) => JSON.stringify(difference.path)),
    earlier: sourced
      .filter(({ source }) => source.isPast)
      .map(({ source, difference }) => JSON.stringify([source.version, difference.path])),
    secretPaths: secretPaths.map((path) => JSON.stringify(path)),
    hasHostnames: hasVersionedHostnames(asset),
  };
}

function readBack(id: string, summary: string, draft: Draft): Step {
  const call = `GET ${urlOf(draft, 'versions/{new}/rules')}${draft.hasHostnames ? ' and /hostnames' : ''}`;
  return step(id, summary, call, { op: 'read-back', ...draft }, { wait: A_FEW_READS });
}

export function bucketSteps(read: ReadAsset, network: Network, changes: Change[]): Step[] {
  const { asset } = read.live;
  const target = { ...located(asset), network, entries: { changes } };
  const note = `Repair by Driftline (${contentHash(changes).slice(0, 8)})`;
  const where = inWords(network);
  return [
    step(
      'change-bucket',
      `Check that these hostnames have not changed meanwhile, then change them on ${where}`,
      `PATCH ${urlOf(asset, 'hostnames')}`,
      { op: 'change-bucket', ...target, note, contacts: contactsOf(read) },
    ),
    step(
      'await-bucket',
      `Wait until ${where} serves them`,
      `GET ${urlOf(asset, 'hostname-activations/{new}')}`,
      { op: 'await-bucket', ...target, activation: { step: 'change-bucket', output: 'activation' } },
      { wait: UNTIL_ACTIVE },
    ),
  ];
}

export function bucketEffect(network: Network): string {
  return `A bucket has no versions, so this goes straight to ${inWords(network)}, within minutes. Other hostnames and the rules stay as they are.`;
}

function located({ id, contractId, groupId }: Asset): Required<AssetRef> {
  return { id, contractId, groupId };
}

function urlOf({ id }: AssetRef, rest: string): string {
  return `/papi/v1/${kindOf(id)}/${id}/${rest}`;
}

/** Whom state's activation notifies, or else the latest one did. */
function contactsOf({ service, live, roles }: ReadAsset): string[] {
  const inState = keysAt(activationFor(roles.network, service)?.fields, 'contact');
  if (inState.length > 0) return inState;
  return live.activations.find(({ notifyEmails }) => notifyEmails?.length)?.notifyEmails ?? [];
}
