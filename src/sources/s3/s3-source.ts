import type { Source, SourceContext } from '../source.ts';
import type { S3Settings } from './settings.ts';

export function s3Source(settings: S3Settings, _context: SourceContext): Source {
  return { name: settings.type, list: async () => [] };
}
