import { digestsIn } from '../../../../core/secrets/secrets.ts';
import { type JsonObject, own } from '../../../../core/value/json.ts';
import { valueAt } from '../../../../core/value/value.ts';
import { type Answer, NoAnswer } from '../../../../http/exchange.ts';
import type { WriteContext } from '../../../kit/write/ops.ts';
import { type FastlyClient, versionPath } from '../../api/client.ts';
import { bodyOf } from '../../api/errors.ts';
import { AnyObject } from '../../api/schemas.ts';
import { isLogging } from '../../read/raw-version.ts';
import type { IntentOf } from '../intents.ts';
import { payloadOf, restOf, toApi } from './encoding.ts';
import { callOf, type EditAction, isAddressedById, partAt, readPart, titleOf } from './parts.ts';
import { type Fields, fieldsIn, meets, unmetFields, wantedFields } from './values.ts';

interface PartEditor {
  isDone(): Promise<boolean>;
  send(): Promise<void>;
}

/** Carries out one step that edits one part of a draft. */
export function partEditor(intent: IntentOf<'edit'>, client: FastlyClient, context: WriteContext): PartEditor {
  const { service, platform, action, secretsFrom } = intent;
  const { changes } = intent.values;
  const { writer, mask, unmask } = context;
  const part = partAt(platform, changes[0]?.path ?? []);
  const { block, name } = part;
  const title = titleOf([block, name]);

  async function read(version: number | null): Promise<JsonObject | undefined> {
    return version === null ? undefined : readPart(client, { service, version }, platform, part);
  }

  async function request(what: EditAction, values?: JsonObject): Promise<Answer> {
    const key = isAddressedById(part) && what !== 'create' ? await idInDraft() : name;
    const { method, path } = callOf(part, what, versionPath(intent), key);
    return writer.write(method, path, values && payloadOf(part, values, method));
  }

  async function write(what: EditAction, values?: JsonObject): Promise<void> {
    draftAnswer(await request(what, values), `change ${title}`);
  }

  async function idInDraft(): Promise<string> {
    const id = (await read(intent.version))?.id;
    if (typeof id !== 'string') throw new NoAnswer(`The draft does not show ${title}.`);
    return id;
  }

  /** Sets are completed from the base, which is locked, so that a stale read of the draft can do no harm. */
  async function readWanted(): Promise<Fields> {
    const before = action === 'create' ? undefined : await read(intent.base);
    const wanted = wantedFields(part, changes, fieldsIn(part, before, mask));
    // A director's members are records of their own.
    wanted.delete('backends');
    return wanted;
  }

  /** Answers with what is still to be set: a blank field is not sent, and Fastly may have filled it in. */
  async function create(wanted: Fields, source: JsonObject | undefined): Promise<Fields> {
    const values = {
      ...restOf(source, part, wanted.keys()),
      ...(await inApiTerms(wanted, source)),
      ...(block.endsWith('snippet') && { dynamic: block === 'dynamicsnippet' }),
      name,
    };
    const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null && value !== ''));
    // The provider sends an empty format where it has none, and Fastly may treat that unlike one that is left out.
    const answer = await request('create', isLogging(block) ? { format: '', ...given } : given);
    // An earlier attempt arrived after all.
    if (answer.status === 409) return wanted;
    return unmetFields(wanted, fieldsIn(part, draftAnswer(answer, `change ${title}`), mask), mask);
  }

  /** A value is spelt as the source version spells it, since state cannot tell a 0 from nothing set. */
  async function inApiTerms(wanted: Fields, source?: JsonObject): Promise<JsonObject> {
    const inSource = fieldsIn(part, source, mask);
    const values: Record<string, unknown> = {};
    for (const [name, field] of Object.entries(part.fields)) {
      const [value, key] = [wanted.get(name), field.api ?? name];
      if (value === undefined) continue;
      const spelt = source && own(source, key);
      const mayCopy = secretsFrom === 'source' || digestsIn(value).length === 0;
      const isCopied = mayCopy && spelt !== undefined && meets(value, valueAt(inSource, name), mask);
      values[key] = isCopied ? spelt : toApi(name, field, await unmask(value));
    }
    // A codec displaces the gzip level. State may leave that level to Fastly, so no difference would bring it back.
    const level = source?.gzip_level;
    const clearsCodec = 'compression_codec' in values && !values.compression_codec;
    const isLevelWanted = level !== undefined && (Number(level) === 0 || secretsFrom === 'source');
    return clearsCodec && isLevelWanted ? { gzip_level: level, ...values } : values;
  }

  return {
    async isDone(): Promise<boolean> {
      const found = await read(intent.version);
      if (action === 'delete') return found === undefined;
      return found !== undefined && unmetFields(await readWanted(), fieldsIn(part, found, mask), mask).size === 0;
    },
    async send(): Promise<void> {
      if (action === 'delete' || action === 'make-main') return write(action);
      const wanted = await readWanted();
      if (block === 'http3') return write((await inApiTerms(wanted)).http3 ? 'create' : 'delete');
      const source = await read(intent.source);
      const unmet = action === 'create' ? await create(wanted, source) : wanted;
      if (unmet.size > 0) await write('update', await inApiTerms(unmet, source));
    },
  };
}

/** A new draft may not be writable at once, and what is to be deleted may be gone already. The probe tells which. */
export function draftAnswer(answer: Answer, what: string): JsonObject {
  if (answer.status === 404) throw new NoAnswer('Fastly answered HTTP 404 for the draft.');
  return bodyOf(answer, AnyObject.catch({}), what);
}
