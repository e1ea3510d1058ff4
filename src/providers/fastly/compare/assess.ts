import type { Finding } from '../../../core/diff/finding.ts';
import { reportOn } from '../../../core/diff/new-report.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { explain, Failure, fallBackOn } from '../../../core/failure.ts';
import { type Mask, maskLike, maskPaths } from '../../../core/secrets/mask.ts';
import type { ServedReading } from '../../../core/served/served.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isWithin, valueAt } from '../../../core/value/value.ts';
import type { Comparison, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { SERVICE_TABLES } from '../fields/service.ts';
import { outageFindings } from '../findings/outage.ts';
import { notesOf } from '../history/notes.ts';
import { declarationIn, unmanagedResult } from '../kinds/contents.ts';
import { platformOf } from '../kinds/index.ts';
import type { SeenService } from '../read/last-seen.ts';
import type { FindAdditions } from '../read/unmanaged.ts';
import { VersionReader } from '../read/version-reader.ts';
import {
  activeVersion,
  isServing,
  label,
  lagsBehindState,
  lineOf,
  listingStamp,
  recordedBy,
  versionNotes,
  versionToCompare,
} from '../read/versions.ts';
import { versionInState } from '../repair/activate.ts';
import { nameFact, type ScannedService, versionFacts } from '../repair/settled.ts';
import { titleOf } from '../repair/versioned/parts.ts';
import { readBeside } from './beside.ts';
import { droppedBackends, emptyDirectors } from './directors.ts';
import { readHostnames } from './hostnames.ts';
import { checkNamedVersion, compareService, extrasToRead, type ServiceReading } from './service.ts';

/** Everything about one service that exists: its differences, its findings, and the repairs that they allow. */
export async function assessService(
  service: ManagedService,
  { live, lastServed }: SeenService,
  context: ReadContext,
  additionsTo: FindAdditions,
): Promise<Comparison> {
  const main = service.resources.find(platformOf);
  const platform = (main && platformOf(main)) ?? (live.type === 'wasm' ? 'compute' : 'vcl');
  const versions = new VersionReader(context, service, platform);
  const recorded = recordedBy(main);
  if (lagsBehindState(live, recorded))
    throw new Failure(
      `State records v${recorded.active} as active, and Fastly does not show that version yet. Its reads can lag behind an apply; try again shortly.`,
    );
  const served = activeVersion(live) ?? lastServed?.version;
  const compared = versionToCompare(live, recorded, served);

  const stamp = listingStamp(live);
  const reading = { ...context, live, stamp, platform, versions, served, compared };
  const resources = await Promise.all(
    service.resources.map(async (resource): Promise<ResourceReport> => {
      const report = await ((await reportWithoutReading(resource, reading)) ??
        context.comparePlain(resource, service, stamp) ??
        assessMain(resource, service, reading));
      const declaration = declarationIn(main?.fields, resource);
      return declaration ? { ...report, container: titleOf(declaration) } : report;
    }),
  );
  // Known from the service list alone, so it is reported even when the rest could not be read.
  const owner = resources.find(({ key }) => key === main?.key) ?? resources[0];
  owner?.findings.unshift(...outageFindings(live, recorded, lastServed));
  const [additions, hostnames] = await Promise.all([
    additionsTo(service, live),
    readHostnames(service, resources, reading),
  ]);
  owner?.findings.push(...additions.findings);

  // The comparison has read these parts already, so they cost no call.
  const extras =
    main && served === compared && owner?.status !== 'unknown' ? extrasToRead(main, platform, compared) : [];
  const clearContent =
    main && !main.fault && served !== undefined
      ? await versions.read(served, extras).catch(fallBackOn(undefined))
      : undefined;
  const content = clearContent && maskPaths(clearContent, main?.secretPaths ?? [], context.mask);
  const { differences = [] } = owner ?? {};
  const read = (version: number): Promise<Group> => versions.readWhole(version);
  const known = { main, live, platform, recorded, lastServed, served, compared, content, clearContent, differences };
  const scanned: ScannedService = { ...known, resources: service.resources, read };

  const note = isServing(live) && notesOf(live, main, context.mask)(label(served));
  const report: Comparison['report'] = {
    consoleUrl: `https://manage.fastly.com/configure/services/${encodeURIComponent(live.id)}`,
    serving: isServing(live) ? 'yes' : 'no',
    versions: {
      served: isServing(live) ? label(served) : undefined,
      state: label(recorded.described),
      compared: label(compared),
    },
    ...(note && { authorsNote: { note } }),
    notes: main
      ? [...versionNotes(live, recorded, compared), ...additions.notes]
      : ['No state holds the service itself, so only these parts of it are compared.'],
    resources,
  };
  return {
    report,
    hostnames,
    served:
      main && served !== undefined && served !== compared ? [besideDraft(main, scanned, context.mask)] : undefined,
    live: { ...scanned, inState: await versionInState(scanned) },
    versionCheck: main && (await checkNamedVersion(main, differences, reading)),
    facts: [...versionFacts(scanned), nameFact(live)],
  };
}

/** State describes a draft, so what was compared is not what is served. */
function besideDraft(
  main: Resource,
  { platform, content, served, compared }: ScannedService,
  mask: Mask,
): ServedReading {
  const unread = content ? `Only the main parts of v${served} were read` : `v${served} was not read`;
  return {
    key: main.key,
    table: SERVICE_TABLES[platform],
    fields: maskLike(content ?? group([]), main.fields, mask),
    whyNotCompared: `${unread}, and no difference is marked in it: state describes v${compared}, which is not active yet.`,
  };
}

async function assessMain(
  resource: Resource,
  { knownFindings }: ManagedService,
  reading: ServiceReading,
): Promise<ResourceReport> {
  if (resource.fault) return reportOn(resource, { status: 'unknown', reason: resource.fault });
  try {
    const comparison = await compareService(resource, reading);
    const fromHistory = directorFindings(knownFindings, reading);
    // Where part of the version could not be read, its differences stand without them.
    const findings = await (comparison.reason ? fromHistory.catch(fallBackOn([])) : fromHistory);
    // Where state still lists the member, its loss is already a difference.
    const isNews = ({ path }: Finding): boolean =>
      !comparison.differences?.some((difference) => difference.kind === 'removed' && isWithin(path, difference.path));
    return reportOn(resource, {
      ...comparison,
      beside: await readBeside(resource, comparison.differences ?? [], reading),
      findings: findings
        .filter(isNews)
        .filter(({ path }) => !resource.ignores.some((ignore) => isUnder(path, ignore.path))),
    });
  } catch (error) {
    return reportOn(resource, { status: 'unknown', reason: explain(error) });
  }
}

async function directorFindings(
  known: Finding[],
  { live, versions, served: number }: ServiceReading,
): Promise<Finding[]> {
  if (number === undefined) return [];
  const read = (version: number): Promise<Group> => versions.read(version);
  const served = await read(number);
  const dropped = await droppedBackends({ served, numbers: lineOf(live, number), read, known });
  return [...dropped, ...emptyDirectors(served)];
}

/** The report on contents that need not or cannot be read. */
async function reportWithoutReading(resource: Resource, reading: ServiceReading): Promise<ResourceReport | undefined> {
  if (resource.fault) return undefined;
  const unmanaged = unmanagedResult(resource);
  if (unmanaged) return reportOn(resource, unmanaged);
  if (resource.kind !== 'dictionary-items') return undefined;
  try {
    const version = await reading.versions.read(reading.compared);
    const dictionary = declarationIn(version, resource);
    if (!dictionary || valueAt(version, ...dictionary, 'write_only') !== true) return undefined;
    const reason = 'The dictionary is write-only, so Fastly does not reveal its items.';
    return reportOn(resource, { status: 'not-compared', reason });
  } catch (error) {
    return reportOn(resource, { status: 'unknown', reason: explain(error) });
  }
}
