import { expect, test } from 'vitest';
import { codeOfAll } from '../../src/engine/code/named-code.ts';
import { type Files, type HostWorld, repositoryIn } from './hosted.ts';
import { createWorld } from './world.ts';

const SERVICE = {
  id: 'shop',
  name: 'shop',
  domain: [{ name: 'shop.example.com' }],
  backend: [{ name: 'east', address: 'east.example.com', weight: 99 }],
};

const CODE = {
  'main.tf': `variable "weight" {}

resource "fastly_service_vcl" "shop" {
  name = "shop"

  domain {
    name = "shop.example.com"
  }

  backend {
    name    = "east"
    address = "east.example.com"
    weight  = var.weight
  }
}
`,
  'terraform.tfvars': 'weight = 99 # the main origin\n',
};

export function keepThroughEngine(create: (files: Files) => HostWorld | Promise<HostWorld>): void {
  test('the engine opens, updates and follows a request, to its close and to its apply', async () => {
    const host = await create(CODE);
    const world = await createWorld({ service: SERVICE, code: [codeOfAll(repositoryIn(host))] });
    const { requests } = world.engine;
    async function keep(weight: number) {
      world.account.change('shop', { backend: [{ name: 'east', weight }] });
      await world.scan();
      const { basis, blocker } = await requests.preview(world.service);
      expect(blocker).toBeUndefined();
      return requests.open(world.service, { basis, reason: 'East is overloaded' }, 'ana');
    }
    const statuses = async () => (await requests.check(world.service)).requests.map(({ status }) => status);

    await world.scan();
    expect(await keep(9)).toMatchObject({ outcome: 'opened', request: { number: 1, hold: expect.any(String) } });
    expect(await keep(8)).toMatchObject({ outcome: 'updated', request: { number: 1 } });
    expect(await host.pulls()).toMatchObject([{ description: expect.stringContaining('East is overloaded') }]);
    await host.close(1);
    expect(await statuses()).toEqual(['closed']);

    expect(await keep(7)).toMatchObject({ outcome: 'opened', request: { number: 2 } });
    await host.merge(2);
    expect(await statuses()).toEqual(['merged', 'closed']);
    expect((await host.file('main', 'terraform.tfvars')).text).toBe('weight = 7 # the main origin\n');
    world.writeState();
    await world.scan();
    expect(await statuses()).toEqual(['applied', 'closed']);
  });
}
