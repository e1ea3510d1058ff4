import { z } from 'zod';
import type { Done } from '../../../core/step.ts';
import { NoAnswer } from '../../../gateway/exchange.ts';
import type { Writer } from '../../../gateway/gateway.ts';
import type { StepRunner } from '../../provider.ts';
import { bodyOf } from '../rest/answers.ts';
import { FastlyClient, versionPath } from '../rest/client.ts';
import { NewVersion } from '../rest/schemas.ts';
import { FastlyIntent } from './intents.ts';
import { probe } from './probes.ts';

export function fastlyStepRunner(writer: Writer): StepRunner {
  const client = new FastlyClient(writer);
  return {
    send: (intent) => send(writer, client, FastlyIntent.parse(intent)),
    probe: (intent) => probe(client, FastlyIntent.parse(intent)),
  };
}

async function send(writer: Writer, client: FastlyClient, intent: FastlyIntent): Promise<Done> {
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
      if (await isAlreadyDone(client, intent)) return { note: `v${intent.version} was active already.` };
      bodyOf(await writer.write('PUT', versionPath(intent, 'activate')), z.unknown(), `activate v${intent.version}`);
      return {};
    case 'rename':
      if (await isAlreadyDone(client, intent)) return { note: 'It had that name already.' };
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

/** The last look before a write that traffic or people will notice. It throws if someone else got there first. */
async function isAlreadyDone(client: FastlyClient, intent: FastlyIntent): Promise<boolean> {
  return (await probe(client, intent)).result === 'done';
}
