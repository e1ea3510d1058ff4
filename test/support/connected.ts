// A provider's account on its own, with the services that a world's engine gave it.
import { PROVIDERS } from '../../src/providers/registry.ts';

/** Restarts the engine with a provider that tells what passes between the two. */
export function tap(world, options = {}) {
  const provider = PROVIDERS.find(({ name }) => name === world.service.provider);
  const tapped = { provider, account: undefined, services: new Map(), assessments: new Map() };
  const connect = (connectionContext) => {
    const account = provider.connect(connectionContext);
    tapped.account = account;
    const scan = (...given) => {
      const result = account.scan(...given);
      const assess = async (service) => {
        tapped.services.set(service.id, service);
        tapped.assessments.set(service.id, await result.assess(service));
        return tapped.assessments.get(service.id);
      };
      return { ...result, assess };
    };
    // Without `records` the engine reads no history, so each request is the scan's or the test's own.
    return {
      scan,
      assess: account.assess.bind(account),
      writeBlocker: account.writeBlocker.bind(account),
      stepRunner: account.stepRunner.bind(account),
    };
  };
  world.restart({ providers: [{ ...provider, connect }], ...options });
  return Object.assign(tapped, {
    service: (id = world.service.id) => tapped.services.get(id),
    records: (since = 0, id = world.service.id) => tapped.account.records(tapped.service(id), since, 'refresh'),
    /** Scans, and answers with the provider's own assessment. */
    async scan() {
      await world.scan();
      return tapped.assessments.get(world.service.id);
    },
  });
}
