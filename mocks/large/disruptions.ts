// What goes wrong between Driftline and the CDNs, in spells that begin at random.
import type { Clock } from '../clock.ts';
import type { Cdn } from './cdns.ts';
import { failureAtRandom, pick } from './flakiness.ts';

const FAILING_SHARE = 0.3;
const EMPTIED_SHARE = 0.3;
const LONGEST_SPELL_MS = 180_000;

const KINDS = ['deep-hangs', 'all-hangs', 'emptied', 'failing'] as const;

/** The calls without which nobody can tell whether a service is serving. */
const SERVING_CALLS: Record<Cdn, RegExp> = {
  fastly: /^\/service$/,
  akamai: /\/properties$/,
  azure: /\/(profiles|customDomains|afdEndpoints|routes|originGroups|origins)$/i,
};

interface Spell {
  kind: (typeof KINDS)[number];
  endsAt: number;
}

export class Disruptions {
  readonly counts = { calls: 0, failed: 0, hung: 0, emptied: 0 };
  readonly #clock: Clock;
  readonly #random: () => number;
  readonly #spells = new Map<Cdn, Spell>();
  /** An answer that is empty twice in a row cannot be told from a true one, so the next for each of these is whole. */
  readonly #justEmptied = new Set<string>();
  readonly #hanging = new Map<Request, Cdn>();

  constructor(clock: Clock, random: () => number) {
    this.#clock = clock;
    this.#random = random;
  }

  /** Unless that CDN is in a spell already. */
  begin(cdn: Cdn): void {
    const [kind, endsAt] = [pick(KINDS, this.#random), this.#clock.now() + this.#random() * LONGEST_SPELL_MS];
    if (kind && !this.#kindAt(cdn)) this.#spells.set(cdn, { kind, endsAt });
  }

  /** Whether a call that tells what is serving hangs just now. */
  isBlind(cdn: Cdn): boolean {
    return [...this.#hanging].some(([request, at]) => at === cdn && isServingCall(cdn, request));
  }

  async apply(cdn: Cdn, request: Request, proceed: () => Promise<Response>): Promise<Response> {
    const kind = this.#kindAt(cdn);
    this.counts.calls++;
    if (kind === 'all-hangs' || (kind === 'deep-hangs' && !isServingCall(cdn, request)))
      return this.#hang(cdn, request);
    if (kind === 'failing' && this.#random() < FAILING_SHARE) {
      this.counts.failed++;
      return failureAtRandom(1, this.#random) ?? proceed();
    }
    const response = await proceed();
    if (this.#justEmptied.delete(request.url) || kind !== 'emptied' || !response.ok) return response;
    if (this.#random() >= EMPTIED_SHARE) return response;
    this.counts.emptied++;
    this.#justEmptied.add(request.url);
    return Response.json(emptied(await response.json()), { headers: response.headers });
  }

  #kindAt(cdn: Cdn): Spell['kind'] | undefined {
    const spell = this.#spells.get(cdn);
    return spell && spell.endsAt > this.#clock.now() ? spell.kind : undefined;
  }

  #hang(cdn: Cdn, request: Request): Promise<never> {
    this.counts.hung++;
    this.#hanging.set(request, cdn);
    return new Promise((_, reject) =>
      request.signal.addEventListener('abort', () => {
        this.#hanging.delete(request);
        reject(request.signal.reason);
      }),
    );
  }
}

function isServingCall(cdn: Cdn, { url }: Request): boolean {
  return SERVING_CALLS[cdn].test(new URL(url).pathname);
}

/** The same shape, with nothing in any list. */
function emptied(body: unknown): unknown {
  if (Array.isArray(body)) return [];
  if (typeof body !== 'object' || body === null) return body;
  return Object.fromEntries(Object.entries(body).map(([key, value]) => [key, emptied(value)]));
}
