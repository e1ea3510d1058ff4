// Another account may answer that it has no such property, which is no deletion.
import { once, unique } from '../../../core/collections.ts';
import { Failure } from '../../../core/failure.ts';
import { textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import type { AkamaiClient, Place } from '../api/client.ts';

export function contractsOf(services: readonly ManagedService[]): string[] {
  return unique(
    services.flatMap(({ resources }) => resources.flatMap(({ fields }) => textAt(fields, 'contract_id') || [])),
  );
}

/** Groups come and go, and a contract belongs to one account. */
export function whyAnotherAccount(places: readonly Place[], contracts: readonly string[]): string | undefined {
  if (contracts.length === 0 || places.some(({ contractId }) => contracts.includes(contractId))) return undefined;
  return `These Akamai credentials do not reach contract ${contracts[0]}, which the state uses. Check that they belong to the right account, and the account switch key.`;
}

/** Throws unless the credentials reach the account that the service is in. */
export type ConfirmAccount = (service: ManagedService) => Promise<void>;

export function accountConfirmer(client: AkamaiClient, fleet: readonly ManagedService[]): ConfirmAccount {
  const places = once(() => client.places());
  return async (service) => {
    // An activation records no contract.
    const own = contractsOf([service]);
    const contracts = own.length > 0 ? own : contractsOf(fleet);
    const fault = contracts.length > 0 && whyAnotherAccount(await places(), contracts);
    if (fault) throw new Failure(fault);
  };
}
