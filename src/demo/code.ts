import type { Evaluated } from '../../mocks/demo/pipeline.ts';
import { UNKNOWN } from '../../mocks/fastly/terraform/plan.ts';
import { createHost, type HostSimulator } from '../../mocks/hosts/simulator.ts';
import type { CodeRoot } from '../core/code/code.ts';
import type { Clock } from '../core/time/clock.ts';
import type { CodeOptions } from '../engine/code/named-code.ts';
import type { Traced, TracedMap } from '../hcl/evaluate/traced.ts';
import type { Code } from '../hcl/trace/code.ts';
import { hostedRepository } from '../repositories/hosted/hosted-repository.ts';

const FOLDER = '../../mocks/demo/repository/';

/** The team's repository as the demo begins, by path. */
export const DEMO_FILES: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(
    import.meta.glob<string>('../../mocks/demo/repository/**', { query: '?raw', import: 'default', eager: true }),
  ).map(([path, text]) => [path.slice(FOLDER.length), text]),
);

/** The root module of prod.tfstate. */
export const DEMO_ROOT: CodeRoot = { module: 'prod', varFiles: [] };

export function createDemoHost(clock: Clock): HostSimulator {
  return createHost('github', { url: 'https://github.invalid/example/edge', files: DEMO_FILES, clock });
}

/** What the `code` key of the demo's source would give. */
export function codeAt({ url, tokens, fetch }: HostSimulator, clock: Clock): CodeOptions['code'] {
  const repository = hostedRepository(
    { host: 'github', url, branch: 'main', token: () => tokens.read, requestToken: () => tokens.write },
    { fetch, clock },
  );
  return [{ name: 'demo', repository, rootOf: ({ name }) => (name === 'prod.tfstate' ? DEMO_ROOT : undefined) }];
}

/** The code as the simulated pipeline reads it. */
export function evaluated(code: Code): Evaluated {
  return (address) => {
    const instance = code.instances.get(address);
    return instance && attributesOf(instance.value);
  };
}

function attributesOf({ entries }: TracedMap): Record<string, unknown> {
  return Object.fromEntries([...entries].map(([name, value]) => [name, plainOf(value)]));
}

function plainOf(value: Traced): unknown {
  if (value.kind === 'unknown') return UNKNOWN;
  if (value.kind === 'scalar') return value.value;
  return value.kind === 'list' ? value.items.map(plainOf) : attributesOf(value);
}
