import type { Check } from '../../../core/check.ts';
import { fallBackOn } from '../../../core/failure.ts';
import { count } from '../../../core/text/words.ts';
import type { Writer } from '../../../http/gateway.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { AkamaiClient } from '../api/client.ts';
import { refTo } from '../kinds/index.ts';

export async function diagnose({ http, fleet }: ReadContext): Promise<Check[]> {
  const places = await new AkamaiClient(http).places();
  const groups = new Set(places.map(({ groupId }) => groupId));
  const unseen = new Set(
    fleet.flatMap((service) => refTo(service).groupId ?? []).filter((groupId) => groupId && !groups.has(groupId)),
  );
  const checks: Check[] = [
    { status: 'ok', message: `The credentials work, and reach ${count(groups.size, 'group')}.` },
  ];
  const message = `They do not reach group ${[...unseen].join(', ')}, which a state uses. Check the API client's groups and the account switch key.`;
  return unseen.size === 0 ? checks : [...checks, { status: 'failed', message }];
}

/** The API does not say what a client may write, so this only shows that the repairs' credentials are accepted. */
export async function writeBlocker(writer: Writer): Promise<string | undefined> {
  const answer = await writer.get(['groups']).catch(fallBackOn(undefined));
  return answer?.status === 401
    ? "Akamai refuses the repairs' credentials (HTTP 401). Check the section that `repair_section` names."
    : undefined;
}
