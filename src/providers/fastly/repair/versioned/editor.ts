import type { Change } from '../../../../core/repair/change.ts';
import { digestsIn } from '../../../../core/secrets/secrets.ts';
import { type JsonObject, own } from '../../../../core/value/json.ts';
import { type Value, valueAt } from '../../../../core/value/value.ts';
import type { Method, Segments } from '../../../../http/allow-list.ts';
import { type Answer, NoAnswer } from '../../../../http/exchange.ts';
import type { WriteContext } from '../../../kit/write/ops.ts';
import { FastlyClient, versionPath } from '../../api/client.ts';
import { bodyOf } from '../../api/errors.ts';
import { AnyObject } from '../../api/schemas.ts';
import { isLogging } from '../../read/raw-version.ts';
import type { IntentOf } from '../intents.ts';
import { payloadOf, restOf, toApi } from './encoding.ts';
import { IMAGE_SETTINGS, isAddressedById, type Part, partAt, pathOfKind, readPart, titleOf } from './parts.ts';
import { fieldsIn, meets, unmetFields, wantedFields } from './values.ts';

type Fields = ReadonlyMap<string, Value>;

/** Carries out one step that edits one part of a draft. */
export class PartEditor {
  readonly #intent: IntentOf<'edit'>;
  readonly #changes: Change[];
  readonly #part: Part;
  readonly #context: WriteContext;

  constructor(intent: IntentOf<'edit'>, context: WriteContext) {
    this.#intent = intent;
    this.#changes = intent.values.changes;
    this.#part = partAt(intent.platform, this.#changes[0]?.path ?? []);
    this.#context = context;
  }

  async isDone(): Promise<boolean> {
    const found = await this.#read(this.#intent.version);
    if (this.#intent.action === 'delete') return found === undefined;
    return found !== undefined && this.#unmet(await this.#wanted(), found).size === 0;
  }

  async send(): Promise<void> {
    const { action } = this.#intent;
    if (action === 'delete') return this.#write('DELETE', await this.#pathOfPart());
    if (action === 'make-main') return this.#write('PUT', [...(await this.#pathOfPart()), 'main']);
    const wanted = await this.#wanted();
    if (this.#part.block === 'http3') return this.#switchHttp3(wanted);
    const source = await this.#read(this.#intent.source);
    const unmet = action === 'create' ? await this.#create(wanted, source) : wanted;
    if (unmet.size === 0) return;
    const method = this.#part.block === IMAGE_SETTINGS ? 'PATCH' : 'PUT';
    return this.#write(method, await this.#pathOfPart(), await this.#inApiTerms(unmet, source));
  }

  /** Answers with what is still to be set: a blank field is not sent, and Fastly may have filled it in. */
  async #create(wanted: Fields, source: JsonObject | undefined): Promise<Fields> {
    const { block, name } = this.#part;
    const values = {
      ...restOf(source, this.#part, wanted.keys()),
      ...(await this.#inApiTerms(wanted, source)),
      ...(block.endsWith('snippet') && { dynamic: block === 'dynamicsnippet' }),
      name,
    };
    const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null && value !== ''));
    // The provider sends an empty format where it has none, and Fastly may treat that unlike one that is left out.
    const sent = isLogging(block) ? { format: '', ...given } : given;
    const answer = await this.#context.writer.write('POST', this.#pathOfKind(), payloadOf(this.#part, sent, 'POST'));
    // An earlier attempt arrived after all.
    if (answer.status === 409) return wanted;
    return this.#unmet(wanted, this.#bodyOf(answer));
  }

  async #switchHttp3(wanted: Fields): Promise<void> {
    const { http3 } = await this.#inApiTerms(wanted, undefined);
    return this.#write(http3 ? 'POST' : 'DELETE', this.#pathOfKind());
  }

  /** Sets are completed from the base, which is locked, so that a stale read of the draft can do no harm. */
  async #wanted(): Promise<Fields> {
    const before = this.#intent.action === 'create' ? undefined : await this.#read(this.#intent.base);
    const wanted = wantedFields(this.#part, this.#changes, fieldsIn(this.#part, before, this.#context.mask));
    // A director's members are records of their own.
    wanted.delete('backends');
    return wanted;
  }

  #unmet(wanted: Fields, found: JsonObject): Fields {
    const unmet = unmetFields(wanted, fieldsIn(this.#part, found, this.#context.mask), this.#context.mask);
    return new Map([...wanted].filter(([name]) => unmet.includes(name)));
  }

  /** A value is spelt as the source version spells it, since state cannot tell a 0 from nothing set. */
  async #inApiTerms(wanted: Fields, source: JsonObject | undefined): Promise<JsonObject> {
    const inSource = fieldsIn(this.#part, source, this.#context.mask);
    const values: Record<string, unknown> = {};
    for (const [name, field] of Object.entries(this.#part.fields)) {
      const [value, key] = [wanted.get(name), field.api ?? name];
      if (value === undefined) continue;
      const spelt = source && own(source, key);
      const mayCopy = this.#intent.secretsFrom === 'source' || digestsIn(value).length === 0;
      const isCopied = mayCopy && spelt !== undefined && meets(value, valueAt(inSource, name), this.#context.mask);
      values[key] = isCopied ? spelt : toApi(name, field, await this.#context.unmask(value));
    }
    return { ...this.#levelWithoutCodec(values, source), ...values };
  }

  /** A codec displaces the gzip level. State may leave that level to Fastly, so no difference would bring it back. */
  #levelWithoutCodec(values: JsonObject, source: JsonObject | undefined): JsonObject {
    const level = source?.gzip_level;
    const isCleared = 'compression_codec' in values && !values.compression_codec;
    const isWanted = Number(level) === 0 || this.#intent.secretsFrom === 'source';
    return isCleared && level !== undefined && isWanted ? { gzip_level: level } : {};
  }

  async #read(version: number | null): Promise<JsonObject | undefined> {
    const { service, platform } = this.#intent;
    if (version === null) return undefined;
    return readPart(new FastlyClient(this.#context.writer), { service, version }, platform, this.#part);
  }

  #pathOfKind(): Segments {
    return versionPath(this.#intent, ...pathOfKind(this.#intent.platform, this.#part));
  }

  async #pathOfPart(): Promise<Segments> {
    const { block, name } = this.#part;
    if (name === undefined) return this.#pathOfKind();
    if (!isAddressedById(this.#part)) return [...this.#pathOfKind(), name];
    const id = (await this.#read(this.#intent.version))?.id;
    if (typeof id !== 'string') throw new NoAnswer(`The draft does not show ${titleOf([block, name])}.`);
    return block === 'rate_limiter' ? ['rate-limiters', id] : [...this.#pathOfKind(), id];
  }

  async #write(method: Exclude<Method, 'GET'>, path: Segments, values?: JsonObject): Promise<void> {
    this.#bodyOf(await this.#context.writer.write(method, path, values && payloadOf(this.#part, values, method)));
  }

  #bodyOf(answer: Answer): JsonObject {
    return draftAnswer(answer, `change ${titleOf([this.#part.block, this.#part.name])}`);
  }
}

/** A new draft may not be writable at once, and what is to be deleted may be gone already. The probe tells which. */
export function draftAnswer(answer: Answer, what: string): JsonObject {
  if (answer.status === 404) throw new NoAnswer('Fastly answered HTTP 404 for the draft.');
  return bodyOf(answer, AnyObject.catch({}), what);
}
