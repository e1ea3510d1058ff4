import { productNamed } from '../rules/products.ts';
import { type Input, isInput } from '../schema/fields.ts';
import { KINDS, type Kind } from '../schema/kinds.ts';
import { createHarness, type Harness, type Reply } from './harness.ts';

/** A request to Fastly and its answer. */
export interface Exchange {
  readonly method: string;
  readonly url: string;
  readonly requestContentType?: string | null;
  readonly requestBody?: string | null;
  readonly status: number;
  readonly body: unknown;
}

/** Puts the account in the state that an exchange presumes, and returns the path to send it to. */
type Arrange = (fastly: Harness, exchange: Exchange, path: string) => string | Promise<string>;

const DRAFT = '/service/shop/version/2';

const LIMITER = { name: 'limit', action: 'log_only', rps_limit: 10, window_size: 1, penalty_box_duration: 1 };

/** Enough to create an object of any kind, for exchanges that do not show the object. */
export const ANY_OBJECT = {
  address: 'example.com',
  statement: 'true',
  dst: 'http.X',
  content: '#',
  resource_id: 'store',
};
export const ANY_OF_KIND: Partial<Record<Kind, Input>> = {
  condition: { type: 'REQUEST' },
  header: { type: 'request', action: 'set' },
  snippet: { type: 'recv' },
  'rate-limiters': LIMITER,
};

