// What a repair leaves for the next `terraform plan` to show: nothing.
import { describe, expect, test } from 'vitest';
import { HOUR } from '../../../src/core/time/clock.ts';
import { contentsOf, temporaryFolder } from '../../support/files.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createWorld, EAST, SHOP } from '../../support/world.ts';
import { served } from './versions.ts';

const MASKED = 'Deploy with key xK9mQ2vL7pR4tY8wZ3nB6cF1hJ5s';

const hotfix = (edit) => (draft) => {
  draft.apply(edit);
  draft.comment('Hotfix');
};
const lighten = hotfix({ backend: [{ name: EAST, weight: 9 }] });

async function worldWith(comment, options = {}) {
  const world = await createWorld(options);
  world.account.change('shop', (draft) => draft.comment(comment));
  world.writeState();
  await world.scan();
  return world;
}

async function repair(world, offer = 'restore') {
  await world.scan();
  const done = await runToEnd(world, await world.prepare(offer));
  expect(done.status, done.message).toBe('succeeded');
  return done;
}

describe("a new version's comment is state's", () => {
  test.each(['', 'Release 7', MASKED])('after a restore, where that is %j', async (comment) => {
    const world = await worldWith(comment);
    world.account.change('shop', lighten);
    await repair(world);
    expect(world.account.version('shop')).toMatchObject({ number: 4, comment });
    expect(world.account.version('shop', 3).comment).toBe('Hotfix');
  });

  test('in a draft', async () => {
    const world = await worldWith('Release 7');
    world.account.change('shop', lighten);
    await repair(world, 'restore-draft');
    expect(world.account.version('shop', 4)).toMatchObject({ locked: false, comment: 'Release 7' });
  });

  test('when a paused service is resumed', async () => {
    const world = await worldWith('Release 7');
    world.account.change('shop', hotfix({}));
    world.account.pause('shop');
    await repair(world, 'activate');
    expect(world.account.version('shop')).toMatchObject({ number: 4, comment: 'Release 7' });
  });

  test('after an undo that needs a version of its own', async () => {
    const world = await worldWith('Release 7');
    world.account.change('shop', lighten);
    const { id } = await repair(world);
    world.account.change('shop', hotfix({ settings: { default_ttl: 60 } }));
    await world.scan();
    await runToEnd(world, await world.engine.repairs.prepareUndo(id, 'ben'));
    expect(world.account.version('shop')).toMatchObject({ number: 6, comment: 'Release 7' });
  });

  test('and is written once when its answer is lost', async () => {
    const world = await worldWith(MASKED);
    world.account.change('shop', lighten);
    world.fastly.faults.on({ method: 'PUT', path: /\/version\/4$/, times: 1 }).disconnect({ afterEffect: true });
    await repair(world);
    expect(world.writes().filter((write) => write === 'PUT /version/4')).toHaveLength(1);
  });

  test('unless it is masked and can no longer be read, which does not stop the repair', async () => {
    const world = await worldWith(MASKED);
    world.account.change('shop', lighten);
    world.fastly.faults.on({ path: /clone$/ }).after(() => world.editState((state) => delete state.version_comment));
    const { journal } = await repair(world);
    expect(journal.find(({ step }) => step === 'comment')).toMatchObject({ isWarning: true });
    expect(world.account.version('shop')).toMatchObject({ number: 4, comment: 'Hotfix' });
  });

  test('and is not stored where it is masked', async () => {
    const folder = temporaryFolder();
    const world = await worldWith(MASKED, { database: `${folder}/store.db` });
    world.account.change('shop', lighten);
    expect(JSON.stringify(await repair(world))).not.toContain(MASKED);
    await world.engine.stop().then(() => world.store.close());
    expect(contentsOf(folder)).not.toContain(MASKED);
  });
});

describe('a list whose order the provider compares', () => {
  const gzip = (extensions) => ({ gzip: [{ name: 'text', extensions }] });
  const limiter = {
    ...{ name: 'login', action: 'log_only', rps_limit: 10, window_size: 1, penalty_box_duration: 1 },
    ...{ http_methods: ['PUT', 'GET', 'POST'], client_key: ['req.http.B', 'req.http.A'] },
  };
  const service = { ...SHOP, ...gzip('js css html'), 'rate-limiters': [limiter] };

  test('is no drift in another order', async () => {
    const world = await createWorld({ service });
    world.account.change('shop', gzip('html js css'));
    expect((await world.scan()).paths).toEqual([]);
  });

  test('gets a lost member back in its place', async () => {
    const world = await createWorld({ service });
    world.account.change('shop', gzip('html js'));
    await repair(world);
    expect(served(world)['gzip text'].extensions).toBe('js css html');
  });

  test('comes back in its order after state has absorbed the loss of its block', async () => {
    const world = await createWorld({ service });
    const intended = served(world);
    world.account.change('shop', (draft) => {
      draft.remove('gzip', 'text');
      draft.remove('rate-limiters', 'login');
    });
    await world.scan();
    world.clock.advance(2 * HOUR);
    await world.scan();
    world.writeState();
    await repair(world);
    expect(served(world)).toEqual(intended);
  });
});

describe.each(['wasm', 'vcl'])('a deleted log with an empty format, on a %s service', (type) => {
  test.each([
    ['keeps', ''],
    ['fills in', expect.stringContaining('%h')],
  ])('is restored where Fastly %s that format', async (treatment, format) => {
    const service = {
      ...{ id: 'shop', name: 'shop', type, domain: SHOP.domain },
      ...(type === 'wasm' && { package: { name: 'app', source: 'one' } }),
      'logging/https': [{ name: 'collector', url: 'https://logs.example.com', format: '' }],
    };
    const world = await createWorld({ service });
    world.account.change('shop', (draft) => draft.remove('logging/https', 'collector'));
    if (treatment === 'fills in') world.fastly.faults.play('empty format is filled in');
    await repair(world);
    expect(served(world)['logging/https collector']).toMatchObject({ url: 'https://logs.example.com', format });
    expect((await world.scan()).paths).toEqual([]);
  });
});
