// A clone inherits its source's comment. The next plan would show that, and Fastly's history would name the repair
// after the edit that it undid. So a new version gets state's comment.
import { explain, Failure } from '../../../core/failure.ts';
import type { Done, Step } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { type Value, valueAt } from '../../../core/value/value.ts';
import { NoAnswer } from '../../../http/exchange.ts';
import type { Writer } from '../../../http/gateway.ts';
import { bodyOf } from '../api/answers.ts';
import { type FastlyClient, versionPath } from '../api/client.ts';
import { AnyObject, type Service, Version } from '../api/schemas.ts';
import { SERVICE_TABLES } from '../fields/service.ts';
import type { Recorded } from '../read/versions.ts';
import type { IntentOf } from './intents.ts';
import { DRAFT, pathOf, step } from './step.ts';
import { meets } from './versioned/values.ts';

export function commentSteps(live: Service, { comment }: Recorded, base: number): Step[] {
  const inherited = live.versions.find(({ number }) => number === base)?.comment;
  if (comment === undefined || comment === inherited) return [];
  return [
    step('comment', 'Give the draft the version comment that state has', `PUT ${pathOf(live.id, DRAFT)}`, {
      op: 'comment',
      service: live.id,
      version: DRAFT,
      values: { changes: [{ path: ['version_comment'], to: comment }] },
    }),
  ];
}

export async function writeComment(writer: Writer, intent: IntentOf<'comment'>, unmask: Unmask): Promise<Done> {
  let comment: Value;
  try {
    comment = await unmask(wantedBy(intent));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // Traffic does not notice a comment, so it must not hold a repair up.
    return {
      note: `The draft keeps its inherited comment, which the next plan shows. ${explain(error)}`,
      isWarning: true,
    };
  }
  const answer = await writer.write('PUT', versionPath(intent), { form: { comment: String(comment) } });
  if (answer.status === 404) throw new NoAnswer('Fastly answered HTTP 404 for the draft.');
  bodyOf(answer, AnyObject.catch({}), `set the comment of v${intent.version}`);
  return {};
}

export async function hasComment(client: FastlyClient, intent: IntentOf<'comment'>, mask: Mask): Promise<boolean> {
  const draft = await client.optionalPart(intent, [], Version);
  const found = normalise(SERVICE_TABLES.vcl, { version_comment: draft?.comment }, { side: 'live', mask });
  return draft !== undefined && meets(wantedBy(intent), valueAt(found, 'version_comment'), mask);
}

function wantedBy({ values }: IntentOf<'comment'>): Value {
  return values.changes[0]?.to ?? '';
}
