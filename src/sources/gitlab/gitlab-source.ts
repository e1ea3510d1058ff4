import { Failure } from '../../core/failure.ts';
import type { Source, SourceContext } from '../source.ts';
import type { GitlabSettings } from './settings.ts';

export function gitlabSource(settings: GitlabSettings, _context: SourceContext): Source {
  return { name: settings.type, list: () => Promise.reject(new Failure('This source cannot be read yet.')) };
}
