// `ignore_changes` says that an apply leaves a field alone, and not that any value of it is harmless. So a provider
// reads and raises its findings as if there were none, and only then are the differences set apart.
import { oncePerObject } from '../../core/collections.ts';
import { sortByIgnores } from '../../core/diff/ignores.ts';
import type { Diagram, ResourceReport } from '../../core/diff/report.ts';
import type { Ignore, Resource } from '../../core/value/resource.ts';
import type { Account, Assessment, ManagedService } from '../../providers/provider.ts';

/** The same account, whose reads never see what the code ignores. */
export function ignoringAfterwards(account: Account): Account {
  const afterwards =
    (read: Account['assess']): Account['assess'] =>
    async (service, priority, fleet) =>
      withIgnored(await read(bare(service), priority, fleet.map(bare)), service);
  return {
    ...account,
    assess: afterwards((...asked) => account.assess(...asked)),
    reread: account.reread && afterwards(account.reread),
    scan: (fleet, priority) => {
      const scan = account.scan(fleet.map(bare), priority);
      return {
        ...scan,
        checkServing: async (service) => {
          const { report, ...check } = await scan.checkServing(bare(service));
          return report ? withIgnored({ ...check, report }, service) : check;
        },
        assess: async (service) => withIgnored(await scan.assess(bare(service)), service),
      };
    },
  };
}

const fromCode = ({ ignores }: Resource): Ignore[] => ignores.filter(({ isFromCode }) => isFromCode);
const hasAny = ({ ignores }: Resource): boolean => ignores.some(({ isFromCode }) => isFromCode);

// Providers keep what they work out by the identity of these objects.
const bareResource = oncePerObject(
  (resource: Resource): Resource =>
    hasAny(resource) ? { ...resource, ignores: resource.ignores.filter(({ isFromCode }) => !isFromCode) } : resource,
);
const bare = oncePerObject(
  (service: ManagedService): ManagedService =>
    service.resources.some(hasAny) ? { ...service, resources: service.resources.map(bareResource) } : service,
);

function withIgnored<Found extends Pick<Assessment, 'report'>>(found: Found, { resources }: ManagedService): Found {
  const ignoring = new Map(resources.filter(hasAny).map((resource) => [resource.key, resource]));
  if (ignoring.size === 0) return found;
  const reports = found.report.resources.map((report): ResourceReport => {
    const resource = ignoring.get(report.key);
    if (!resource) return report;
    const { drift, ignored } = sortByIgnores(report.differences, fromCode(resource), resource.fields);
    const status = report.status === 'drifted' && drift.length === 0 ? 'in-sync' : report.status;
    return { ...report, status, differences: drift, ignored: [...report.ignored, ...ignored] };
  });
  const diagram = found.report.diagram && withoutIgnoredMarks(found.report.diagram, reports);
  return { ...found, report: { ...found.report, resources: reports, ...(diagram && { diagram }) } };
}

function withoutIgnoredMarks(diagram: Diagram, reports: readonly ResourceReport[]): Diagram {
  const same = new Set(reports.filter(({ differences }) => differences.length === 0).map(({ key }) => key));
  const nodes = diagram.nodes.map((node) =>
    node.status === 'changed' && same.has(node.resource ?? '') ? { ...node, status: 'same' as const } : node,
  );
  return { ...diagram, nodes };
}
