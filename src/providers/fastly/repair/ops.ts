import { z } from 'zod';
import { type Done, StepRefused } from '../../../core/repair/step.ts';
import { quoted } from '../../../core/text/words.ts';
import { type Guard, guardedWrite, type Look } from '../../kit/write/guarded-write.ts';
import { type Op, op, type WriteContext } from '../../kit/write/ops.ts';
import { FastlyClient } from '../api/client.ts';
import { bodyOf } from '../api/errors.ts';
import { activationOps, serviceOf } from './activation-ops.ts';
import { draftOps } from './draft-ops.ts';
import { INTENTS, type IntentOf } from './intents.ts';

export function opsFor(context: WriteContext): Record<keyof typeof INTENTS, Op> {
  const client = new FastlyClient(context.writer);
  const renaming = renameGuard(client, context);
  return {
    ...draftOps(client, context),
    ...activationOps(client, context),
    rename: op(INTENTS.rename, guardedWrite(renaming)),
    'await-name': op(INTENTS['await-name'], { probe: guardedWrite(renaming).probe }),
  };
}

function renameGuard(client: FastlyClient, { writer, unmask }: WriteContext): Guard<IntentOf<'rename'>> {
  return {
    cdn: 'Fastly',
    unmask,
    wanted: ({ from, to }) => ({ subject: "the service's name", changes: [{ path: ['name'], from, to }] }),
    async look({ service, from, to }): Promise<Look> {
      const { name } = await serviceOf(client, { service });
      if (name !== to && name !== from)
        throw new StepRefused(`Someone renamed the service to ${quoted(name)} meanwhile.`);
      return {
        statusOf: () => (name === to ? 'done' : 'pending'),
        async write(): Promise<Done> {
          const answer = await writer.write('PUT', ['service', service], { form: { name: to } });
          bodyOf(answer, z.unknown(), 'rename the service');
          return {};
        },
      };
    },
  };
}
