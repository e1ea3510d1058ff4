import type { Check } from '../../../core/check.ts';
import { Failure, fallBackOn } from '../../../core/failure.ts';
import { count } from '../../../core/text/words.ts';
import { DAY } from '../../../core/time/clock.ts';
import type { Writer } from '../../../http/gateway.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { FastlyClient } from '../api/client.ts';

const EXPIRY_WARNING_MS = 14 * DAY;

export async function diagnose({ http, clock, services: managed }: ReadContext): Promise<Check[]> {
  const client = new FastlyClient(http);
  const { services, fault } = await client.services();
  if (fault) throw new Failure(fault);
  const listed = new Set(services.map(({ id }) => id));
  const unseen = managed()
    .filter(({ id }) => !listed.has(id))
    .map(({ id }) => id);
  const checks: Check[] = [
    { status: 'ok', message: `The token works, and lists ${count(services.length, 'service')}.` },
  ];
  if (unseen.length > 0) {
    const which = `${count(unseen.length, 'service')} in state, such as ${unseen[0]}`;
    checks.push({
      status: 'failed',
      message: `It does not list ${which}. Check the token's account and its list of services.`,
    });
  }

  const expiresAt = (await client.token().catch(fallBackOn(undefined)))?.expires_at;
  if (expiresAt && expiresAt - clock.now() < EXPIRY_WARNING_MS)
    checks.push({ status: 'warning', message: `The token expires at ${new Date(expiresAt).toISOString()}.` });
  const [first] = services;
  if (first && !(await client.events(first.id, 'version.deactivate').catch(fallBackOn(undefined)))) {
    checks.push({
      status: 'warning',
      message:
        'It may not read events, so who deactivated a service is unknown and the version last served is inferred.',
    });
  }
  return checks;
}

export async function writeBlocker(writer: Writer): Promise<string | undefined> {
  const token = await new FastlyClient(writer).token().catch(fallBackOn(undefined));
  if (!token || token.scope.split(' ').includes('global')) return undefined;
  return 'The Fastly token may only read. Set DRIFTLINE_FASTLY_REPAIR_KEY, or the connection’s repair_token, to a token with the scope global, and restart.';
}
