// What a visitor to the demo does in a CDN's console. Each says what it did, or nothing if the service does not suit.
import { isInProgress } from '../akamai/rules/status.ts';
import type { DemoWorld } from './world.ts';

const VISITOR = 'Visitor';

export function deactivate({ fastly }: DemoWorld, id: string): string | undefined {
  const account = fastly.account.as(VISITOR);
  const version = account.activeVersion(id);
  if (version === null) return undefined;
  account.deactivate(id);
  return `You deactivated v${version} of ${account.name(id)} in Fastly’s console.`;
}

export function backendCount({ fastly }: DemoWorld, id: string): number {
  return fastly.account.objects(id, 'backend').length;
}

/** Drops a digit, as a slip of the hand does. */
export function changeWeight({ fastly }: DemoWorld, id: string): string | undefined {
  const account = fastly.account.as(VISITOR);
  const backend = account.objects(id, 'backend').find(({ weight }) => Number(weight) >= 10);
  if (!backend || account.activeVersion(id) === null) return undefined;
  const name = String(backend.name);
  const weight = Math.floor(Number(backend.weight) / 10);
  const version = account.change(id, { backend: [{ name, weight }] }, `INC-420 shed load from ${name}`);
  return `You changed the weight of “${name}” from ${backend.weight} to ${weight} on ${account.name(id)}, and activated v${version}.`;
}

/** The default rule keeps its origin and CP code, so Akamai has no objection. */
export function dropRules({ akamai }: DemoWorld, id: string, now: number): string | undefined {
  const account = akamai.account.as(VISITOR.toLowerCase());
  const { kind, name, activations } = account.asset(id);
  const isBusy = activations.some((activation) => isInProgress(activation, now));
  if (kind !== 'property' || isBusy || account.activeVersion(id) === null) return undefined;
  const tree = account.rules(id, 'PRODUCTION');
  const [kept, ...dropped] = tree.children;
  if (!kept || dropped.length === 0) return undefined;
  const version = account.change(id, { note: 'Tidy up', rules: { ...tree, children: [kept] } }, ['PRODUCTION']);
  return `You deleted every rule of ${name} but “${kept.name}”, and activated v${version} on Akamai’s production network.`;
}

export function refreshState({ team }: DemoWorld, id: string): string | undefined {
  const service = team.services.get(id);
  if (!service?.terraform) return undefined;
  team.record(service);
  const { name } = team.states[service.terraform.state];
  return `You had Terraform refresh ${service.declaration.name}, so ${name} now agrees with the CDN. Driftline still shows what is wrong.`;
}
