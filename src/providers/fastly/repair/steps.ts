// The steps that Fastly's repairs are made of.

import type { RepairPlan } from '../../../core/repair/repair.ts';
import type { OutputRef, Step } from '../../../core/repair/step.ts';
import { quoted } from '../../../core/text/words.ts';
import { SECOND } from '../../../core/time/clock.ts';
import type { Service } from '../api/schemas.ts';
import { activeVersion, lockedVersions } from '../read/versions.ts';
import { step } from './intents.ts';
import { EDGE_LAG, type ScannedService, versionFacts } from './settled.ts';
import { DRAFT, editSteps, pathOf, type Revision } from './versioned/edit-steps.ts';

/** Reads can lag behind a write. The Terraform provider allows 7 s after a clone. */
const UNTIL_VISIBLE = { wait: { everyMs: SECOND, forMs: 60 * SECOND } };
const A_FEW_READS = { wait: { everyMs: 3 * SECOND, forMs: 12 * SECOND } };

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
      { takesEffect: true },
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

type NewVersion = Pick<
  RepairPlan,
  'confirmLabel' | 'changes' | 'steps' | 'undo' | 'propagation' | 'warnings' | 'basis'
>;

/** What every plan that activates a new version has in common. */
export function asNewVersion(scanned: ScannedService, revision: Revision): NewVersion {
  const { pending = 0 } = scanned.recorded;
  return {
    confirmLabel: 'Activate new version',
    changes: revision.changes,
    steps: newVersionSteps(scanned, revision),
    undo: `Undo activates v${revision.base} again. If another version has been activated by then, it takes back only these changes, where it can.`,
    propagation: EDGE_LAG,
    warnings:
      pending > revision.base
        ? [`The pending v${pending} is left as it is, so activating it later replaces this repair.`]
        : [],
    basis: versionFacts(scanned),
  };
}

/** Clones the base, makes the changes, proves that nothing else differs, and activates the result. */
export function newVersionSteps(scanned: ScannedService, revision: Revision): Step[] {
  const { service } = revision;
  const intent = { op: 'lock', service, version: DRAFT } as const;
  return [
    ...validDraft(scanned, revision),
    step('lock', 'Lock the draft, so that nobody else can change it', `PUT ${pathOf(service, DRAFT)}/lock`, intent),
    readBack(revision, { isDraft: false }),
    ...activationSteps(scanned.live, DRAFT),
  ];
}

/** The same version, left unlocked for someone else to finish. */
export function draftSteps(scanned: ScannedService, revision: Revision): Step[] {
  return [...validDraft(scanned, revision), readBack(revision, { isDraft: true })];
}

function validDraft(scanned: ScannedService, revision: Revision): Step[] {
  const { service, base } = revision;
  const draft = { service, version: DRAFT };
  const path = pathOf(service, DRAFT);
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
    ...commentSteps(scanned, base),
    ...editSteps(revision),
    step(
      'validate',
      'Have Fastly validate the draft',
      `GET ${path}/validate`,
      { op: 'validate', ...draft },
      A_FEW_READS,
    ),
  ];
}

/** A clone inherits its source's comment. The next plan would show that, and Fastly's history would misname the repair. */
function commentSteps({ live, recorded: { comment } }: ScannedService, base: number): Step[] {
  const inherited = live.versions.find(({ number }) => number === base)?.comment;
  if (comment === undefined || comment === inherited) return [];
  return [
    step('comment', 'Give the draft the version comment that state has', `PUT ${pathOf(live.id, DRAFT)}`, {
      op: 'comment',
      service: live.id,
      version: DRAFT,
      values: { changes: [{ path: ['version_comment'], to: comment }] },
    }),
  ];
}

function readBack({ service, base, platform, changes, source }: Revision, { isDraft }: { isDraft: boolean }): Step {
  const added = `plus ${changes.length === 1 ? 'this change' : 'these changes'} and nothing else`;
  return step(
    'read-back',
    `Read it back, and require v${base} ${changes.length > 0 ? added : 'unchanged'}`,
    `GET /service/${service}/details?version={new}, and every list below ${pathOf(service, DRAFT)}`,
    { op: 'read-back', service, version: DRAFT, base, platform, source: source ?? null, isDraft, values: { changes } },
    A_FEW_READS,
  );
}

export function renameSteps(service: string, from: string, to: string): Step[] {
  const [names, path] = [{ service, from, to }, `/service/${service}`];
  const verifying = 'Read the service again until it shows that name';
  return [
    step('rename', `Rename the service to ${quoted(to)}`, `PUT ${path}`, { op: 'rename', ...names }),
    step('verify', verifying, `GET ${path}`, { op: 'await-name', ...names }, UNTIL_VISIBLE),
  ];
}
