// The steps that make changes in a draft, in an order that Fastly accepts.

import type { Change } from '../../../../core/repair/change.ts';
import type { OutputRef, Step } from '../../../../core/repair/step.ts';
import { quoted } from '../../../../core/text/words.ts';
import { type Group, keysAt, valueAt } from '../../../../core/value/value.ts';
import { withChanges } from '../../../kit/repair/edits.ts';
import { type Membership, membershipAt } from '../../compare/directors.ts';
import type { Platform } from '../../fields/service.ts';
import { type IntentOf, step } from '../intents.ts';
import { byPart, IMAGE_SETTINGS, isAddressedById, type Part, pathOfKind, titleOf } from './parts.ts';
import { wholeChange } from './values.ts';

export const DRAFT: OutputRef = { step: 'clone', output: 'version' };

/** A version's path, as a step shows it. */
export function pathOf(service: string, version: number | OutputRef): string {
  return `/service/${service}/version/${typeof version === 'number' ? version : '{new}'}`;
}

/** A new version: its base, and what is to differ from it. */
export interface Revision {
  service: string;
  platform: Platform;
  base: number;
  /** The base's content, masked. */
  content: Group;
  changes: Change[];
  /** A locked version that had the wanted values. It also has what state does not record about them. */
  source?: number;
  secretsFrom?: IntentOf<'edit'>['secretsFrom'];
}

type Action = IntentOf<'edit'>['action'];

/** What others can refer to comes first. Any other kind follows. */
const ORDER = [
  ...['settings', 'condition', 'domain', 'healthcheck', 'dictionary', 'acl', 'response_object', 'backend'],
  'director',
];

function rankOf({ block }: Part): number {
  return ORDER.includes(block) ? ORDER.indexOf(block) : ORDER.length;
}

/** Things are added before others leave, so that nothing ever refers to what is not there. */
export function editSteps(revision: Revision): Step[] {
  const { platform, changes, service } = revision;
  const members = changes.flatMap(({ path, to }) => {
    const membership = membershipAt(path);
    if (membership) return [{ ...membership, joins: to !== undefined }];
    const [block, director = ''] = path;
    return block === 'director' ? keysAt(to, 'backends').map((backend) => ({ director, backend, joins: true })) : [];
  });
  const edits = byPart(
    platform,
    changes.filter(({ path }) => !membershipAt(path)),
  ).sort((a, b) => rankOf(a.part) - rankOf(b.part));
  const deleted = edits.filter(({ part, changes }) => {
    const whole = wholeChange(part, changes);
    return whole && whole.to === undefined;
  });
  const kept = edits.filter((edit) => !deleted.includes(edit));
  // Both kinds of snippet share their names.
  const inTheWay = deleted.filter(({ part }) => part.block.endsWith('snippet') && kept.some(isNamesakeOf(part)));
  const deletion = ({ part, changes }: (typeof edits)[number]): Step => editStep(revision, 'delete', part, changes);
  return [
    ...inTheWay.map(deletion),
    ...kept.flatMap(({ part, changes }) => stepsToWrite(revision, part, changes)),
    ...members.filter(({ joins }) => joins).map((member) => joining(service, member)),
    ...members.filter(({ joins }) => !joins).map((member) => leaving(service, member)),
    ...deleted
      .filter((edit) => !inTheWay.includes(edit))
      .reverse()
      .map(deletion),
  ];
}

function isNamesakeOf({ name }: Part): (edit: { part: Part }) => boolean {
  return ({ part }) => part.block.endsWith('snippet') && part.name === name;
}

function stepsToWrite(revision: Revision, part: Part, changes: Change[]): Step[] {
  if (wholeChange(part, changes)) return [editStep(revision, 'create', part, changes)];
  if (part.block === 'condition' && changes.some(({ path }) => path[2] === 'type')) {
    // Fastly cannot change a condition's type.
    const about = { resource: changes[0]?.resource, path: part.at };
    const to = valueAt(withChanges(revision.content, changes), ...part.at);
    const copy: Revision = { ...revision, source: revision.base, secretsFrom: 'source' };
    return [editStep(revision, 'delete', part, [about]), editStep(copy, 'create', part, [{ ...about, to }])];
  }
  const main = changes.find(({ path }) => part.block === 'vcl' && path[2] === 'main');
  const others = changes.filter((change) => change !== main);
  return [
    ...(others.length > 0 ? [editStep(revision, 'update', part, others)] : []),
    // A file stops being the main one when another becomes it.
    ...(main?.to ? [editStep(revision, 'make-main', part, [main])] : []),
  ];
}

function editStep(revision: Revision, action: Action, part: Part, changes: Change[]): Step {
  const { service, platform, base, source = null, secretsFrom = 'state' } = revision;
  const values = { changes: changes.map(({ resource, path, to }) => ({ resource, path, to })) };
  return step(
    [action, part.block, part.name ?? []].flat().join(':'),
    summaryOf(action, part, changes),
    callOf(revision, action, part, changes),
    { op: 'edit', action, service, version: DRAFT, platform, base, source, secretsFrom, values },
  );
}

function summaryOf(action: Action, { block, name, at }: Part, changes: Change[]): string {
  const title = titleOf([block, name]);
  if (block === 'http3') return `Switch ${title} ${changes[0]?.to ? 'on' : 'off'}`;
  const fields = new Intl.ListFormat('en-GB').format(new Set(changes.map(({ path }) => path[at.length] ?? '')));
  return {
    create: `Create ${title}`,
    update: `Set ${fields} in ${title}`,
    delete: `Delete ${title}`,
    'make-main': `Make ${title} the main one`,
  }[action];
}

function callOf({ service, platform }: Revision, action: Action, part: Part, changes: Change[]): string {
  const kind = `${pathOf(service, DRAFT)}/${pathOfKind(platform, part).join('/')}`;
  if (part.block === 'http3') return `${changes[0]?.to ? 'POST' : 'DELETE'} ${kind}`;
  if (part.name === undefined) return `${part.block === IMAGE_SETTINGS ? 'PATCH' : 'PUT'} ${kind}`;
  if (action === 'create') return `POST ${kind}`;
  const list = part.block === 'rate_limiter' ? '/rate-limiters' : kind;
  const one = `${list}/${isAddressedById(part) ? '{id}' : encodeURIComponent(part.name)}`;
  return action === 'delete' ? `DELETE ${one}` : `PUT ${one}${action === 'make-main' ? '/main' : ''}`;
}

function joining(service: string, { director, backend }: Membership): Step {
  return step(
    `add:${JSON.stringify([director, backend])}`,
    `Add ${quoted(backend)} to director ${quoted(director)}`,
    `POST ${pathOfMember(service, director, backend)}`,
    { op: 'add-member', service, version: DRAFT, director, backend },
  );
}

function leaving(service: string, { director, backend }: Membership): Step {
  return step(
    `remove:${JSON.stringify([director, backend])}`,
    `Take ${quoted(backend)} out of director ${quoted(director)}`,
    `DELETE ${pathOfMember(service, director, backend)}`,
    { op: 'remove-member', service, version: DRAFT, director, backend },
  );
}

function pathOfMember(service: string, director: string, backend: string): string {
  return `${pathOf(service, DRAFT)}/director/${encodeURIComponent(director)}/backend/${encodeURIComponent(backend)}`;
}
