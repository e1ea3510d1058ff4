// The one repair of a security configuration: a version that production has had, and that matches state, goes back.

import { withSide } from '../../../core/codegen/keeping.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { subjectAt } from '../../../core/diff/hostnames.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import { type Change, takingBack } from '../../../core/repair/change.ts';
import type { Fact, Repair } from '../../../core/repair/repair.ts';
import { count, quotedList } from '../../../core/text/words.ts';
import { codeChangesWith } from '../../kit/codegen/code-changes.ts';
import { defineKinds } from '../../kit/kinds.ts';
import { aheadOfState } from '../../kit/repair/ahead.ts';
import type { Action, Compiled, Repairable, RepairDriver, Reversal } from '../../kit/repair/driver.ts';
import { openPaths } from '../../kit/repair/unrepairable.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { tookEffect, underWayOn } from './activations.ts';
import { between, fromState, isInVersion } from './changes.ts';
import type { Content } from './content.ts';
import { NOT_ON_PRODUCTION, notBlocking } from './findings.ts';
import { keepLive } from './keep.ts';
import { isKind, KINDS, labelOf } from './kinds.ts';
import { activationFor, type ReadConfig } from './live.ts';
import { ACTIVATE, activationSteps, recordsOf, Target } from './ops.ts';

const NO_VERSION = 'It belongs to no version, so activating one does not put it back. An apply restores it.';
const NO_GOOD_VERSION =
  'No version that production has had lately matches state, and Driftline does not edit a security configuration. An apply restores it in a new version, and activates that.';
const NEVER_OFF =
  'Driftline never deactivates a security configuration, so it cannot undo an activation where nothing was active. Deactivate it in Control Center.';

const codeChanges = codeChangesWith(keepLive, defineKinds(KINDS));

export const REPAIR: RepairDriver<ReadConfig> = { list, reverse };

function list(read: ReadConfig, settled: ServiceReport): Repairable {
  const isOff = !read.live.config.productionVersion;
  const open = settled.resources.flatMap((report) =>
    openPaths(report)
      .filter((path) => isVersionOrIn(report, path))
      .map((path) => subjectAt({ resource: report.key, path })),
  );
  const off = settled.resources.flatMap(({ key, findings }) =>
    findings
      .filter(({ rule, severity }) => rule === NOT_ON_PRODUCTION && severity !== 'info')
      .map((one) => subjectOf(key, one)),
  );
  const good = (isOff ? off : open).length > 0 ? goodVersion(read, settled.resources) : undefined;
  return {
    actions: good ? [goBack(read, settled, good, [...off, ...open])] : [],
    restores: [],
    whyNoItem: (report, path) => (!isVersionOrIn(report, path) ? NO_VERSION : good ? undefined : NO_GOOD_VERSION),
  };
}

function isVersionOrIn(report: ResourceReport, path: string[]): boolean {
  return isKind('appsec-activation')(report) || isInVersion(report, path);
}

/** By what it holds: state may name a version that it does not describe, as after a refresh or a partial apply. */
function goodVersion(read: ReadConfig, reports: readonly ResourceReport[]): Content | undefined {
  const { service, earlier, live, notActivated, mask } = read;
  const byKey = new Map(reports.map((report) => [report.key, report]));
  const wanted = service.resources.map((resource) => {
    const { absorbed = [], aheadOfState = [] } = byKey.get(resource.key) ?? {};
    return { ...resource, fields: withSide(withSide(resource.fields, aheadOfState, 'live'), absorbed, 'state') };
  });
  const [moved] = reports.filter(isKind('appsec-activation')).flatMap((one) => [...one.absorbed, ...one.differences]);
  return earlier.find(
    (content) =>
      content.version !== live.config.productionVersion &&
      (!moved || moved.state === content.version) &&
      fromState(content, wanted, mask).every(({ resource, differences }) =>
        differences.every((one) => notActivated.has(subjectOf(resource?.key ?? '', one))),
      ),
  );
}

function goBack(read: ReadConfig, settled: ServiceReport, good: Content, open: readonly string[]): Action {
  const { service, live } = read;
  const [active, target] = [live.config.productionVersion, `v${good.version}`];
  const [owner] = settled.resources;
  const staying = new Set(notBlocking(good, service.resources).map((one) => subjectOf('', one)));
  const ended = notBlocking(read.compared, service.resources).filter((one) => !staying.has(subjectOf('', one)));
  const raised =
    owner?.findings.filter((one) => ended.some((other) => subjectOf('', one) === subjectOf('', other))) ?? [];
  const worst = owner?.findings.find(({ rule }) => rule === NOT_ON_PRODUCTION) ?? raised[0];
  return {
    id: 'activate-good',
    label: `Activate ${target}`,
    problem: worst?.title ?? `v${active} has ${count(open.length, 'difference')} from state`,
    resolves: [...raised.map((one) => subjectOf(owner?.key ?? '', one)), ...open],
    compile(): Compiled {
      const absorbed = settled.resources.flatMap(({ key, absorbed }) =>
        absorbed.map((one) => ({ subject: subjectOf(key, one), change: takingBack(key, one), isAbsorbed: true })),
      );
      const opened = new Set(open);
      const restored = absorbed.filter(({ subject }) => opened.has(subject));
      return {
        ...activating(read, good, opened),
        title: `Activate ${target} of ${settled.name} on production`,
        confirmLabel: `Activate ${target}`,
        undo: active ? `Undo activates v${active} again.` : NEVER_OFF,
        irreversible: active ? undefined : [NEVER_OFF],
        aheadOfState: aheadOfState(restored, service.resources, settled.resources, codeChanges),
      };
    },
  };
}

