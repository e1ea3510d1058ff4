import { expect, test } from 'vitest';
import { openIdProvider } from '../../src/cli/server/openid.ts';
import { addressOf } from '../support/serving.ts';
import { CLIENT, strictProvider } from './openid.ts';

async function setUp(behaviour, clientSecret = CLIENT.secret) {
  const { tried, fetch } = strictProvider(behaviour);
  const settings = {
    issuer: await addressOf(fetch),
    clientId: CLIENT.id,
    clientSecret,
    scopes: ['openid'],
    groupsClaim: 'groups',
  };
  const provider = openIdProvider(settings, { error: () => undefined });
  const back = 'https://driftline.test/auth/callback';
  async function signIn(code = undefined) {
    const { checks } = await provider.begin(back);
    return provider.finish(new URL(`${back}?code=${code ?? checks.nonce}&state=${checks.state}`), checks);
  }
  return { tried, signIn };
}

test.each([
  [['basic', 'post'], 'post', ['post', 'post']],
  [['basic', 'post'], 'basic', ['post', 'basic', 'basic']],
  [['basic'], 'basic', ['basic', 'basic']],
  [undefined, 'basic', ['basic', 'basic']],
  [undefined, 'post', ['basic', 'post', 'post']],
])(
  'two sign-ins at a provider that advertises %j and takes %s send the secret by %j',
  async (advertises, takes, ways) => {
    const { tried, signIn } = await setUp({ advertises, takes });
    await signIn();
    expect(await signIn()).toMatchObject({ subject: 'dana', groups: ['ops'] });
    expect(tried).toEqual(ways);
  },
);

test('a wrong secret is tried once each way, and a refused code only once', async () => {
  const behaviour = { advertises: ['post'], takes: 'post' };
  const [wrong, right] = [await setUp(behaviour, 'wrong'), await setUp(behaviour)];
  await expect(wrong.signIn()).rejects.toThrow('did not confirm');
  await expect(right.signIn('used')).rejects.toThrow('did not confirm');
  expect([wrong.tried, right.tried]).toEqual([['post', 'basic'], ['post']]);
});
