// The ops that put a version into service.

import { z } from 'zod';
import { fallBackOn } from '../../../core/failure.ts';
import { type Probe, StepRefused } from '../../../core/repair/step.ts';
import { NOT_SENT } from '../../kit/write/journal.ts';
import { doneIf, type Op, op, type WriteContext } from '../../kit/write/ops.ts';
import { type FastlyClient, versionPath } from '../api/client.ts';
import { bodyOf } from '../api/errors.ts';
import type { Service } from '../api/schemas.ts';
import { activeVersion, isServing, isStaged, label, lockedVersions } from '../read/versions.ts';
import { INTENTS, type IntentOf } from './intents.ts';

type Activation = IntentOf<'activate'>;

export function activationOps(
  client: FastlyClient,
  { writer }: WriteContext,
): Record<'activate' | 'await-serving', Op> {
  /** An earlier try may have arrived, be it from before a restart. */
  let isInDoubt = false;

  /** It throws if someone else got there first. */
  async function probeSent(intent: Activation): Promise<Probe> {
    const { probe, byOthers } = outcomeIn(await serviceOf(client, intent), intent);
    if (byOthers && probe.result !== 'done')
      throw new StepRefused(`Someone activated or locked ${byOthers} meanwhile.`);
    return probe;
  }

  return {
    activate: op(INTENTS.activate, {
      async send(intent) {
        if ((await probeSent(intent)).result === 'done') {
          // A version that the repair made is its own change, whoever activates it.
          const isOthers = !isInDoubt && intent.version <= intent.highestLocked;
          return { note: `v${intent.version} was active already.`, outputs: isOthers ? NOT_SENT : undefined };
        }
        bodyOf(await writer.write('PUT', versionPath(intent, 'activate')), z.unknown(), `activate v${intent.version}`);
        return {};
      },
      probe(intent) {
        isInDoubt = true;
        return probeSent(intent);
      },
    }),
    'await-serving': op(INTENTS['await-serving'], {
      async probe(intent) {
        const { probe, byOthers } = outcomeIn(await serviceOf(client, intent), intent);
        if (probe.result !== 'done') return probe;
        const note = byOthers
          ? `Someone activated or locked ${byOthers} at the same moment. v${intent.version} is active now and does not have those changes.`
          : await undoneDeactivation(client, intent);
        return note ? { ...probe, note, isWarning: true } : probe;
      },
    }),
  };
}

export async function serviceOf(client: FastlyClient, { service }: { service: string }): Promise<Service> {
  const found = await client.service(service);
  if (!found || found.deleted_at) throw new StepRefused('The service was deleted meanwhile.');
  return found;
}

/** `byOthers` names the versions that someone else has activated or locked since this was planned. */
function outcomeIn(service: Service, intent: Activation): { probe: Probe; byOthers: string } {
  const { version, replaces, asOf, highestLocked } = intent;
  const active = activeVersion(service) ?? null;
  if (active !== replaces && active !== version) {
    throw new StepRefused(
      active === null ? 'Someone deactivated the service meanwhile.' : `Someone activated v${active} meanwhile.`,
    );
  }
  const byOthers = lockedVersions(service)
    .filter((other) => other.number !== version && other.number !== replaces && !isStaged(other))
    .filter(({ number, updated_at }) => updated_at > asOf || number > highestLocked)
    .map(({ number }) => label(number))
    .join(', ');
  const probe = doneIf(active === version && isServing(service), `Fastly does not show v${version} as serving.`);
  return { probe, byOthers };
}

/** A deactivation just ahead of the activation leaves no trace but its event. */
async function undoneDeactivation(client: FastlyClient, intent: Activation): Promise<string | undefined> {
  const { service, version, replaces, asOf } = intent;
  const events = replaces === null ? [] : await client.events(service, 'version.deactivate').catch(fallBackOn([]));
  return events.some(({ created_at }) => created_at > asOf)
    ? `Someone deactivated the service at the same moment, and activating v${version} switched it on again.`
    : undefined;
}
