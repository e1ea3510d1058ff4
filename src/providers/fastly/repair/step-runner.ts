import { z } from 'zod';
import type { Done, Probe } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import { NoAnswer } from '../../../http/exchange.ts';
import type { Writer } from '../../../http/gateway.ts';
import type { StepRunner } from '../../provider.ts';
import { bodyOf } from '../api/answers.ts';
import { FastlyClient, versionPath } from '../api/client.ts';
import { NewVersion } from '../api/schemas.ts';
import { FastlyIntent } from './intents.ts';
import { doneIf, probe } from './probes.ts';
import { writeComment } from './version-comment.ts';
import { PartEditor } from './versioned/editor.ts';
import { isVersionlessIntent, versionlessRunner } from './versionless/index.ts';

export function fastlyStepRunner(writer: Writer, unmask: Unmask, mask: Mask): StepRunner {
  const client = new FastlyClient(writer);
  const look = async (intent: FastlyIntent): Promise<Probe> =>
    intent.op === 'edit'
      ? doneIf(await new PartEditor(intent, writer, unmask, mask).isDone(), 'The draft does not show the change.')
      : probe(client, intent, mask);
  const sent = new Set<FastlyIntent['op']>();
  const act = async (intent: FastlyIntent): Promise<Done> => {
    if (intent.op === 'comment') return writeComment(writer, intent, unmask);
    if (intent.op !== 'edit') return send(writer, intent, sent, async () => (await look(intent)).result === 'done');
    await new PartEditor(intent, writer, unmask, mask).send();
    return {};
  };
  const versionless = versionlessRunner(writer, unmask, mask);
  return {
    send: (intent, answers) =>
      isVersionlessIntent(intent) ? versionless.send(intent, answers) : act(FastlyIntent.parse(intent)),
    probe: (intent) => (isVersionlessIntent(intent) ? versionless.probe(intent) : look(FastlyIntent.parse(intent))),
  };
}

/** `isAlreadyDone` is the last look before a write that is noticed. It throws if someone else got there first. */
async function send(
  writer: Writer,
  intent: FastlyIntent,
  sent: Set<FastlyIntent['op']>,
  isAlreadyDone: () => Promise<boolean>,
): Promise<Done> {
  switch (intent.op) {
    case 'clone': {
      const answer = await writer.write('PUT', versionPath(intent, 'clone'));
      const version = NewVersion.safeParse(bodyOf(answer, z.unknown(), `clone v${intent.version}`)).data?.number;
      if (version === undefined) throw new NoAnswer("Fastly's answer did not name the new draft.");
      return { outputs: { version }, note: `The draft is v${version}.` };
    }
    case 'add-member':
    case 'remove-member': {
      const path = versionPath(intent, 'director', intent.director, 'backend', intent.backend);
      const answer = await writer.write(intent.op === 'add-member' ? 'POST' : 'DELETE', path);
      // A new draft may not be writable at once, and a duplicate means that it is done. The probe tells which.
      if (answer.status === 404 || answer.status === 409)
        throw new NoAnswer(`Fastly answered HTTP ${answer.status} for the draft.`);
      bodyOf(answer, z.unknown(), "change the director's members");
      return {};
    }
    case 'lock':
      bodyOf(await writer.write('PUT', versionPath(intent, 'lock')), z.unknown(), `lock v${intent.version}`);
      return {};
    case 'activate':
      if (await isAlreadyDone()) return { note: `v${intent.version} was active already.` };
      bodyOf(await writer.write('PUT', versionPath(intent, 'activate')), z.unknown(), `activate v${intent.version}`);
      return {};
    case 'rename':
      // Unless an earlier try arrived, someone else renamed it, and that is not this repair's to take back.
      if (await isAlreadyDone()) return { note: 'It had that name already.', outputs: { wasSent: sent.has('rename') } };
      sent.add('rename');
      bodyOf(
        await writer.write('PUT', ['service', intent.service], { form: { name: intent.to } }),
        z.unknown(),
        'rename the service',
      );
      return {};
    default:
      throw new Error(`${intent.op} waits, and sends nothing`);
  }
}