/** Sends a recorded request to a fresh simulator, with the recording's ids exchanged for the simulator's. */
export async function replay(exchange: Exchange): Promise<Reply> {
  const fastly = createHarness();
  await fastly.send('POST /service/shop/version');
  const { pathname, search } = new URL(exchange.url);
  const generic = pathname.replace(/(\/services?\/)\w{20,}/, '$1shop').replace(/\/version\/\d+/, '/version/2');
  const text = (exchange.requestBody ?? '')
    .replace(/(?<="id":")\w+/, aclEntryId(fastly))
    .replace(/(?<="service_id":")\w+/, 'shop');
  const arrange = ARRANGEMENTS.find(([pattern]) => pattern.test(generic))?.[1];
  const path = (await arrange?.(fastly, exchange, generic)) ?? generic;

  const body = exchange.requestContentType?.includes('json') ? { json: JSON.parse(text) } : { form: text || undefined };
  const token = path === '/tokens/self' ? fastly.addToken({ services: ['shop'] }) : fastly.token;
  return fastly.send(`${exchange.method} ${path}${search}`, { ...body, token });
}

const objects: Arrange = async (fastly, { method, status, body }, path) => {
  const rest = path.replace(`${DRAFT}/`, '').replace(/^\//, '');
  const kind = KINDS.find((candidate) => `${rest}/`.startsWith(`${candidate}/`));
  if (!kind || status === 404 || (method === 'POST' && status !== 409)) return path;

  const [key] = rest.slice(kind.length + 1).split('/');
  const isById = kind === 'rate-limiters' || kind === 'resource';
  const shown = method === 'DELETE' || status !== 200 ? [{ ...ANY_OBJECT, ...ANY_OF_KIND[kind] }] : [body].flat();
  const duplicateName = /'(.+)'/.exec(String(isInput(body) && body.detail))?.[1];
  let id = '';
  for (const object of shown.filter(isInput)) {
    const name = key && !isById ? decodeURIComponent(key) : (duplicateName ?? object.name ?? 'any');
    const created = await fastly.send(`POST ${DRAFT}/${kind}`, { json: { ...object, name } });
    id = String(isInput(created.body) && created.body.id);
    for (const backend of [object.backends ?? []].flat()) {
      await fastly.send(`POST ${DRAFT}/director/${name}/backend/${backend}`);
    }
  }
  return key && isById ? path.replace(key, id) : path;
};

const items: Arrange = ({ account }, { method, requestBody }, path) => {
  const batch: Input[] = method === 'PATCH' ? JSON.parse(String(requestBody)).items : [];
  const keys = batch.filter(({ op }) => op !== 'create').map(({ item_key }) => String(item_key));
  const present = Object.fromEntries([...keys, /\/item\/(.+)/.exec(path)?.[1] ?? 'any'].map((key) => [key, 'value']));
  account.putItems('shop', 'flags', present);
  return path
    .replace(/(?<=\/dictionary\/)\w+/, account.objectId('shop', 'dictionary', 'flags'))
    .replace(/(?<=\/config\/)\w+/, account.createConfigStore(present));
};

const aclEntries: Arrange = (fastly, _, path) =>
  path
    .replace(/(?<=\/acl\/)\w+/, fastly.account.objectId('shop', 'acl', 'office'))
    .replace(/(?<=\/entry\/)\w+/, aclEntryId(fastly));

function aclEntryId({ account }: Harness): string {
  return String(account.aclEntries('shop', 'office')[0]?.id);
}

const services: Arrange = ({ account }, { method, url, status, body }, path) => {
  if (!isInput(body)) {
    for (let n = 0; n < 200; n++) account.createService({ name: `service-${n}`, activate: false });
    return path;
  }
  if (isInput(body.active_version)) {
    // A recorded answer has more keys than a declaration; the simulator ignores them.
    const { backends, domains } = body.active_version as Record<string, { name: string }[]>;
    return path.replace('shop', account.createService({ name: 'recorded', backend: backends, domain: domains }));
  }
  if (url.includes('/search')) account.rename('shop', String(body.name));
  if (method === 'DELETE' || body.active_version === null) account.deactivate('shop');
  if (status === 400) account.deleteService('shop');
  return path;
};

const domains: Arrange = ({ account }, { status }, path) => {
  if (status === 201) return path;
  const id = account.createDomain('1.fastly-sdk-gofastly-testing.com', { description: 'any' });
  return path.replace(/(?<=\/domains\/)\w+/, id);
};

const events: Arrange = ({ account }, _, path) => {
  account.edit('shop', 2, { 'logging/elasticsearch': [{ name: 'search' }] });
  return path.replace(/(?<=\/events\/)\w+/, String(account.events('shop').at(-1)?.id));
};

const products: Arrange = ({ account }, { status }, path) => {
  const product = productNamed(path.split('/')[3] ?? '');
  if (status !== 400) account.enableProduct('shop', product, { workspace_id: 'workspace' });
  return path;
};

const singles: Arrange = ({ account }, { status }, path) => {
  account.enableProduct('shop', 'image_optimizer');
  account.edit('shop', 2, { http3: status !== 404 });
  return path;
};

const ARRANGEMENTS: readonly [RegExp, Arrange][] = [
  [/^\/service(\/shop|\/search|\/shop\/details)?$/, services],
  [/^\/domain-management/, domains],
  [/^\/events/, events],
  [/^\/enabled-products/, products],
  [/\/(http3|image_optimizer_default_settings)$/, singles],
  [/^\/service\/shop\/acl\//, aclEntries],
  [/^\/service\/shop\/dictionary\/|\/info$|\/stores\/config\//, items],
  [
    /^\/service\/shop\/snippet\//,
    ({ account }) => `/service/shop/snippet/${account.objectId('shop', 'snippet', 'blocklist')}`,
  ],
  [
    /\/director\/.+\/backend\//,
    ({ account }, { method }, path) => {
      if (method !== 'POST') account.edit('shop', 2, (draft) => draft.addMember('director', 'backend'));
      return path;
    },
  ],
  [
    /\/package$/,
    ({ account }) => {
      const declaration = {
        name: 'app',
        type: 'wasm',
        package: { name: 'app', source: 'a' },
        activate: false,
      } as const;
      return `/service/${account.createService(declaration)}/version/1/package`;
    },
  ],
  [/\/version\/2\/|^\/rate-limiters\//, objects],
];
