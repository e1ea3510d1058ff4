// The built command and the real identity SDK, with Entra and ARM both on loopback.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createCertificate } from '../../../integration/azure/certificate.ts';
import { listen } from '../../../mocks/listen.ts';
import { driftline } from '../../support/command.ts';
import { createAzureWorld } from './world.ts';

/** Ends the command before it can connect to anything but loopback. */
const LOOPBACK_ONLY = `
const { Socket } = require('node:net');
const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  if ([args[0]].flat()[0].host !== '127.0.0.1') process.exit(99);
  return connect.apply(this, args);
};`;

async function setUp() {
  const { azure, states } = await createAzureWorld();
  const cwd = mkdtempSync(join(tmpdir(), 'driftline-'));
  const file = (name, text) => {
    writeFileSync(join(cwd, name), text, { mode: 0o700 });
    return join(cwd, name);
  };
  const certificate = createCertificate(cwd);
  const tenant = () => `${url}/${azure.client.tenantId}`;
  const discovery = () => ({
    issuer: `${tenant()}/v2.0`,
    authorization_endpoint: `${tenant()}/oauth2/v2.0/authorize`,
    token_endpoint: `${tenant()}/oauth2/v2.0/token`,
    jwks_uri: `${tenant()}/keys`,
  });
  const { url, close } = await listen(
    async (request) =>
      request.url.includes('openid-configuration') ? Response.json(discovery()) : azure.fetch(request),
    certificate,
  );
  onTestFinished(async () => {
    await close();
    rmSync(cwd, { recursive: true });
  });
  const base = {
    PATH: cwd,
    NODE_OPTIONS: `--require ${file('guard.cjs', LOOPBACK_ONLY)}`,
    NODE_EXTRA_CA_CERTS: certificate.path,
    DRIFTLINE_AZURE_URL: url,
    AZURE_AUTHORITY_HOST: url,
  };
  const state = file('prod.tfstate', states[0].text);
  const application = { ARM_TENANT_ID: azure.client.tenantId, ARM_CLIENT_ID: azure.client.clientId };
  return {
    azure,
    file,
    application,
    check: (env) => driftline(['check', '--state', state], { cwd, env: { ...base, ...env } }),
  };
}

const SLOW = { timeout: 30_000 };

it('signs in with a client secret, and does not repeat a wrong one', SLOW, async () => {
  const { azure, application, check } = await setUp();
  expect(await check({ ...application, ARM_CLIENT_SECRET: azure.client.clientSecret })).toMatchObject({ exit: 0 });
  const { exit, stdout, stderr } = await check({ ...application, ARM_CLIENT_SECRET: 'SECRET-wrong' });
  expect(exit).toBe(1);
  expect(stderr).toContain('Could not sign in with the Entra application');
  expect(stdout + stderr).not.toContain('SECRET');
});

it('signs in with a workload identity', SLOW, async () => {
  const { file, application, check } = await setUp();
  expect(await check({ ...application, AZURE_FEDERATED_TOKEN_FILE: file('token', 'assertion') })).toMatchObject({
    exit: 0,
  });
});

it('falls back on the Azure CLI, and not on the metadata address', SLOW, async () => {
  const { azure, file, check } = await setUp();
  expect(await check({})).toMatchObject({ exit: 1, stderr: expect.stringContaining('az login') });
  const login = { accessToken: azure.token, expires_on: Math.round(Date.now() / 1000) + 3600 };
  file('az', `#!/bin/sh\necho '${JSON.stringify(login)}'\n`);
  expect(await check({})).toMatchObject({ exit: 0 });
});

it('uses a managed identity only where it is configured', SLOW, async () => {
  const { azure, check } = await setUp();
  const asked = [];
  const { url, close } = await listen(async (request) => {
    asked.push(request.headers.get('x-identity-header'));
    return Response.json({ access_token: azure.token, expires_on: Math.round(Date.now() / 1000) + 86_400 });
  });
  onTestFinished(close);
  const appService = { IDENTITY_ENDPOINT: `${url}/token`, IDENTITY_HEADER: 'proof' };
  expect(await check(appService)).toMatchObject({ exit: 1 });
  expect(asked).toEqual([]);
  expect(await check({ ...appService, DRIFTLINE_AZURE_IDENTITY: 'managed' })).toMatchObject({ exit: 0 });
  expect(asked).toEqual(['proof']);
});
