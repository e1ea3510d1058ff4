import { Failure } from '../../core/failure.ts';
import type { Source, SourceContext } from '../source.ts';
import type { HcpSettings } from './settings.ts';

export function hcpSource(settings: HcpSettings, _context: SourceContext): Source {
  return { name: settings.type, list: () => Promise.reject(new Failure('This source cannot be read yet.')) };
}
