// The steps that make changes in a draft, in an order that Fastly accepts.

import type { Change } from '../../../../core/repair/change.ts';
import type { OutputRef, Step } from '../../../../core/repair/step.ts';
import { quoted } from '../../../../core/text/words.ts';
import { type Group, keysAt, valueAt } from '../../../../core/value/value.ts';
import { withChanges } from '../../../kit/repair/edits.ts';
import { type Membership, membershipAt } from '../../compare/directors.ts';
import type { Platform } from '../../fields/service.ts';
import { type IntentOf, step } from '../intents.ts';
import { byPart, callOf, type EditAction, isAddressedById, type Part, titleOf } from './parts.ts';
import { isDeleted, wholeChange } from './values.ts';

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
  const deleted = edits.filter(({ part, changes }) => isDeleted(part, changes));
  const kept = edits.filter((edit) => !deleted.includes(edit));
  // Both kinds of snippet share their names.
  const snippets = new Set(kept.filter(isSnippet).map(({ part }) => part.name));
  const inTheWay = deleted.filter((edit) => isSnippet(edit) && snippets.has(edit.part.name));
  const deletedLast = deleted.filter((edit) => !inTheWay.includes(edit)).reverse();
  const deletion = ({ part, changes }: (typeof edits)[number]): Step => editStep(revision, 'delete', part, changes);
  return [
    ...inTheWay.map(deletion),
    ...kept.flatMap(({ part, changes }) => stepsToWrite(revision, part, changes)),
    ...members.filter(({ joins }) => joins).map((member) => memberStep(service, member)),
    ...members.filter(({ joins }) => !joins).map((member) => memberStep(service, member)),
    ...deletedLast.map(deletion),
  ];
}

function isSnippet({ part }: { part: Part }): boolean {
  return part.block.endsWith('snippet');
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

function editStep(revision: Revision, action: EditAction, part: Part, changes: Change[]): Step {
  const { service, platform, base, source = null, secretsFrom = 'state' } = revision;
  const values = { changes: changes.map(({ resource, path, to }) => ({ resource, path, to })) };
  return step(
    [action, part.block, part.name ?? []].flat().join(':'),
    summaryOf(action, part, changes),
    shownCall(service, action, part, changes),
    { op: 'edit', action, service, version: DRAFT, platform, base, source, secretsFrom, values },
  );
}

function summaryOf(action: EditAction, { block, name, at }: Part, changes: Change[]): string {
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

function shownCall(service: string, action: EditAction, part: Part, [change]: Change[]): string {
  const key = part.name === undefined ? undefined : isAddressedById(part) ? '{id}' : encodeURIComponent(part.name);
  const switching = change?.to ? 'create' : 'delete';
  const draft = ['service', service, 'version', '{new}'];
  const { method, path } = callOf(part, part.block === 'http3' ? switching : action, draft, key);
  return `${method} /${path.join('/')}`;
}

function memberStep(service: string, { director, backend, joins }: Membership & { joins: boolean }): Step {
  const verb = joins ? 'add' : 'remove';
  const path = `director/${encodeURIComponent(director)}/backend/${encodeURIComponent(backend)}`;
  return step(
    `${verb}:${JSON.stringify([director, backend])}`,
    `${joins ? `Add ${quoted(backend)} to` : `Take ${quoted(backend)} out of`} director ${quoted(director)}`,
    `${joins ? 'POST' : 'DELETE'} ${pathOf(service, DRAFT)}/${path}`,
    { op: `${verb}-member`, service, version: DRAFT, director, backend },
  );
}
