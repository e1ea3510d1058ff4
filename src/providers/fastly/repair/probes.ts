// Whether each kind of step has taken effect, judged by a fresh read.
import { fallBackOn } from '../../../core/failure.ts';
import { type Probe, StepRefused } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { quoted } from '../../../core/text/words.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import type { FastlyClient } from '../api/client.ts';
import { AnyObject, type Service, Validation, Version } from '../api/schemas.ts';
import { activeVersion, isServing, isStaged, label, lockedVersions } from '../read/versions.ts';
import type { FastlyIntent, IntentOf } from './intents.ts';
import { unexpectedChanges } from './read-back.ts';
import { hasComment } from './version-comment.ts';

const DONE: Probe = { result: 'done' };

export function doneIf(isDone: boolean, otherwise: string): Probe {
  return isDone ? DONE : { result: 'not-done', reason: otherwise };
}

export async function probe(
  client: FastlyClient,
  intent: Exclude<FastlyIntent, { op: 'edit' }>,
  mask: Mask,
): Promise<Probe> {
  switch (intent.op) {
    case 'clone':
      return probeClone(await serviceOf(client, intent), intent);
    case 'await-draft':
      return doneIf(
        (await client.optionalPart(intent, [], Version)) !== undefined,
        `Fastly does not show the draft v${intent.version}.`,
      );
    case 'comment':
      return doneIf(await hasComment(client, intent, mask), 'The draft does not show the comment.');
    case 'add-member':
    case 'remove-member': {
      const member = await client.optionalPart(
        intent,
        ['director', intent.director, 'backend', intent.backend],
        AnyObject,
      );
      return doneIf((member !== undefined) === (intent.op === 'add-member'), "The director's members are unchanged.");
    }
    case 'validate': {
      const { status, msg } = await client.part(intent, 'validate', Validation);
      // The answer may be about the draft as it was a few edits ago, so it is asked for again.
      return doneIf(status === 'ok', `Fastly finds v${intent.version} invalid: ${maskErrorText(msg)}`);
    }
    case 'lock':
      return doneIf(
        (await client.optionalPart(intent, [], Version))?.locked === true,
        `v${intent.version} is not locked.`,
      );
    case 'read-back':
      return probeReadBack(client, intent, mask);
    case 'activate':
      return probeActivation(await serviceOf(client, intent), intent);
    case 'await-serving': {
      const activation = probeActivation(await serviceOf(client, intent), intent);
      return activation === DONE ? probeUndoneDeactivation(client, intent) : activation;
    }
    case 'rename':
    case 'await-name': {
      const { name } = await serviceOf(client, intent);
      if (name !== intent.to && name !== intent.from)
        throw new StepRefused(`Someone renamed the service to ${quoted(name)} meanwhile.`);
      return doneIf(name === intent.to, `Fastly still shows the name ${quoted(name)}.`);
    }
  }
}

async function serviceOf(client: FastlyClient, { service }: { service: string }): Promise<Service> {
  const found = await client.service(service);
  if (!found || found.deleted_at) throw new StepRefused('The service was deleted meanwhile.');
  return found;
}

/** Nothing marks a draft as ours, and Terraform or a person may have made one too, so none is ever adopted. */
function probeClone({ versions }: Service, { version }: IntentOf<'clone'>): Probe {
  const drafts = versions
    .filter(({ locked, number }) => !locked && number > version)
    .map(({ number }) => label(number));
  const candidates =
    drafts.length > 0
      ? `It may be one of these drafts, and none will be used: ${drafts.join(', ')}.`
      : 'No new draft shows yet.';
  return {
    result: 'cannot-tell',
    reason: `Whether the clone was made is unclear. ${candidates} Abandon this repair and prepare it again.`,
  };
}

async function probeReadBack(client: FastlyClient, intent: IntentOf<'read-back'>, mask: Mask): Promise<Probe> {
  // A stale read from before the lock could hide an edit that was made just ahead of it.
  if (!intent.isDraft && !(await client.details(intent)).locked)
    return doneIf(false, `Fastly does not show v${intent.version} as locked.`);
  const changed = await unexpectedChanges(client, intent, mask);
  return doneIf(
    changed.length === 0,
    `v${intent.version} is not as planned${intent.isDraft ? '' : ', so it was not activated'}. These differ: ${changed.slice(0, 5).join(', ')}.`,
  );
}

function probeActivation(service: Service, intent: IntentOf<'activate' | 'await-serving'>): Probe {
  const { version, replaces, asOf, highestLocked } = intent;
  const active = activeVersion(service) ?? null;
  const rivals = lockedVersions(service)
    .filter((other) => other.number !== version && other.number !== replaces && !isStaged(other))
    .filter(({ number, updated_at }) => updated_at > asOf || number > highestLocked)
    .map(({ number }) => label(number))
    .join(', ');

  if (active === version && isServing(service)) {
    if (!rivals || intent.op === 'activate') return DONE;
    const note = `Someone activated or locked ${rivals} at the same moment. v${version} is active now and does not have those changes.`;
    return { result: 'done', note, isWarning: true };
  }
  if (active !== replaces && active !== version) {
    throw new StepRefused(
      active === null ? 'Someone deactivated the service meanwhile.' : `Someone activated v${active} meanwhile.`,
    );
  }
  if (rivals && intent.op === 'activate') throw new StepRefused(`Someone activated or locked ${rivals} meanwhile.`);
  return doneIf(false, `Fastly does not show v${version} as serving.`);
}

/** A deactivation just ahead of the activation leaves no trace but its event. */
async function probeUndoneDeactivation(
  client: FastlyClient,
  { service, version, replaces, asOf }: IntentOf<'await-serving'>,
): Promise<Probe> {
  const events = replaces === null ? [] : await client.events(service, 'version.deactivate').catch(fallBackOn([]));
  if (!events.some(({ created_at }) => created_at > asOf)) return DONE;
  const note = `Someone deactivated the service at the same moment, and activating v${version} switched it on again.`;
  return { result: 'done', note, isWarning: true };
}
