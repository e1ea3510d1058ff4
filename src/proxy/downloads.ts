import type { AuditLine } from '../api/audit.ts';
import { ExportedEpisode } from '../api/export.ts';
import { formatPath } from '../core/diff/difference.ts';

type Format = 'csv' | 'json';

const TYPES: Record<Format, string> = { csv: 'text/csv; charset=utf-8', json: 'application/json' };

export function episodesFile(episodes: readonly ExportedEpisode[], format: Format): Response {
  if (format === 'json') return download('episodes', format, JSON.stringify({ schema: 1, episodes }, null, 2));
  const rows = episodes.map((episode) => ({ ...episode, path: formatPath(episode.path) }));
  return download('episodes', format, csv(Object.keys(ExportedEpisode.shape), rows));
}

export function auditFile(lines: readonly AuditLine[], format: Format): Response {
  const entries = lines.map((line) => ({ ...line, at: new Date(line.at).toISOString() }));
  const columns = ['position', 'at', 'actor', 'action', 'service', 'serviceName', 'summary', 'reason', 'repair'];
  return download(
    'audit',
    format,
    format === 'json' ? JSON.stringify({ schema: 1, entries }, null, 2) : csv(columns, entries),
  );
}

function download(name: string, format: Format, body: string): Response {
  const disposition = `attachment; filename="driftline-${name}.${format}"`;
  return new Response(body, {
    headers: { 'content-type': TYPES[format], 'content-disposition': disposition, 'cache-control': 'no-store' },
  });
}

/** Excel reads a file as UTF-8 only after a byte order mark. */
function csv(columns: readonly string[], rows: readonly Record<string, unknown>[]): string {
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  return `\uFEFF${lines.map((line) => `${line.map(cell).join(',')}\r\n`).join('')}`;
}

function cell(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  // A spreadsheet would run text that starts like a formula.
  const inert = /^(\s*[=+\-@]|[\t\r])/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}
