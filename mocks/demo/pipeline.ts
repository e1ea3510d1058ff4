// The team's `terraform apply`, for the services in prod.tfstate.
import { isInput } from '../fastly/schema/fields.ts';
import type { ServiceType } from '../fastly/terraform/dialects.ts';
import { planVersion, UNKNOWN } from '../fastly/terraform/plan.ts';
import { serviceResource } from '../fastly/terraform.ts';
import type { Attributes, StateResource } from '../shared/state-document.ts';
import type { DemoService, Team } from './team.ts';

/** What the code says of the resource at an address, with each block as a list. */
export type Evaluated = (address: string) => Attributes | undefined;

export interface ServicePlan {
  /** What it would change at Fastly, in a few words each. */
  readonly subjects: readonly string[];
  apply(): void;
}

export function addressOf({ module, type, name, instances }: StateResource): string {
  const key = instances[0]?.index_key;
  return `${module ? `${module}.` : ''}${type}.${name}${key === undefined ? '' : `[${JSON.stringify(key)}]`}`;
}

/** Applying it makes the service what the code says, undoing whatever was not kept, and writes the state. */
export function planService(team: Team, service: DemoService, code: Evaluated): ServicePlan {
  const { id } = service.declaration;
  const { pipeline } = team;
  const [own, ...related] = team.states.prod.resourcesOf(id);
  const declared = own && code(addressOf(own));
  if (!own || !declared) throw new Error(`The code does not declare ${service.declaration.name}`);

  const edits = planVersion(pipeline, id, own.type as ServiceType, declared);
  const name = typeof declared.name === 'string' && declared.name !== pipeline.name(id) ? declared.name : undefined;
  const dictionaries = related.flatMap((resource) => planItems(team, id, resource, code(addressOf(resource))));
  return {
    subjects: [...(name ? ['name'] : []), ...[...edits, ...dictionaries].map(({ subject }) => subject)],
    apply(): void {
      if (name) pipeline.rename(id, name);
      if (edits.length > 0) {
        pipeline.change(id, (draft) => {
          for (const edit of edits) edit.apply(draft);
        });
      }
      for (const dictionary of dictionaries) dictionary.apply();
      team.record(service);
    },
  };
}

function planItems(
  { pipeline }: Team,
  id: string,
  { type, name }: StateResource,
  declared: Attributes = {},
): { subject: string; apply(): void }[] {
  const { items, manage_items } = declared;
  if (type !== 'fastly_service_dictionary_items' || manage_items !== true || !isInput(items)) return [];
  const live = pipeline.items(id, name);
  return Object.keys({ ...live, ...items })
    .filter((key) => items[key] !== UNKNOWN && items[key] !== live[key])
    .map((key) => ({
      subject: `item ${key}`,
      apply: () => pipeline.putItems(id, name, { [key]: key in items ? String(items[key]) : null }),
    }));
}

export interface Applied {
  readonly service: DemoService;
  /** What it changed at Fastly, which the code did not keep. */
  readonly undone: readonly string[];
}

/** Applies the services whose code has changed, as a pipeline with `-target` does, so that the demo's other drift stays. */
export function applyChanged(team: Team, before: Evaluated, after: Evaluated): Applied[] {
  const textOf = (id: string, code: Evaluated): string =>
    JSON.stringify(team.states.prod.resourcesOf(id).map((resource) => code(addressOf(resource))));
  return [...team.services]
    .filter(([id]) => textOf(id, before) !== textOf(id, after))
    .map(([, service]) => {
      const plan = planService(team, service, after);
      plan.apply();
      return { service, undone: plan.subjects };
    });
}

/** Takes into the state each service that an `import` block names. */
export function applyImports(team: Team, files: readonly string[]): Applied[] {
  const { prod } = team.states;
  return [...team.services].flatMap(([id, service]) => {
    const block = new RegExp(`^import {\\s+to\\s+= fastly_service_vcl\\.(\\w+)\\s+id\\s+= "${id}"`, 'm');
    const name = block.exec(files.join('\n'))?.[1];
    if (!name || prod.resourcesOf(id).length > 0) return [];
    prod.record(id, [serviceResource(team.pipeline, id, { name })]);
    return [{ service, undone: [] }];
  });
}
