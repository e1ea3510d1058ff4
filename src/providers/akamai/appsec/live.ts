// Reads one configuration, and as little of it again as it can.

import { z } from 'zod';
import { oncePer } from '../../../core/collections.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { numberAt } from '../../../core/value/value.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { basisOf, type TurnRules } from '../../kit/read/turns.ts';
import type { ManagedService } from '../../provider.ts';
import { NETWORKS, type Network } from '../ids.ts';
import { networkOf } from '../kinds/index.ts';
import { isFrozen, on, servedVersions, underWayOn } from './activations.ts';
import { AppsecClient } from './client.ts';
import { type Content, keyOf, READ_APART, readContent } from './content.ts';
import { isKind } from './kinds.ts';
import type { Activation, Config } from './schemas.ts';

/** Edits to a draft or a custom rule, and failed activations, do not show in the list. A scan reads a few that are due. */
export const TURNS: TurnRules = { budget: () => 10, minAgeMs: 10 * MINUTE };

/** A version also holds what no state manages, where no configured path would find a secret. So none is stored. */
const IN_MEMORY = { schema: z.never(), tables: {}, secretPaths: [], isStored: false };

export interface LiveConfig {
  config: Config;
  activations: Activation[];
  /** The versions that production has had, the latest first. */
  served: number[];
  /** The version that state's activation names for production, if it has ever been there. */
  named?: number;
  /** Moves whenever a network or the latest version does. */
  stamp: string;
  content(version: number): Promise<Content>;
}

/** What findings and repairs work from. */
export interface ReadConfig {
  service: ManagedService;
  live: LiveConfig;
  mask: Mask;
  /** The version on production, or else the one that was there last, or else the latest. */
  compared: Content;
  /** Absent when it could not be read. */
  latest?: Content;
  /** The subjects of what state has, and only the latest version has yet. */
  notActivated: ReadonlySet<string>;
  /** Versions that production has had, the one that state names first. */
  earlier: Content[];
}

export function listConfigs({ once, http }: ReadContext): Promise<Config[]> {
  return once('configs', () => new AppsecClient(http).configs());
}

export function activationFor(network: Network, resources: readonly Resource[]): Resource | undefined {
  return resources.filter(isKind('appsec-activation')).find((resource) => networkOf(resource) === network);
}

export async function readLive(config: Config, service: ManagedService, context: ReadContext): Promise<LiveConfig> {
  const { id, resources } = service;
  const stamp = [config.productionVersion, config.stagingVersion, config.latestVersion].join();
  const basis = contentHash([stamp, resources.map((resource) => basisOf(resource))]);

  const activations = await context.inTurn(`activations of ${id}`, basis, (http) =>
    new AppsecClient(http).activations(config.id),
  );
  // The list may be ahead of the records, and what is under way ends without a sign if it fails.
  const isRecorded =
    !config.productionVersion ||
    on('PRODUCTION', activations).some(({ version }) => version === config.productionVersion);
  if (!isRecorded || NETWORKS.some((network) => underWayOn(network, activations)))
    context.forget(`activations of ${id}`);

  const apart = resources.filter(({ kind }) => Object.hasOwn(READ_APART, kind));
  const kept = context.cache.versions<Content>(id, IN_MEMORY);
  const content = oncePer(String, async (version: number): Promise<Content> => {
    const read = (http: ReadContext['http']): Promise<Content> =>
      readContent(new AppsecClient(http), { config: config.id, version, apart }, context.mask);
    if (!isFrozen(version, config, activations)) return context.inTurn(`v${version} of ${id}`, basis, read);
    context.forget(`v${version} of ${id}`);
    const slot = kept(contentHash([version, apart.map(keyOf).sort()]));
    const isDoubted = context.isAfresh && version === config.productionVersion;
    const found = (isDoubted ? undefined : await slot.get()) ?? (await read(context.http));
    await slot.set(found);
    return found;
  });

  const served = servedVersions(config, activations);
  const inState = numberAt(activationFor('PRODUCTION', resources)?.fields, 'version');
  return { config, activations, served, named: served.find((version) => version === inState), stamp, content };
}
