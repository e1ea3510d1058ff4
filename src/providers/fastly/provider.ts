import { Gateway } from '../../gateway/gateway.ts';
import type { Provider } from '../provider.ts';
import { FastlyAccount } from './account.ts';
import { describe } from './describe.ts';
import { groupByService, recognise } from './recognise.ts';
import { fastlyEndpoint } from './rest/endpoint.ts';

export const fastly: Provider = {
  name: 'fastly',
  label: 'Fastly',
  recognise,
  group: groupByService,
  describe,
  connect: (environment, transport, mask) =>
    new FastlyAccount(new Gateway(fastlyEndpoint(environment), transport), transport.clock, mask),
};
