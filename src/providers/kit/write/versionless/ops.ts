import { z } from 'zod';
import { Failure } from '../../../../core/failure.ts';
import type { Change } from '../../../../core/repair/change.ts';
import type { Done } from '../../../../core/repair/step.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import { maskKey } from '../../../../core/secrets/masking-rule.ts';
import { digestOfKey, hasPlaceholder, placeholder } from '../../../../core/secrets/placeholder.ts';
import { digestsIn, withSecrets } from '../../../../core/secrets/secrets.ts';
import { isObject, type JsonObject, own } from '../../../../core/value/json.ts';
import { NoAnswer } from '../../../../http/exchange.ts';
import { type Guard, guardedWrite, type Look } from '../guarded-write.ts';
import { type Op, op, type WriteContext } from '../ops.ts';
import type { Secrets } from '../reveal.ts';
import { type Edit, EditIntent, queryOf, statusIn, type Targets, targetOf } from './target.ts';

export function versionlessOps(targets: Targets, { writer, mask, unmask }: WriteContext): Record<string, Op> {
  async function write(edit: Edit, live: JsonObject): Promise<Done> {
    const { place, changes } = edit;
    const target = targetOf(targets, place);
    const { method, path = target.path(place) } = target.call(edit);
    const answer = await writer.write(method, path, { query: queryOf(place), ...target.payload(changes, live, mask) });
    // The last look was behind: an earlier try or someone else has written since. The probe tells which.
    if (answer.status === 404 || answer.status === 409)
      throw new NoAnswer(`${targets.answers.label} answered HTTP ${answer.status} for ${place.label}.`);
    const refusal = target.whyRefused?.(answer, edit);
    if (refusal) throw new Failure(refusal);
    targets.answers.bodyOf(answer, z.unknown(), `change ${place.label}`);
    return {};
  }

  const guard: Guard<Edit> = {
    cdn: targets.answers.label,
    unmask,
    wanted: ({ place, changes }) => ({
      subject: place.label,
      changes,
      digests: changes.flatMap((change) => digestsIn(change.to).concat(digestOfNewKey(change) ?? [])),
      wouldDuplicate: targetOf(targets, place).wouldDuplicate?.(changes),
    }),
    async look({ place }): Promise<Look | undefined> {
      const target = targetOf(targets, place);
      const live = await target.read(writer, place);
      return (
        live && {
          statusOf: statusIn(target, live, mask),
          write: ({ pending, secrets }) => {
            const plain = pending.map((change) => inClear(change, secrets));
            return write({ place, changes: withLiveKeys(plain, live, mask) }, live);
          },
        }
      );
    },
  };
  return {
    'write-versionless': op(EditIntent, guardedWrite(guard)),
    'await-versionless': op(EditIntent, { probe: guardedWrite(guard).probe }),
  };
}

/** An item's key can be a secret too. That of a new item is read again from state, and any other is found in live. */
function digestOfNewKey({ path, from }: Change): string | undefined {
  return (from === undefined && digestOfKey(path.at(-1) ?? '')) || undefined;
}

/** The gateway sends nothing that holds a placeholder. */
function inClear(change: Change, secrets: Secrets): Change {
  const plain = (digest: string): string => secrets.get(digest) ?? placeholder(digest);
  const [{ path, to }, key] = [change, digestOfNewKey(change)];
  return { ...change, path: key ? path.with(-1, plain(key)) : path, to: to && withSecrets(to, plain) };
}

function withLiveKeys(changes: Change[], live: JsonObject, mask: Mask): Change[] {
  const [field] = changes.find(({ path }) => path.some(hasPlaceholder))?.path ?? [];
  const items = field && own(live, field);
  if (!isObject(items)) return changes;
  const keys = new Map(Object.keys(items).map((key) => [maskKey(key, mask), key]));
  return changes.map((change) => ({
    ...change,
    path: change.path.map((key, index) => (index === 0 ? key : (keys.get(key) ?? key))),
  }));
}
