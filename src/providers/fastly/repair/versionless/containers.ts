// A version declares a dictionary, an ACL or a dynamic snippet, and a resource of its own fills it.
import { quoted } from '../../../../core/text/words.ts';
import { own } from '../../../../core/value/json.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { keysAt, type Path, textAt } from '../../../../core/value/value.ts';
import type { Place } from '../../../kit/write/versionless/target.ts';
import type { ManagedService } from '../../../provider.ts';
import { idIn } from '../../compare/versionless.ts';
import { platformOf } from '../../kinds/index.ts';

/** By the kind of the resource that fills them: the service's block that declares one, and the attribute with its id. */
const CONTAINERS: Readonly<Record<string, { kind: string; noun: string; block: string; attribute: string }>> = {
  'dictionary-items': { kind: 'dictionary', noun: 'dictionary', block: 'dictionary', attribute: 'dictionary_id' },
  'acl-entries': { kind: 'acl', noun: 'ACL', block: 'acl', attribute: 'acl_id' },
  'snippet-content': { kind: 'snippet', noun: 'dynamic snippet', block: 'dynamicsnippet', attribute: 'snippet_id' },
};

/** `declaration` is where the service's own resource has it, such as `dictionary › flags`. */
export function containerOf(
  service: ManagedService,
  resource: Resource,
): { place: Place; declaration?: Path } | undefined {
  const container = own(CONTAINERS, resource.kind);
  if (!container) return undefined;
  const { kind, noun, block, attribute } = container;
  const [id, state] = [idIn(resource, attribute), service.resources.find(platformOf)?.fields];
  const name = keysAt(state, block).find((key) => textAt(state, block, key, attribute) === id);
  const place = { kind, service: service.id, id, label: `${noun} ${quoted(name ?? id)}` };
  return { place, declaration: name === undefined ? undefined : [block, name] };
}
