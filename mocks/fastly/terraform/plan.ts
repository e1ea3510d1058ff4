import type { AccountReader } from '../console/account-reader.ts';
import type { VersionDeclaration } from '../console/declarations.ts';
import type { Draft } from '../console/draft.ts';
import { isInput } from '../schema/fields.ts';
import { fieldsOf, KINDS, type Kind } from '../schema/kinds.ts';
import { blockName, renamesOf, type ServiceType } from './dialects.ts';
import type { Attributes } from './document.ts';

/** Stands for a value that only the pipeline knows, such as a secret. A plan leaves it as it is. */
export const UNKNOWN = Symbol('unknown');

/** One thing that an apply would do to a version. */
export interface PlannedEdit {
  /** Such as `backend east`. */
  readonly subject: string;
  apply(draft: Draft): void;
}

/** What the Next-Gen WAF adds to a service. Teams keep Terraform from removing it. */
const WAF_OBJECT = /^(?:Edge_Security$|ngwaf_config_)/;
const SETTINGS = { default_ttl: 3600, default_host: '', stale_if_error: false, stale_if_error_ttl: 43_200 };

/** The edits after which a service's version is what its code says. `code` has each block as a list. */
export function planVersion(account: AccountReader, id: string, type: ServiceType, code: Attributes): PlannedEdit[] {
  const puts: PlannedEdit[] = [];
  const removals: PlannedEdit[] = [];
  for (const kind of KINDS) {
    const declared = declarationsOf(type, kind, code);
    if (!declared) continue;
    const live = account.objects(id, kind);
    for (const object of declared) {
      const name = String(object.name);
      const current = live.find((one) => one.name === name);
      const members = current && kind === 'director' ? { backends: account.members(id, name).toSorted() } : {};
      if (current && agrees({ ...current, ...members }, object)) continue;
      puts.push({
        subject: `${kind} ${name}`,
        apply: (draft) => draft.apply({ [kind]: [object] } as VersionDeclaration),
      });
    }
    for (const name of live.map((one) => String(one.name))) {
      if (WAF_OBJECT.test(name) || declared.some((object) => object.name === name)) continue;
      // Whatever refers to an object goes before it.
      removals.unshift({ subject: `${kind} ${name}`, apply: (draft) => draft.remove(kind, name) });
    }
  }
  return [...puts, ...removals, ...(type === 'fastly_service_compute' ? [] : planSettings(account, id, code))];
}

function planSettings(account: AccountReader, id: string, code: Attributes): PlannedEdit[] {
  const { settings } = account.version(id);
  return Object.entries(SETTINGS).flatMap(([name, fallback]) => {
    const value = code[name] ?? fallback;
    if (value === UNKNOWN || isSame(settings[`general.${name}`], value)) return [];
    return [{ subject: name, apply: (draft) => draft.settings({ [name]: value }) }];
  });
}

/** In the API's words. Undefined when the resource type has no such block. */
function declarationsOf(type: ServiceType, kind: Kind, code: Attributes): Attributes[] | undefined {
  const name = blockName(type, kind);
  if (name === null || code[name] === UNKNOWN) return undefined;
  const renames = renamesOf(type, kind);
  const declare = (block: Attributes): Attributes => {
    const written = { ...block, ...inApiForm(kind, block) };
    const fields = Object.entries(fieldsOf(kind))
      .filter(([key]) => renames[key] !== null)
      .map(([key, { fallback }]) => [key, written[renames[key] ?? key] ?? fallback]);
    const members = Array.isArray(block.backends) ? { backends: block.backends.toSorted() } : {};
    return { ...Object.fromEntries(fields.filter(([, value]) => value !== UNKNOWN)), ...members };
  };
  const dynamic = kind === 'snippet' ? blocksIn(code.dynamicsnippet) : [];
  return [
    ...blocksIn(code[name]).map(declare),
    ...dynamic.map((block) => ({ ...declare({ ...block, content: UNKNOWN }), dynamic: true })),
  ];
}

function inApiForm(kind: Kind, block: Attributes): Attributes {
  const joined = (value: unknown): unknown => (Array.isArray(value) ? value.join(' ') : value);
  const split = (value: unknown): unknown => (typeof value === 'string' ? value.split(',') : value);
  if (kind === 'gzip') return { extensions: joined(block.extensions), content_types: joined(block.content_types) };
  if (kind !== 'rate-limiters') return {};
  const [response] = blocksIn(block.response);
  return { http_methods: split(block.http_methods), client_key: split(block.client_key), response };
}

function blocksIn(value: unknown): Attributes[] {
  return Array.isArray(value) ? value.filter(isInput) : [];
}

function agrees(live: Attributes, declared: Attributes): boolean {
  return Object.entries(declared).every(([key, value]) => isSame(live[key], value));
}

/** Terraform converts between texts and numbers, and takes an empty text for none. */
function isSame(live: unknown, declared: unknown): boolean {
  return isInput(live) && isInput(declared) ? agrees(live, declared) : String(live ?? '') === String(declared ?? '');
}