/** All that activating a version changes, measured between the versions. What is not `open` only comes along. */
function activating(read: ReadConfig, content: Content, open?: ReadonlySet<string>): Omit<Compiled, 'title' | 'undo'> {
  const { service, live, compared, mask } = read;
  const { productionVersion: active, latestVersion } = live.config;
  const target = `v${content.version}`;
  const asChange = (resource: string | undefined, label: string, { path, state, live }: Difference): Change => {
    const isChosen = !open || (resource && open.has(subjectAt({ resource, path })));
    const neededBecause = isChosen ? undefined : `${target} returns as a whole`;
    return { resource, path: resource ? path : [label, ...path], from: live, to: state, neededBecause };
  };
  const inside = between(content, compared, service.resources, mask).flatMap((part) =>
    part.differences.map((one) => asChange(part.resource?.key, labelOf(part), one)),
  );
  const activation = activationFor('PRODUCTION', service.resources);
  const version: Change =
    activation && active
      ? { resource: activation.key, path: ['version'], from: active, to: content.version }
      : { resource: service.resources[0]?.key, path: ['production'], from: active ? `v${active}` : 'none', to: target };

  const hostnames = (side: 'from' | 'to'): string[] =>
    inside
      .filter((one) => one.path.at(-2) === 'host_names' && one[side] !== undefined)
      .map(({ path }) => path.at(-1) ?? '');
  const [lost, gained] = [hostnames('from'), hostnames('to')];
  const along = inside.filter(({ neededBecause }) => neededBecause).length;
  const dropped = inside.filter(({ to }) => to === undefined).length;
  const dangers = [
    lost.length > 0 && `${target} does not protect ${quotedList(lost)}.`,
    gained.length > 0 &&
      `If another security configuration protects ${quotedList(gained)} now, this may take that from it.`,
    along > 0 &&
      `This also takes back ${count(along, 'listed change')} that state does not ask for. One may be an emergency block.`,
    dropped > 0 && `This drops ${count(dropped, 'thing')} that only v${compared.version} has.`,
  ].filter((one) => one !== false);
  const rival = underWayOn('PRODUCTION', live.activations);
  return {
    changes: [...inside, version],
    fromState: [],
    steps: activationSteps(read, content.version),
    effect: `${target} ${active ? `replaces v${active} as a whole` : 'protects its hostnames again'}, within minutes. It has been on production before, so it does not go through staging.`,
    warnings: [
      ...dangers,
      ...(latestVersion === content.version
        ? []
        : [`v${latestVersion} stays the latest version, and the next apply builds on that one.`]),
    ],
    needsTypedName: dangers.length > 0,
    basis: factsOf(read),
    obstacle: rival && `A change to v${rival.version} is under way on production. Wait for it to end.`,
  };
}

function factsOf({ live: { config } }: ReadConfig): Fact[] {
  return [
    { label: 'Version on production', value: config.productionVersion ? `v${config.productionVersion}` : 'none' },
  ];
}

async function reverse(read: ReadConfig, _settled: ServiceReport, repair: Repair): Promise<Reversal> {
  const [sent] = sentWrites(repair, ACTIVATE).map(({ intent }) => Target.parse(intent));
  if (!sent) return {};
  const { config, activations, content } = read.live;
  const [active, { version, replaces }] = [config.productionVersion, sent];
  const rival = underWayOn('PRODUCTION', activations);
  if (rival) return { obstacle: `A change to v${rival.version} is under way on production. Wait for it to end.` };
  if (!recordsOf(sent, activations).some(tookEffect)) return {};
  if (replaces === null) return { obstacle: NEVER_OFF };
  if (!active) return { obstacle: 'Someone has deactivated it on production since.' };
  if (active === replaces) return { obstacle: `v${replaces} is back on production already.` };
  if (active !== version)
    return {
      obstacle: `Someone has activated v${active} since the repair, and going back to v${replaces} would wipe that out. Make the change in Control Center instead.`,
    };
  return activating(read, await content(replaces));
}
