import type { Diagram, ResourceReport } from '../../../core/diff/report.ts';
import { type Group, keysAt, numberAt, textAt } from '../../../core/value/value.ts';
import type { ArmId, Kind } from '../ids.ts';
import { EditableProfile, hostsOf, isEnabled, originGroupOf, PATTERNS, type Part } from '../profile.ts';
import { gapAmong, type StateAndLive } from '../read/live.ts';

const COLUMNS = ['Domains', 'Routes', 'Origin groups', 'Origins'];
const DRAWN: Partial<Record<Kind, number>> = {
  'custom-domain': 0,
  endpoint: 0,
  route: 1,
  'origin-group': 2,
  origin: 3,
};

type Link = readonly [from: ArmId, to: ArmId];

/** Undefined unless both sides were read whole, since a gap would look like a missing link, or like a match. */
export function diagramOf({ declared, live }: StateAndLive, reports: readonly ResourceReport[]): Diagram | undefined {
  if (gapAmong(live, ...(Object.keys(DRAWN) as Kind[]))) return undefined;
  const reportsByKey = new Map(reports.map((report) => [report.key, report]));
  const diagram: Diagram = { columns: COLUMNS, nodes: [], links: [] };
  const parts = new EditableProfile<Part>([...declared.all, ...live.parts.all]);

  for (const part of parts.all.sort((a, b) => (a.id.key < b.id.key ? -1 : 1))) {
    const [state, found, column] = [declared.get(part.id), live.parts.get(part.id), DRAWN[part.id.kind]];
    if (column === undefined) continue;
    const { status, differences = [] } = reportsByKey.get(state?.owner.key ?? '') ?? {};
    if (status === 'unknown') return undefined;
    diagram.nodes.push({
      id: part.id.key,
      column,
      ...captionOf(part.id, found?.shown ?? part.fields),
      status: !found ? 'missing' : !state ? 'extra' : differences.length > 0 ? 'changed' : 'same',
      isDisabled: !isEnabled(part) || undefined,
      resource: state?.owner.key,
    });

    const [wanted, actual] = [linksOf(state), linksOf(found)];
    // A link in a field that is ignored, or that state does not have, is whatever live says.
    const mayDiffer = !state || !found || differences.some(({ path }) => /domain|origin_group/.test(path[0] ?? ''));
    for (const [name, [from, to]] of new Map(mayDiffer ? [...wanted, ...actual] : actual)) {
      const status = !actual.has(name) ? 'missing' : mayDiffer && !wanted.has(name) ? 'extra' : 'same';
      if (parts.has(from) && parts.has(to)) diagram.links.push({ from: from.key, to: to.key, status });
    }
  }
  return diagram;
}

function linksOf(part: Part | undefined): Map<string, Link> {
  const links: Link[] = [];
  if (part?.id.kind === 'origin' && part.id.parent) links.push([part.id.parent, part.id]);
  if (part?.id.kind === 'route') {
    const originGroup = originGroupOf(part);
    links.push(...hostsOf(part).map((host): Link => [host, part.id]));
    if (originGroup) links.push([part.id, originGroup]);
  }
  return new Map(links.map((link) => [`${link[0].key} ${link[1].key}`, link]));
}

function captionOf({ kind, name }: ArmId, fields: Group): { label: string; detail?: string } {
  const host = textAt(fields, 'host_name');
  if (kind === 'endpoint') return { label: host || name, detail: 'default domain' };
  if (kind === 'custom-domain') return { label: host || name };
  if (kind === 'route') return { label: name, detail: keysAt(fields, PATTERNS).join(', ') };
  const weight = numberAt(fields, 'weight');
  // A card cuts a long detail off at its end.
  return { label: name, detail: [weight && `weight ${weight}`, host].filter(Boolean).join(', ') || undefined };
}
