import { fonts } from './fleet/apps.ts';
import { docs, previews } from './fleet/websites.ts';
import { at, type ScriptEntry } from './script.ts';
import { on, type Team } from './team.ts';

const BLOCK = {
  name: 'block scraper',
  type: 'recv',
  content: 'if (req.http.User-Agent ~ "^HarvestBot/") {\n  error 403 "Forbidden";\n}\n',
} as const;

/** Marco pastes one snippet into four services, and rolls each back once the scraper has gone. */
export function blockedScraper({ marco }: Team): ScriptEntry[] {
  return [docs, fonts, ...previews].flatMap((service, index) => {
    const { id } = service.declaration;
    let before = 0;
    return on(service, [
      at(12, 20 - 2 * index, () => {
        before = marco.activeVersion(id) ?? before;
        marco.change(id, { snippet: [BLOCK] }, 'INC-403 block the scraper');
      }),
      at(10, 50 - index, () => marco.activate(id, before)),
    ]);
  });
}
