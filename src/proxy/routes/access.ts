import { CredentialsView, IssuedToken, TokenRequest } from '../../api/access.ts';
import { SessionView } from '../../api/views.ts';
import { idIn, Nothing, nothing, type Route, route } from '../route.ts';

const anyone = { role: 'viewer', scope: 'filtered' } as const;

export const ACCESS_ROUTES: readonly Route[] = [
  {
    ...anyone,
    method: 'GET',
    path: '/session',
    summary: 'Who is signed in, and which connections may repair',
    output: SessionView,
    handle: ({ engine, actor, identity, demo }): SessionView => ({
      actor,
      identity,
      isDemo: demo !== undefined,
      connections: engine.views.connections(),
    }),
  },
  {
    ...anyone,
    method: 'POST',
    path: '/session/end',
    summary: "Revokes the caller's own session or token",
    output: Nothing,
    handle: ({ engine, identity }) => nothing(engine.access.revoke(identity.credential?.id ?? '', identity)),
  },
  {
    method: 'GET',
    path: '/credentials',
    summary: 'The sessions and API tokens that are in force or suspended',
    role: 'admin',
    output: CredentialsView,
    handle: ({ engine }) => engine.access.view(),
  },
  {
    method: 'POST',
    path: '/credentials/:id/revoke',
    summary: 'Revokes a session or a token, and ends its event streams',
    role: 'admin',
    output: Nothing,
    handle: (call) => nothing(call.engine.access.revoke(idIn(call), call.identity)),
  },
  {
    method: 'POST',
    path: '/credentials/:id/resume',
    summary: 'Lets a session or a token that a restore suspended be used again',
    role: 'admin',
    output: Nothing,
    handle: (call) => nothing(call.engine.access.resume(idIn(call), call.identity)),
  },
  route({
    method: 'POST',
    path: '/tokens',
    summary: 'Issues an API token. Its secret is in this answer and nowhere else',
    role: 'admin',
    input: TokenRequest,
    output: IssuedToken,
    handle: ({ engine, input, identity }) => engine.access.issueToken(input, identity),
  }),
];
