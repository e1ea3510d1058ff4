// Where the value that puts a difference back comes from, or why there is none to be had.
import { isSameList, once } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { takingBack } from '../../../core/repair/change.ts';
import { below } from '../../../core/secrets/mask.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import {
  type Group,
  isBlank,
  isGroup,
  isSameValue,
  isUnreadable,
  type Path,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';
import type { Restorable } from '../../kit/repair/driver.ts';
import { CCM_SETTINGS } from '../fields/tables.ts';
import { RULES_LOST } from '../findings/index.ts';
import { ChangedTree } from './changed-tree.ts';
import type { ActiveAsset, SettledAsset } from './settled.ts';

interface SourceVersion {
  /** Absent for state itself. */
  version?: number;
  content: Group;
  /** It was served earlier, and state does not describe it. */
  isPast: boolean;
}

export interface Source extends SourceVersion {
  /** How what is served differs from it. */
  differences(): Difference[];
  /** The same, by path. */
  index(): PathIndex<Difference>;
  tree(): ChangedTree;
}

export interface SourcedDifference {
  difference: Difference;
  source: Source;
}

export type Item = SourcedDifference & Restorable;

export interface UnsourcedDifference {
  difference: Difference;
  reason: string;
}

export function sourceFor({ served, between }: Pick<ActiveAsset, 'served' | 'between'>, about: SourceVersion): Source {
  const differences = once(() => between(about.content, served));
  return {
    ...about,
    differences,
    index: once(() => new PathIndex(differences())),
    tree: once(() => new ChangedTree(valueAt(about.content, 'rules'), valueAt(served, 'rules'))),
  };
}

export function itemOf(resource: string, entry: SourcedDifference): Item {
  const { difference, source } = entry;
  const change = takingBack(resource, difference);
  return { ...entry, subject: subjectOf(resource, difference), change, isFromVersion: source.version !== undefined };
}

export function isContent({ path }: Pick<Difference, 'path'>): boolean {
  return path[0] === 'rules' || path[0] === 'hostnames';
}

export function isInVersion(difference: Pick<Difference, 'path'>): boolean {
  return isContent(difference) || difference.path[0] === 'rule_format';
}

/** Every difference in rules or hostnames, absorbed or not, with its source or with why it has none. */
export function withSources(settled: SettledAsset): (SourcedDifference | UnsourcedDifference)[] {
  const { compared, between, report } = settled;
  if (!compared) return [];
  const { served, expected, good, earlier } = compared;
  const from = (about: SourceVersion): Source => sourceFor({ served, between }, about);
  const judged = (difference: Difference, source: Source): SourcedDifference | UnsourcedDifference => {
    const reason = whyNot({ difference, source }, settled);
    return reason ? { difference, reason } : { difference, source };
  };
  if (good?.changedSince && report.findings.some(({ rule }) => rule === RULES_LOST)) {
    const source = from({ ...good, isPast: true });
    return good.changedSince.filter(isContent).map((difference) => judged(difference, source));
  }

  const intended = from({ version: good?.version, content: good?.content ?? expected, isPast: false });
  const past = earlier.map((version) => from({ ...version, isPast: true }));
  const absorbed = report.absorbed.filter(isContent).map((difference) => {
    const isIt = ({ path, kind, state }: Difference): boolean =>
      isSameList(path, difference.path) && kind === difference.kind && isAsRecorded(difference.state, state, path);
    const inSource = ({ index }: Source): Difference | undefined => index().overlapping(difference.path).find(isIt);
    const source = past.find(inSource);
    return source ? judged(inSource(source) ?? difference, source) : { difference, reason: FORGOTTEN };
  });
  return [...report.differences.filter(isContent).map((difference) => judged(difference, intended)), ...absorbed];
}

const FORGOTTEN =
  'Neither state nor a recently served version holds the earlier value any more. Run an apply from the code that has it.';

export function whyNot({ difference, source }: SourcedDifference, { live }: SettledAsset): string | undefined {
  if (difference.path[0] === 'rules') {
    if (source.index().at(['rule_format']))
      return 'The rule format has changed, and options of one format do not fit another. Run an apply, which restores both.';
    if (source.tree().isLocked(difference.path))
      return 'It involves a locked or advanced element, which only Akamai can add, change, move or remove. Ask your Akamai team.';
  }
  const lack = source.version === undefined && lackInState({ difference, source }, live.secretPaths);
  return lack ? `No version on Akamai holds state's value any more, and ${lack}. Run an apply.` : undefined;
}

/** What the normal form has lost of a value, so that writing it from state would not be faithful. */
function lackInState({ difference, source }: SourcedDifference, secretPaths: readonly Path[]): string | undefined {
  const { path, kind, state } = difference;
  if (state === undefined || kind === 'moved') return undefined;
  if (digestsIn(state).length > 0 && path.reduce(below, [...secretPaths]).length > 0)
    return 'it is marked as sensitive, which hides whether it is text, a number or a switch';
  const lacks = leavesOf(path.at(-1) ?? '', state).map(([key, value]) => {
    if (isUnreadable(value)) return 'state does not reveal it';
    if (path[0] === 'hostnames') return lackInHostname(key, value, valueAt(source.content, ...path.slice(0, 2)));
    return key === 'customOverride' && value !== '' ? "Driftline keeps only a custom override's id" : undefined;
  });
  return lacks.find(Boolean);
}

function lackInHostname(key: string, value: Value, hostname: Value | undefined): string | undefined {
  if (key !== 'cname_to' && key !== 'cert_provisioning_type') return undefined;
  if (value === '') return `state leaves its ${key} open`;
  if (value !== 'CCM') return undefined;
  if (isBlank(valueAt(hostname, 'ccm_certificates') ?? '')) return 'state lacks the ids of its certificates';
  return Object.keys(CCM_SETTINGS).some((block) => valueAt(hostname, block) === undefined)
    ? 'state does not say whether it has mutual TLS or TLS settings'
    : undefined;
}

/** A version has every block of a hostname, and the state of an older provider only some. */
function isAsRecorded(recorded: Value | undefined, found: Value | undefined, [field]: Path): boolean {
  if (field !== 'hostnames' || !isGroup(recorded)) return isSameValue(recorded, found);
  return Object.entries(recorded.entries).every(([key, value]) => isSameValue(value, valueAt(found, key)));
}

function leavesOf(key: string, value: Value): [string, Value][] {
  return isGroup(value) ? Object.entries(value.entries).flatMap((entry) => leavesOf(...entry)) : [[key, value]];
}
