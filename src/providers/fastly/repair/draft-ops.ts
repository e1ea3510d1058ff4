// The ops that make a new version, and prove it to be as planned.
import { z } from 'zod';
import { explain } from '../../../core/failure.ts';
import type { Done, Probe } from '../../../core/repair/step.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { type Value, valueAt } from '../../../core/value/value.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import { NoAnswer } from '../../../http/exchange.ts';
import { doneIf, type Op, op, unclearVersion, type WriteContext } from '../../kit/write/ops.ts';
import { type FastlyClient, versionPath } from '../api/client.ts';
import { bodyOf } from '../api/errors.ts';
import { AnyObject, NewVersion, Validation, Version } from '../api/schemas.ts';
import { SERVICE_TABLES } from '../fields/service.ts';
import { serviceOf } from './activation-ops.ts';
import { INTENTS, type IntentOf } from './intents.ts';
import { unexpectedChanges } from './read-back.ts';
import { draftAnswer, partEditor } from './versioned/editor.ts';
import { meets } from './versioned/values.ts';

type DraftOp = Exclude<keyof typeof INTENTS, 'activate' | 'await-serving' | 'rename' | 'await-name'>;

export function draftOps(client: FastlyClient, context: WriteContext): Record<DraftOp, Op> {
  const { writer, mask } = context;
  const draftOf = (intent: IntentOf<'lock'>): Promise<Version | undefined> => client.optionalPart(intent, [], Version);

  const membership = (method: 'POST' | 'DELETE'): Op<IntentOf<'add-member'>> => ({
    async send({ director, backend, ...draft }): Promise<Done> {
      const answer = await writer.write(method, versionPath(draft, 'director', director, 'backend', backend));
      // A duplicate means that it is done, as the probe will show.
      if (answer.status === 409) throw new NoAnswer('Fastly answered HTTP 409 for the draft.');
      draftAnswer(answer, "change the director's members");
      return {};
    },
    async probe({ director, backend, ...draft }): Promise<Probe> {
      const member = await client.optionalPart(draft, ['director', director, 'backend', backend], AnyObject);
      return doneIf((member !== undefined) === (method === 'POST'), "The director's members are unchanged.");
    },
  });

  return {
    clone: op(INTENTS.clone, {
      async send(intent) {
        const answer = await writer.write('PUT', versionPath(intent, 'clone'));
        const version = NewVersion.safeParse(bodyOf(answer, z.unknown(), `clone v${intent.version}`)).data?.number;
        if (version === undefined) throw new NoAnswer("Fastly's answer did not name the new draft.");
        return { outputs: { version }, note: `The draft is v${version}.` };
      },
      async probe(intent) {
        const drafts = (await serviceOf(client, intent)).versions.filter(({ locked }) => !locked);
        return unclearVersion(drafts.map(({ number }) => number).filter((number) => number > intent.version));
      },
    }),
    'await-draft': op(INTENTS['await-draft'], {
      probe: async (intent) =>
        doneIf((await draftOf(intent)) !== undefined, `Fastly does not show the draft v${intent.version}.`),
    }),
    comment: op(INTENTS.comment, {
      send: (intent) => writeComment(intent, context),
      async probe(intent) {
        const draft = await draftOf(intent);
        const found = normalise(SERVICE_TABLES.vcl, { version_comment: draft?.comment }, { side: 'live', mask });
        const isSet = draft !== undefined && meets(commentIn(intent), valueAt(found, 'version_comment'), mask);
        return doneIf(isSet, 'The draft does not show the comment.');
      },
    }),
    'add-member': op(INTENTS['add-member'], membership('POST')),
    'remove-member': op(INTENTS['remove-member'], membership('DELETE')),
    edit: op(INTENTS.edit, {
      send: (intent) =>
        partEditor(intent, client, context)
          .send()
          .then(() => ({})),
      probe: async (intent) =>
        doneIf(await partEditor(intent, client, context).isDone(), 'The draft does not show the change.'),
    }),
    validate: op(INTENTS.validate, {
      async probe(intent) {
        const { status, msg } = await client.part(intent, 'validate', Validation);
        // The answer may be about the draft as it was a few edits ago, so it is asked for again.
        return doneIf(status === 'ok', `Fastly finds v${intent.version} invalid: ${maskErrorText(msg)}`);
      },
    }),
    lock: op(INTENTS.lock, {
      async send(intent) {
        bodyOf(await writer.write('PUT', versionPath(intent, 'lock')), z.unknown(), `lock v${intent.version}`);
        return {};
      },
      probe: async (intent) => doneIf((await draftOf(intent))?.locked === true, `v${intent.version} is not locked.`),
    }),
    'read-back': op(INTENTS['read-back'], {
      async probe(intent) {
        const { version, isDraft } = intent;
        // A stale read from before the lock could hide an edit that was made just ahead of it.
        if (!isDraft && !(await client.details(intent)).locked)
          return doneIf(false, `Fastly does not show v${version} as locked.`);
        const changed = await unexpectedChanges(client, intent, mask);
        return doneIf(
          changed.length === 0,
          `v${version} is not as planned${isDraft ? '' : ', so it was not activated'}. These differ: ${changed.slice(0, 5).join(', ')}.`,
        );
      },
    }),
  };
}

async function writeComment(intent: IntentOf<'comment'>, { writer, unmask }: WriteContext): Promise<Done> {
  let comment: Value;
  try {
    comment = await unmask(commentIn(intent));
  } catch (error) {
    // Traffic does not notice a comment, so it must not hold a repair up.
    const note = `The draft keeps its inherited comment, which the next plan shows. ${explain(error)}`;
    return { note, isWarning: true };
  }
  const answer = await writer.write('PUT', versionPath(intent), { form: { comment: String(comment) } });
  draftAnswer(answer, `set the comment of v${intent.version}`);
  return {};
}

function commentIn({ values }: IntentOf<'comment'>): Value {
  return values.changes[0]?.to ?? '';
}
