import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SUBSCRIPTION } from '../../mocks/azure/ids.ts';
import type { AzureSimulator } from '../../mocks/azure/simulator.ts';
import { execute, type Outcome, type Place } from './command.ts';

export interface Drift {
  readonly address: string;
  readonly change: { readonly before: Record<string, unknown>; readonly after: Record<string, unknown> | null };
}

interface Target {
  readonly url: string;
  readonly certificatePath: string;
  readonly client: AzureSimulator['client'];
}

/** Real Terraform, on the configuration in `cwd`, and pointed at the simulator. */
export class Terraform {
  readonly #program: string;
  readonly #place: Place;

  constructor(cwd: string, { url, certificatePath, client }: Target) {
    const prefix = process.env.TERRAFORM_PREFIX;
    if (!prefix) throw new Error('TERRAFORM_PREFIX is not set. Run `npm run test:integration`.');
    // With a mirror as its only source, `init` never asks a registry.
    const mirror = `filesystem_mirror {\n    path = ${JSON.stringify(join(prefix, 'plugins'))}\n  }`;
    writeFileSync(join(cwd, 'cli.tfrc'), `provider_installation {\n  ${mirror}\n}\n`);

    this.#program = join(prefix, 'bin/terraform');
    const env = {
      HOME: cwd,
      CHECKPOINT_DISABLE: '1',
      SSL_CERT_FILE: certificatePath,
      TF_CLI_CONFIG_FILE: join(cwd, 'cli.tfrc'),
      TF_CLI_ARGS: '-no-color',
      // Plans run side by side.
      TF_CLI_ARGS_plan: '-lock=false',
      TF_INPUT: '0',
      TF_VAR_simulator: new URL(url).host,
      ARM_SUBSCRIPTION_ID: SUBSCRIPTION,
      ARM_TENANT_ID: client.tenantId,
      ARM_CLIENT_ID: client.clientId,
      ARM_CLIENT_SECRET: client.clientSecret,
    };
    this.#place = { cwd, env };
  }

  async apply(): Promise<void> {
    await this.succeed('init');
    await this.succeed('apply', '-auto-approve');
  }

  /** Exits 0 when there is nothing to change, and 2 when there is. */
  plan(): Promise<Outcome> {
    return execute(this.#program, ['plan', '-detailed-exitcode'], this.#place);
  }

  /** What a refresh would change in state, which stays as it is. */
  async drift(): Promise<Drift[]> {
    await this.succeed('plan', '-refresh-only', '-out=refresh.plan');
    return JSON.parse(await this.succeed('show', '-json', 'refresh.plan')).resource_drift ?? [];
  }

  async succeed(...args: string[]): Promise<string> {
    const { exit, stdout, stderr } = await execute(this.#program, args, this.#place);
    if (exit !== 0) throw new Error(`terraform ${args[0]} exited with ${exit}.\n${stdout.slice(-1000)}\n${stderr}`);
    return stdout;
  }
}
