import { once, oncePer } from '../../../core/collections.ts';
import { Failure } from '../../../core/failure.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import type { Absence, AccountReader, Comparison, ReadContext } from '../../kit/read/reader.ts';
import type { TurnRules } from '../../kit/read/turns.ts';
import type { ManagedService } from '../../provider.ts';
import { AkamaiClient, kindOf } from '../api/client.ts';
import type { Asset } from '../api/schemas.ts';
import { assessAsset } from '../compare/assess.ts';
import { isBucket, refTo } from '../kinds/index.ts';
import { NO_ASSET } from '../repair/index.ts';
import { lastFound, readAsset } from './asset-reader.ts';
import { contractsOf, groupsOf, listAccount, listOf, whyAnotherAccount } from './listing.ts';
import { servingOf } from './serving.ts';

const RECHECK_CALLS = 8;

/** Drafts, failed activations and the like do not show in a group's list. A few that are due are read by each scan. */
export const TURNS: TurnRules = { budget: () => RECHECK_CALLS, minAgeMs: 10 * MINUTE };

/** A quiet scan lists each group that holds a managed property, and reads little else. */
export function reader(context: ReadContext): AccountReader<Asset> {
  const { purpose, fleet, cache } = context;
  const client = new AkamaiClient(context.servingHttp);
  const places = once(() => client.places());

  async function compare(service: ManagedService, asset: Asset): Promise<Comparison> {
    lastFound(cache, service.id).set(asset);
    return assessAsset(service, await readAsset(asset, service, context), context);
  }
  // Every property that uses an include asks about it, and so does its own row.
  const compareInclude = oncePer(({ id }: ManagedService, _asset: Asset) => id, compare);

  return {
    scanCost: () => ({
      quietCalls:
        groupsOf(context.services()).length +
        fleet.flatMap(({ resources }) => resources.filter(isBucket)).length +
        RECHECK_CALLS,
    }),
    list: () => listAccount(context),
    listed: async (service) => (await listOf(service, context))?.assets.find(({ id }) => id === service.id),
    // A property that is not in its group's list may only have moved.
    read: async (service) =>
      client.asset(refTo(service), purpose === 'scan' ? await listOf(service, context) : undefined),
    async confirmAccount(service): Promise<void> {
      // An activation records no contract.
      const own = contractsOf([service]);
      const contracts = own.length > 0 ? own : contractsOf(fleet);
      const fault = contracts.length > 0 && whyAnotherAccount(await places(), contracts);
      if (fault) throw new Failure(fault);
    },
    async absence({ id }): Promise<Absence> {
      lastFound(cache, id).set(undefined);
      return { noun: kindOf(id) === 'properties' ? 'property' : 'include', live: NO_ASSET };
    },
    takesTraffic: ({ id }) => kindOf(id) === 'properties',
    serving: (service, asset) => servingOf(service, asset, context),
    compare: (service, asset) => (kindOf(service.id) === 'includes' ? compareInclude : compare)(service, asset),
    forRepairs: () => NO_ASSET,
  };
}
