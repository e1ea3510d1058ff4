// What production has served, as events. Akamai does not say who activated a version, so none of them has a `by`.

import type { ServiceEvent } from '../../../core/episode/event.ts';
import { Failure } from '../../../core/failure.ts';
import { contentHash } from '../../../core/value/json.ts';
import { withNotes } from '../../kit/read/authors-notes.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService, Records } from '../../provider.ts';
import { AkamaiClient } from '../api/client.ts';
import type { Activation, Asset } from '../api/schemas.ts';
import { refTo } from '../kinds/index.ts';
import { on, tookEffect } from '../read/activations.ts';
import { type LiveAsset, lastFound, readAsset } from '../read/asset-reader.ts';
import { notesOf } from './notes.ts';

/** `known` spares the call that finds it. */
export async function readLive(context: ReadContext, service: ManagedService, known?: Asset): Promise<LiveAsset> {
  const asset = known ?? (await new AkamaiClient(context.http).asset(refTo(service)));
  lastFound(context.cache, service.id).set(asset);
  if (!asset) throw new Failure('Akamai no longer has it, and its versions went with it.');
  return readAsset(asset, service, context);
}

export async function records(context: ReadContext, service: ManagedService, since: number): Promise<Records> {
  const live = await readLive(context, service);
  const { versions, activations, historyFault } = live;
  const events = withNotes(eventsIn(activations), notesOf(service, live, context.mask));
  const lastBefore = events.findLastIndex(({ at }) => at < since);
  const editors = new Map<string | undefined, string | undefined>(
    versions.map(({ version, updatedByUser }) => [`v${version}`, updatedByUser || undefined]),
  );
  return {
    events: events
      .slice(Math.max(lastBefore, 0))
      .map((event) => (event.kind === 'activation' ? { ...event, writtenBy: editors.get(event.version) } : event)),
    versions: versions.toSorted((a, b) => b.version - a.version).map(({ version }) => `v${version}`),
    notes: historyFault ? [`Some earlier activations are left out. ${historyFault}`] : [],
  };
}

export function historyStampOf({ asset, activations }: LiveAsset): string {
  return contentHash([asset.latestVersion, eventsIn(activations).map(({ id }) => id)]);
}

function eventsIn(activations: readonly Activation[]): ServiceEvent[] {
  const served = on('PRODUCTION', activations).filter(tookEffect).reverse();
  return served.map((activation, index) => ({
    id: `atv_${activation.activationId}`,
    at: effectiveAt(activation, served[index + 1]),
    version: `v${activation.version}`,
    ...describe(activation, served[index - 1]),
  }));
}

/** A record may be updated again when it is superseded. Its submission is then the nearest instant that is known. */
function effectiveAt({ submitDate, updateDate }: Activation, next: Activation | undefined): number {
  return updateDate && (!next || updateDate <= next.submitDate) ? updateDate : submitDate;
}

function describe(
  { version, activationType, useFastFallback }: Activation,
  previous: Activation | undefined,
): Pick<ServiceEvent, 'kind' | 'summary'> {
  if (activationType === 'DEACTIVATE') return { kind: 'deactivation', summary: `Deactivated v${version}` };
  if (useFastFallback) return { kind: 'rollback', summary: `Fell back to v${version}` };
  return previous && version < previous.version
    ? { kind: 'rollback', summary: `Rolled back to v${version}` }
    : { kind: 'activation', summary: `Activated v${version}` };
}
