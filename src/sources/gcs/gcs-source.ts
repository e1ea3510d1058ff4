import type { Source, SourceContext } from '../source.ts';
import type { GcsSettings } from './settings.ts';

export function gcsSource(settings: GcsSettings, _context: SourceContext): Source {
  return { name: settings.type, list: async () => [] };
}
