import type { Check } from '../../../core/check.ts';
import { oncePer, unique } from '../../../core/collections.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { count } from '../../../core/text/words.ts';
import type {
  Absence,
  AccountReader,
  Comparison,
  Listing,
  ReadContext,
  ScanCost,
  ServingReading,
} from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { ArmClient } from '../api/client.ts';
import type { ArmObject } from '../api/schemas.ts';
import { assess } from '../compare/assess.ts';
import { readHostnames } from '../compare/hostnames.ts';
import { dig, isOpen } from '../fields/places.ts';
import { findingsAboutManaged, servingOf } from '../findings/index.ts';
import { isSameText, ROUTING, subscriptionOf, titleOf } from '../ids.ts';
import { declaredIn, rootIn, rootOfService } from '../kinds/declared.ts';
import { isClassic } from '../kinds/index.ts';
import { EditableProfile } from '../profile.ts';
import { callsToRead, gapAmong, type ProfileSource, readLive } from './live.ts';

export function subscriptionIn(service: ManagedService): string | undefined {
  const root = rootIn(service);
  return root?.kind === 'profile' ? subscriptionOf(root) : undefined;
}

/** Nothing tells when a profile last changed, so every scan reads all of it. */
export function reader(context: ReadContext): AccountReader<ArmObject> {
  const { mask, services } = context;
  const client = clientFor(context);
  const serving = new ArmClient(context.servingHttp, context.origin);
  const profilesIn = oncePer(String, (subscription: string) => serving.profiles(subscription).catch(explain));

  return {
    scanCost(): ScanCost {
      const lists = new Set(services().flatMap((service) => subscriptionIn(service) ?? [])).size;
      return { quietCalls: services().reduce((sum, service) => sum + callsToRead(declaredIn(service)), lists) };
    },
    async list(): Promise<Listing> {
      const { current, former } = await context.scopes();
      const listings = await Promise.all([...current, ...former].map((one) => profilesIn(one)));
      const profiles = listings.flatMap((listing) => (typeof listing === 'string' ? [] : listing));
      // The identity may well have lost its role where no state has anything.
      const fault = listings.slice(0, current.length).find((listing) => typeof listing === 'string');
      return {
        items: profiles.filter((profile) => profile.id && !isClassic(profile)).map(itemOf),
        unread: profiles.filter(({ id }) => !id).map(({ name }) => ({ name })),
        fault: fault ?? (await whyNoneReached(services(), profiles, client)),
      };
    },
    async listed(service): Promise<ArmObject | undefined> {
      const subscription = subscriptionIn(service);
      const profiles = subscription ? await profilesIn(subscription) : [];
      if (typeof profiles === 'string') return undefined;
      return profiles.find(({ id, properties }) => isSameText(id, service.id) && isOpen(properties));
    },
    read: async (service) => client.get(rootOfService(service)),
    async absence(service): Promise<Absence> {
      const [root, declared] = [rootOfService(service), declaredIn(service)];
      const noun = declared.has(root) ? titleOf(root) : 'profile';
      // Its diagram and its repairs are those of a profile with nothing in it.
      const empty = await assess(
        service,
        { declared, live: { parts: new EditableProfile(), gaps: [] } },
        client,
        context,
      );
      return { ...empty, noun, explanation: 'Azure no longer has it.' };
    },
    takesTraffic: (service) => rootIn(service)?.kind === 'profile',
    async serving(service, found): Promise<ServingReading> {
      const declared = declaredIn(service);
      const live = await readLive(rootOfService(service), { client, declared, mask, kinds: ROUTING }, found);
      const [sides, serving] = [{ declared, live }, servingOf(live)];
      if (serving === 'unknown') throw new Failure(gapAmong(live, ...ROUTING)?.reason);
      return { serving, raised: findingsAboutManaged(sides), hostnames: readHostnames(sides, service.resources) };
    },
    async compare(service, found): Promise<Comparison> {
      const declared = declaredIn(service);
      const source = { client, declared, mask, isForRepair: context.purpose !== 'scan' };
      return assess(
        service,
        { declared, live: await readLive(rootOfService(service), source, found) },
        client,
        context,
      );
    },
  };
}

/** What routes requests is read once in a pass, ahead of other reads, and the full comparison shares those answers. */
function clientFor({ http, servingHttp, origin, cache, once }: ReadContext): ProfileSource['client'] {
  const [serving, other] = [new ArmClient(servingHttp, origin, cache), new ArmClient(http, origin, cache)];
  return {
    get: (id) => (ROUTING.includes(id.kind) ? once(id.key, () => serving.get(id)) : other.get(id)),
    children: (parent, kind) =>
      ROUTING.includes(kind)
        ? once(`${parent.key} ${kind}`, () => serving.children(parent, kind))
        : other.children(parent, kind),
  };
}

/** An identity with no role here gets an empty list and no error, so only asking by name shows that it is wrong. */
async function whyNoneReached(
  services: readonly ManagedService[],
  listed: readonly ArmObject[],
  client: ProfileSource['client'],
): Promise<string | undefined> {
  const keys = new Set(listed.map(({ id }) => id.toLowerCase()));
  const roots = services.flatMap((service) => rootIn(service) ?? []);
  if (roots.some(({ key }) => keys.has(key))) return undefined;
  let fault: string | undefined;
  for (const root of roots) {
    const refusal = await client.get(root).then(() => undefined, explain);
    if (!refusal) return undefined;
    fault ??= refusal;
  }
  return fault;
}

function itemOf({ id, name = id, properties }: ArmObject): Listing['items'][number] {
  return {
    id: id.toLowerCase(),
    fullId: id,
    name,
    // Only its routes could tell that it serves, and those are not read.
    serving: dig(properties, ['resourceState']) === 'Disabled' ? 'no' : 'unknown',
  };
}

export async function diagnose({ http, origin, services }: ReadContext): Promise<Check[]> {
  const client = new ArmClient(http, origin);
  const roots = services().flatMap((service) => rootIn(service) ?? []);
  if (roots.length === 0)
    return [{ status: 'ok', message: 'No state uses Front Door, so the credentials were not tried.' }];
  const outcomes = await Promise.all(
    roots.map((root) => client.get(root).then((found) => (found ? [] : `Azure has no ${titleOf(root)}.`), explain)),
  );
  const problems = outcomes.flat();
  if (problems.length === roots.length) throw new Failure(problems[0]);
  return [
    { status: 'ok', message: `The credentials work, and reach ${count(roots.length - problems.length, 'service')}.` },
    ...unique(problems).map((message): Check => ({ status: 'failed', message })),
  ];
}
