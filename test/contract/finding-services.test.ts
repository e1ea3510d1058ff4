// What `driftline repair NAME` accepts.
import { expect } from 'vitest';
import { onEveryCdn } from './contract.ts';

onEveryCdn('a service is found by its hostname in any form, and never by a part of one', async (createWorld) => {
  const world = await createWorld();
  const [host] = (await world.scan()).report.hostnames;
  const find = (name) => world.engine.scanner.find(name);
  for (const name of [host, `${host}.`, `${host}:443`, `${host}/cart`, `https://${host.toUpperCase()}/cart?id=1`])
    expect(await find(name), name).toEqual([{ ...world.service, name: world.name }]);
  expect(await find(host.slice(1))).toEqual([]);

  world.restart();
  expect(await find('nothing')).toEqual([]);
});
