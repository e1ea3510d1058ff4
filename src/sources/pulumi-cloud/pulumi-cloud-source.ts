import { Failure } from '../../core/failure.ts';
import type { Source, SourceContext } from '../source.ts';
import type { PulumiCloudSettings } from './settings.ts';

export function pulumiCloudSource(settings: PulumiCloudSettings, _context: SourceContext): Source {
  return { name: settings.type, list: () => Promise.reject(new Failure('This source cannot be read yet.')) };
}
