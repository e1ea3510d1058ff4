import { Failure } from '../../core/failure.ts';
import type { Source, SourceContext } from '../source.ts';
import type { HttpSettings } from './settings.ts';

export function httpSource(settings: HttpSettings, _context: SourceContext): Source {
  return { name: settings.type, list: () => Promise.reject(new Failure('This source cannot be read yet.')) };
}
