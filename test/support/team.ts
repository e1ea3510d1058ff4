// A world behind the whole dashboard, with sign-in for a team. The identity provider believes whatever it is told.
import { Failure } from '../../src/core/failure.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { createDashboard } from '../../src/proxy/dashboard.ts';
import { teamSignIn } from '../../src/proxy/sign-in/team.ts';
import { createNotifyingWorld } from './notifying.ts';

export const PUBLIC_URL = 'https://ops.example.com/cdn';
export const EMERGENCY_TOKEN = 'an-emergency-token-of-32-letters-or-more';
export const PUSH_TOKEN = 'a-push-token-for-the-tests';
export const DEV_PUSH_TOKEN = 'a-push-token-for-development';
export const LABELS = { production: ['prod*'], staging: ['staging*'] };

/** Each group is named after what it may do. */
const ROLES = [
  ...['viewer', 'operator', 'admin'].map((role) => ({ group: role, role })),
  ...['staging', 'production'].map((label) => ({ group: `${label}-operator`, role: 'operator', labels: [label] })),
];

export async function createTeam({ site = {}, policy = {}, ...options } = {}) {
  return withTeam(await createNotifyingWorld({ policy: teamPolicy(policy), ...options }), site);
}

export const teamPolicy = (policy = {}) => ({ ...NO_POLICY, labels: LABELS, ...policy });

/** For any CDN's world. */
export function withTeam(world, site = {}) {
  const provider = {
    isDown: false,
    async begin() {
      if (provider.isDown) throw new Failure('The identity provider does not answer.');
      const state = crypto.randomUUID();
      return { url: `https://id.example.com/auth?state=${state}`, checks: { state, nonce: 'n', verifier: 'v' } };
    },
    finish: async ({ searchParams }) => ({
      name: searchParams.get('name'),
      subject: `id of ${searchParams.get('name')}`,
      groups: searchParams.getAll('group'),
    }),
  };
  const engine = () => world.engine;
  const shared = { engine, site: { publicUrl: PUBLIC_URL, peerOf: () => '10.0.0.2', ...site } };
  const dashboard = createDashboard({
    ...shared,
    signIn: teamSignIn({
      ...shared,
      ...{ provider, roles: ROLES, sessionMs: 12 * 3_600_000, emergencyToken: EMERGENCY_TOKEN, clock: world.clock },
      pipelines: new Map([
        [PUSH_TOKEN, { name: 'ci', role: 'pipeline', states: ['ci/*'] }],
        [DEV_PUSH_TOKEN, { name: 'dev', role: 'pipeline', states: ['dev/*'] }],
      ]),
    }),
    logger: { error: (details) => world.logged.push(details) },
    pages: { files: (_, next) => next(), indexHtml: async () => '<script src="./assets/main.js"></script>' },
  });

  /** Someone who sends these headers with every request. */
  const caller = (own = {}) => {
    const send = (method, path, { body, headers } = {}) =>
      dashboard.request(`http://10.0.0.1:4180/cdn${path}`, {
        method,
        body: body ?? (method === 'GET' ? undefined : '{}'),
        headers: { host: 'ops.example.com', 'content-type': 'application/json', ...own, ...headers },
      });
    /** A GET, or with a body a POST. It rejects with the status and the message of a refusal. */
    const call = async (path, body) => {
      const response = await send(body ? 'POST' : 'GET', `/api${path}`, { body: JSON.stringify(body) });
      const answer = await response.json();
      if (!response.ok) throw new Error(`${response.status} ${answer.error}`);
      return answer;
    };
    return { send, call };
  };
  const nobody = caller();
  const cookieIn = (response) => response.headers.getSetCookie().at(-1).split(';')[0];
  const stateIn = (response) => new URL(response.headers.get('location')).searchParams.get('state');
  const holderOf = (response) => caller({ cookie: cookieIn(response) });

  /** Answers with the response that ends the sign-in. */
  const comeBack = async (name, groups, { page = '/', headers, account = '' } = {}) => {
    const left = await nobody.send('GET', `/auth/login?${new URLSearchParams({ page, account })}`);
    const query = new URLSearchParams([['name', name], ...groups.map((group) => ['group', group])]);
    query.set('state', stateIn(left));
    const cookie = [headers?.cookie ?? [], cookieIn(left)].flat().join('; ');
    return nobody.send('GET', `/auth/callback?${query}`, { headers: { ...headers, cookie } });
  };

  return Object.assign(world, {
    ...{ provider, nobody, comeBack, holderOf, cookieIn, stateIn },
    signIn: async (name, ...groups) => holderOf(await comeBack(name, groups)),
    bearer: (token) => caller({ authorization: `Bearer ${token}` }),
    breakGlass: (token = EMERGENCY_TOKEN) =>
      nobody.send('POST', '/auth/emergency', {
        body: String(new URLSearchParams({ name: 'Eve', reason: 'INC-7', token })),
      }),
  });
}
