import { expect, test, vi } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { createWorld, SHOP } from '../support/world.ts';

async function worldWithBlog(options = {}) {
  const world = await createWorld(options);
  world.account.createService({ ...SHOP, id: 'blog', name: 'blog', domain: [{ name: 'blog.example.com' }] });
  world.writeBoth = () => world.writeState(['shop', 'blog'].map((id) => serviceResource(world.account, id)));
  world.writeBoth();
  return world;
}

test('reading one service works out no other, until a state changes', async () => {
  // The configuration's ignores are looked up for each resource of each target that is built.
  const ignores = vi.fn(() => []);
  const world = await worldWithBlog({ policy: Object.defineProperty({ ...NO_POLICY }, 'ignores', { get: ignores }) });
  await world.scan();
  ignores.mockClear();
  await world.engine.scanner.refresh(world.service);
  expect(ignores).not.toHaveBeenCalled();

  world.account.change('shop', { settings: { default_ttl: 60 } });
  world.writeBoth();
  await world.engine.scanner.refresh(world.service);
  expect(ignores).toHaveBeenCalled();
  expect((await world.view()).statuses).toEqual(['in-sync']);
});

test('a service that is read alone masks what was secret while its resource belonged to another', async () => {
  const world = await worldWithBlog();
  await world.engine.scanner.refresh({ provider: 'fastly', id: 'blog' });
  const blog = await world.store.services.get('fastly:blog');
  const key = blog.report.resources[0].key.replace('blog', 'shop');
  await world.store.services.save({ ...blog, secretPaths: new Map([[key, [['default_host']]]]) });

  world.account.change('shop', { settings: { default_host: 'hidden.example.com' } });
  await world.engine.scanner.refresh(world.service);
  const view = await world.view();
  expect(view.paths).toEqual(['changed default_host']);
  expect(JSON.stringify(view)).not.toContain('hidden.example.com');
});
