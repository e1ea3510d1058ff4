// The steps that Akamai's repairs are made of.
import { HOUR, SECOND } from '../../../core/clock.ts';
import { contentHash } from '../../../core/json.ts';
import type { OutputRef, Step } from '../../../core/step.ts';
import type { Path } from '../../../core/value.ts';
import { activeVersion, on } from '../activations.ts';
import { hasVersionedHostnames, type LiveAsset } from '../asset-reader.ts';
import type { GoodVersion } from '../compare-asset.ts';
import { inWords, type Network } from '../ids.ts';
import type { PlannedIntent } from './intents.ts';
import { activationStepId } from './landings.ts';

const NEW_VERSION: OutputRef = { step: 'create', output: 'version' };
const UNTIL_ACTIVE = { everyMs: 5 * SECOND, forMs: 3 * HOUR };
const A_FEW_READS = { everyMs: 3 * SECOND, forMs: 6 * SECOND };

interface Activating {
  live: LiveAsset;
  contacts: string[];
  network: Network;
  version: number | OutputRef;
  isFastFallback?: boolean;
  confirmation?: string;
}

function step(id: string, summary: string, call: string, intent: PlannedIntent, more?: Partial<Step>): Step {
  return { id, summary, call, intent, ...more };
}

export function activationSteps({
  live: { asset, activations },
  contacts,
  network,
  version,
  isFastFallback = false,
  confirmation,
}: Activating): Step[] {
  const { id, contractId, groupId } = asset;
  const target = { id, contractId, groupId, network, version };
  const where = inWords(network);
  const it = typeof version === 'number' ? `v${version}` : 'the new version';
  const seen = on(network, activations)
    .filter((activation) => activation.version === version)
    .map(({ activationId }) => activationId);
  const replaces = activeVersion(asset, network, activations) ?? null;
  const path = `/papi/v1/properties/${id}/activations`;
  return [
    step(
      activationStepId(network),
      `Check that ${where} has not changed meanwhile, then ${isFastFallback ? `fall back to ${it}` : `activate ${it} there`}`,
      `POST ${path}`,
      { op: 'activate', ...target, replaces, seen, contacts, isFastFallback },
      { confirmation, confirmLabel: confirmation && `Activate on ${where}`, takesEffect: replaces !== null },
    ),
    step(
      `await-${where}`,
      `Wait until ${it} is active on ${where}`,
      `GET ${path}/{new}`,
      { op: 'await-activation', ...target, activation: { step: activationStepId(network), output: 'activation' } },
      { wait: UNTIL_ACTIVE, isCancellable: !isFastFallback },
    ),
  ];
}

interface Restoring extends Pick<Activating, 'live' | 'contacts' | 'network'> {
  base: number;
  good: GoodVersion;
  paths: Path[];
}

/** A new version from the served one, with the chosen differences undone, through staging to `network`. */
export function restoreSteps({ live, contacts, network, base, good, paths }: Restoring): Step[] {
  const { id, contractId, groupId, latestVersion } = live.asset;
  const property = { id, contractId, groupId };
  const draft = {
    ...property,
    version: NEW_VERSION,
    base,
    source: good.version,
    sourceHash: contentHash(good.content),
    secretPaths: live.secretPaths.map((path) => JSON.stringify(path)),
    paths: paths.map((path) => JSON.stringify(path)),
    hasHostnames: hasVersionedHostnames(live.asset),
  };
  const versions = `/papi/v1/properties/${id}/versions`;
  const readBack = (stepId: string, summary: string): Step =>
    step(
      stepId,
      summary,
      `GET ${versions}/{new}/rules and /hostnames`,
      { op: 'read-back', ...draft },
      { wait: A_FEW_READS },
    );
  const touches = (field: string): boolean => paths.some(([first]) => first === field);
  const toNetwork = (next: Network, confirmation?: string): Step[] =>
    activationSteps({ live, contacts, network: next, version: NEW_VERSION, confirmation });

  const rules = [
    step(
      'try-rules',
      'Have Akamai validate the restored rules, without saving them',
      `PUT ${versions}/{new}/rules?dryRun=true`,
      { op: 'try-rules', ...draft },
    ),
    step(
      'write-rules',
      `Save the rules, with the chosen ones taken from v${good.version}`,
      `PUT ${versions}/{new}/rules`,
      { op: 'write-rules', ...draft },
    ),
  ];
  const hostnames = step(
    'write-hostnames',
    `Save the hostnames, with the chosen ones taken from v${good.version}`,
    `PUT ${versions}/{new}/hostnames`,
    { op: 'write-hostnames', ...draft },
  );
  // A draft can be edited until its first activation freezes it, so it is read back once more after that.
  const production = [
    readBack('read-frozen', 'Read it back again, now that it can no longer change'),
    ...toNetwork(
      'PRODUCTION',
      'The new version is active on staging, and production is unchanged. Test it there, then confirm to activate it on production.',
    ),
  ];
  return [
    step('create', `Create a new version from v${base}`, `POST ${versions}`, {
      op: 'create-version',
      ...property,
      version: base,
      latest: latestVersion,
    }),
    ...(touches('rules') ? rules : []),
    ...(touches('hostnames') ? [hostnames] : []),
    readBack('read-back', `Read it back, and require v${base} plus these changes and nothing else`),
    ...toNetwork('STAGING'),
    ...(network === 'PRODUCTION' ? production : []),
  ];
}
