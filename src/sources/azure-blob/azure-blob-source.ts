import type { Source, SourceContext } from '../source.ts';
import type { AzureBlobSettings } from './settings.ts';

export function azureBlobSource(settings: AzureBlobSettings, _context: SourceContext): Source {
  return { name: settings.type, list: async () => [] };
}
