import type { AuditFilter, AuditLine, AuditQuery, AuditView } from '../../api/audit.ts';
import { kindOf } from '../../core/audit.ts';
import type { Store } from '../../store/store.ts';

const PAGE = 500;

/** The keys of the services that a reader may see, where that is not all. */
type Visible = { visible?: ReadonlySet<string> };

export async function auditView(store: Store, query: AuditQuery & Visible): Promise<AuditView> {
  const entries: AuditLine[] = [];
  for await (const line of matching(store, query)) {
    if (entries.length === PAGE) return { entries, next: entries.at(-1)?.position };
    entries.push(line);
  }
  return { entries };
}

/** Oldest first. */
export async function wholeAudit(store: Store, filter: AuditFilter & Visible): Promise<AuditLine[]> {
  const entries: AuditLine[] = [];
  for await (const line of matching(store, filter)) entries.push(line);
  return entries.reverse();
}

async function* matching(store: Store, query: AuditQuery & Visible): AsyncGenerator<AuditLine> {
  const names = await store.services.names(query.service);
  for (let { before } = query; ; ) {
    const page = await store.audit.latest(PAGE, { ...query, before });
    yield* page
      .map((entry) => ({ ...entry, serviceName: names.get(entry.service) }))
      .filter((line) => matches(line, query) && (query.visible?.has(line.service) ?? true));
    if (page.length < PAGE) return;
    before = page.at(-1)?.position;
  }
}

function matches(line: AuditLine, filter: AuditFilter): boolean {
  const { actor = line.actor, kind = kindOf(line), repair = line.repair, q = '' } = filter;
  const texts = [line.actor, line.action, line.dismissal, line.service, line.serviceName, line.summary, line.reason];
  const [text, words] = [texts.join(' ').toLowerCase(), q.toLowerCase().split(/\s+/)];
  const hasWords = words.every((word) => text.includes(word));
  return actor === line.actor && kind === kindOf(line) && repair === line.repair && hasWords;
}
