// The steps that Fastly's repairs are made of.
import { SECOND } from '../../../core/clock.ts';
import type { OutputRef, Step } from '../../../core/step.ts';
import { quoted } from '../../../core/words.ts';
import type { Platform } from '../fields/service.ts';
import type { Service } from '../rest/schemas.ts';
import { activeVersion, lockedVersions } from '../versions.ts';
import type { PlannedIntent } from './intents.ts';

const DRAFT: OutputRef = { step: 'clone', output: 'version' };

/** Reads can lag behind a write. The Terraform provider allows 7 s after a clone. */
const UNTIL_VISIBLE = { everyMs: SECOND, forMs: 60 * SECOND };
const A_FEW_READS = { everyMs: 3 * SECOND, forMs: 12 * SECOND };

function step(id: string, summary: string, call: string, intent: PlannedIntent, wait?: Step['wait']): Step {
  return { id, summary, call, intent, wait };
}

function pathOf(service: string, version: number | OutputRef): string {
  return `/service/${service}/version/${typeof version === 'number' ? version : '{new}'}`;
}

export function activationSteps(live: Service, version: number | OutputRef): Step[] {
  const locked = lockedVersions(live);
  const guard = {
    service: live.id,
    version,
    replaces: activeVersion(live) ?? null,
    asOf: Math.max(0, ...locked.map(({ updated_at }) => updated_at)),
    highestLocked: Math.max(0, ...locked.map(({ number }) => number)),
  };
  const it = typeof version === 'number' ? `v${version}` : 'the new version';
  return [
    step(
      'activate',
      `Check that nobody activated a version meanwhile, then activate ${it}`,
      `PUT ${pathOf(live.id, version)}/activate`,
      { op: 'activate', ...guard },
    ),
    step(
      'verify',
      `Read the service again until it shows ${it} as active`,
      `GET /service/${live.id}`,
      { op: 'await-serving', ...guard },
      UNTIL_VISIBLE,
    ),
  ];
}

export interface MembershipEdit {
  director: string;
  add: string[];
  remove: string[];
  /** The director's members afterwards. */
  members: string[];
}

/** Clones `base`, makes the edit if there is one, proves that nothing else differs, and activates the result. */
export function newVersionSteps(live: Service, platform: Platform, base: number, edit?: MembershipEdit): Step[] {
  const service = live.id;
  const draft = { service, version: DRAFT };
  const path = pathOf(service, DRAFT);
  const expected = { base, platform, director: edit?.director ?? null, members: edit?.members ?? [] };
  return [
    step('clone', `Clone v${base} into a new draft`, `PUT ${pathOf(service, base)}/clone`, {
      op: 'clone',
      service,
      version: base,
    }),
    step(
      'await-draft',
      'Wait until the draft can be read',
      `GET ${path}`,
      { op: 'await-draft', ...draft },
      UNTIL_VISIBLE,
    ),
    ...(edit ? membershipSteps(service, edit) : []),
    step(
      'validate',
      'Have Fastly validate the draft',
      `GET ${path}/validate`,
      { op: 'validate', ...draft },
      A_FEW_READS,
    ),
    step('lock', 'Lock the draft, so that nobody else can change it', `PUT ${path}/lock`, { op: 'lock', ...draft }),
    step(
      'read-back',
      `Read it back, and require v${base} ${edit ? 'plus this change and nothing else' : 'unchanged'}`,
      `GET /service/${service}/details?version={new}, and every list below ${path}`,
      { op: 'read-back', ...draft, ...expected },
      A_FEW_READS,
    ),
    ...activationSteps(live, DRAFT),
  ];
}

function membershipSteps(service: string, { director, add, remove }: MembershipEdit): Step[] {
  const pathTo = (backend: string): string =>
    `${pathOf(service, DRAFT)}/director/${encodeURIComponent(director)}/backend/${encodeURIComponent(backend)}`;
  const on = { service, version: DRAFT, director };
  return [
    ...add.map((backend) =>
      step(`add:${backend}`, `Add ${quoted(backend)} to director ${quoted(director)}`, `POST ${pathTo(backend)}`, {
        op: 'add-member',
        ...on,
        backend,
      }),
    ),
    ...remove.map((backend) =>
      step(
        `remove:${backend}`,
        `Take ${quoted(backend)} out of director ${quoted(director)}`,
        `DELETE ${pathTo(backend)}`,
        { op: 'remove-member', ...on, backend },
      ),
    ),
  ];
}

export function renameSteps(service: string, from: string, to: string): Step[] {
  return [
    step('rename', `Rename the service to ${quoted(to)}`, `PUT /service/${service}`, {
      op: 'rename',
      service,
      from,
      to,
    }),
    step(
      'verify',
      'Read the service again until it shows that name',
      `GET /service/${service}`,
      { op: 'await-name', service, from, to },
      UNTIL_VISIBLE,
    ),
  ];
}
