// What a user can send with a report of a fault. It is built from words of Driftline's own, numbers and types.
// No message goes in, since any may hold a name, and nothing is copied in order to be masked afterwards.
import { groupBy, unique } from '../../core/collections.ts';
import type { LoggedCall } from '../../http/call-log.ts';
import { fieldNamesIn } from '../../http/parse-answer.ts';
import type { DoctorReport } from './doctor.ts';
import { shapeOf, type Vocabulary, vocabularyOf } from './shape.ts';
import type { TestRead } from './test-reads.ts';

const API_VERSION = /^\d{4}-\d\d-\d\d(-preview)?$/;

export function supportFileOf(
  { subjects, formats, testReads, connections }: DoctorReport,
  versions: Readonly<Record<string, string>>,
): object {
  return {
    schema: 1,
    versions,
    stateFormats: formats,
    checks: subjects.map(({ scope, type, checks }) => ({ scope, type, statuses: checks.map(({ status }) => status) })),
    connections: connections.flatMap((connection) => {
      const { provider, meter } = connection;
      const tried = testReads.filter(({ target }) => target.connection === connection);
      const sent = meter?.log ?? [];
      if (tried.length + sent.length === 0) return [];
      const tables = tried.flatMap(({ target }) => target.resources.map((one) => provider.tableOf?.(one) ?? {}));
      const inSchemas = unique(sent.flatMap(({ schemas }) => schemas)).flatMap((schema) => [...fieldNamesIn(schema)]);
      const vocabulary = vocabularyOf(tables, [...inSchemas, ...(provider.answerFields?.() ?? [])]);
      return { cdn: provider.name, services: tried.map(describeTestRead), calls: describeCalls(sent, vocabulary) };
    }),
  };
}

function describeTestRead({ kind, target, problems }: TestRead): object {
  const byKind = groupBy(target.resources, (resource) => resource.kind);
  return {
    kind,
    resources: Object.fromEntries([...byKind].map(([name, { length }]) => [name, length])),
    setbacks: problems.map(({ part, status, frames }) => ({ part, status, frames })),
  };
}

/** Calls that went alike are one entry. */
function describeCalls(calls: readonly LoggedCall[], vocabulary: Vocabulary): object[] {
  const described = calls.map(({ pattern, query, status, misfit, body }) => ({
    body,
    about: {
      call: pattern,
      apiVersion: API_VERSION.exec(String(query['api-version']))?.[0],
      status,
      notUnderstood: misfit,
    },
  }));
  return [...groupBy(described, ({ about }) => JSON.stringify(about)).values()].map((alike) => {
    const about = alike[0]?.about;
    const bodies = typeof about?.status === 'number' ? alike.map(({ body }) => body) : [];
    return { ...about, count: alike.length, shape: shapeOf(bodies, vocabulary) };
  });
}
