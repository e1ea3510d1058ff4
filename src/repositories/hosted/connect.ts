import type { Transport } from '../../http/gateway.ts';
import { GITEA } from '../gitea/gitea.ts';
import { GITHUB } from '../github/github.ts';
import { GITLAB } from '../gitlab/gitlab.ts';
import { type Address, addressOf, type HostName, type Place } from './address.ts';
import { Api, type Purpose } from './api.ts';
import type { Calls, Host } from './host.ts';

const BY_NAME: Record<HostName, Host> = { github: GITHUB, gitlab: GITLAB, gitea: GITEA };

export interface Connection {
  host: Host;
  address: Address;
  callsFor(purpose: Purpose, token?: () => string | undefined): Calls;
}

/** Sends nothing. Throws a `Failure` for an address that is not a repository's. */
export function connect(place: Place, transport: Transport): Connection {
  const [host, address] = [BY_NAME[place.host], addressOf(place)];
  return {
    host,
    address,
    callsFor: (purpose, token) => host.calls(new Api(host, { url: address.api, purpose, token }, transport), address),
  };
}
