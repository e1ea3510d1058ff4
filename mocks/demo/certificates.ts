import type { Clock } from '../clock.ts';
import { tlsResource } from '../fastly/tls/terraform.ts';
import { about, at, DAY, days, SCRIPT_MINUTES, type ScriptEntry } from './script.ts';
import type { Team } from './team.ts';

const CHECKOUT = 'checkout.example.com';
const DAYS_LEFT = 12;

/**
 * Fastly renews the wildcard by itself. The checkout has a certificate that was bought a year ago, which nobody has
 * thought of since: state and Fastly agree on it, so no plan says a word. Call it at the script's start.
 */
export function certificates({ pipeline: { tls }, states }: Team, clock: Clock): ScriptEntry[] {
  const wildcard = tls.subscribe(['example.com', '*.example.com', '*.shop.example.com', '*.staging.example.com']);
  tls.issue(wildcard);
  const bought = tls.upload([CHECKOUT], { expiresAt: clock.now() + (SCRIPT_MINUTES + DAYS_LEFT * DAY) * 60_000 });
  tls.update(bought, { name: 'checkout (extended validation)' });
  states.prod.record('certificates', [
    tlsResource(tls, wildcard, { name: 'sites' }),
    ...[bought, tls.activate(bought, CHECKOUT)].map((id) => tlsResource(tls, id, { name: 'checkout' })),
  ]);
  // Nobody does anything. Time passes, and a scan finds that 21 days are left.
  return about('fastly', bought, [at(days(21 - DAYS_LEFT), -1, () => {})]);
}
