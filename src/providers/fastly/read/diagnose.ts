import type { Check } from '../../../core/check.ts';
import { Failure, fallBackOn } from '../../../core/failure.ts';
import { count } from '../../../core/text/words.ts';
import { DAY } from '../../../core/time/clock.ts';
import type { ManagedService } from '../../provider.ts';
import type { FastlyClient } from '../api/client.ts';
import { isService } from '../kinds/index.ts';

const EXPIRY_WARNING_MS = 14 * DAY;

export async function diagnose(
  client: FastlyClient,
  managed: readonly ManagedService[],
  now: number,
): Promise<Check[]> {
  const { services, fault } = await client.services();
  if (fault) throw new Failure(fault);
  const listed = new Set(services.map(({ id }) => id));
  const expected = managed.filter(({ id, resources }) => isService(id, resources));
  const unseen = expected.filter(({ id }) => !listed.has(id)).map(({ id }) => id);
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
  if (expiresAt && expiresAt - now < EXPIRY_WARNING_MS)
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
