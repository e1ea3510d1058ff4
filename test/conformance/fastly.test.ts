// Every field that a Fastly version holds. The cases are made from the field tables, so a new row is tested too.

import { KINDS, fieldsOf as simulatedFields } from '../../mocks/fastly/schema/kinds.ts';
import { blockName } from '../../mocks/fastly/terraform/dialects.ts';
import { VERSION_TABLES } from '../../src/providers/fastly/fields/service.ts';
import { heldToRecordings } from '../oracles/fastly.ts';
import { served } from '../providers/fastly/versions.ts';
import { createWorld } from '../support/world.ts';
import { conforms, fieldsOf } from './suite.ts';

const IMAGE = 'image_optimizer_default_settings';
const TYPES = { vcl: 'fastly_service_vcl', compute: 'fastly_service_compute' };

/** What an object needs beyond its name. */
const REQUIRED = {
  backend: { address: 'one.example.com' },
  condition: { type: 'REQUEST', statement: 'req.url ~ "^/a"' },
  director: { backends: ['one'] },
  dynamicsnippet: { type: 'recv', dynamic: true },
  gzip: { extensions: 'css', content_types: 'text/css' },
  header: { type: 'request', action: 'set', dst: 'http.A' },
  rate_limiter: {
    ...{ action: 'response', rps_limit: 100, window_size: 10, penalty_box_duration: 2 },
    ...{ http_methods: ['GET'], client_key: ['req.http.A'] },
    response: { status: 429, content: 'Slow down', content_type: 'text/plain' },
  },
  resource_link: { resource_id: 'store1' },
  snippet: { type: 'recv', content: '# one\n' },
  vcl: { content: '# one\n', main: true },
};

/** What each kind's fields can refer to. */
const REFERABLE = {
  condition: { name: 'other', ...REQUIRED.condition },
  healthcheck: { name: 'other' },
  dictionary: { name: 'other' },
  response_object: { name: 'other' },
};

/** A member for each set to gain, and the set as the API then has it. */
const GROWN = {
  backends: ['two', ['one', 'two']],
  client_key: ['req.http.B', ['req.http.A', 'req.http.B']],
  content_types: ['text/html', 'text/css text/html'],
  extensions: ['js', 'css js'],
  headers: ['A: b', ['A: b']],
  http_methods: ['POST', ['GET', 'POST']],
};

/** State leaves a level of 0 to Fastly, and a role rules out keys. */
const STARTS = { gzip_level: { gzip_level: 3 }, iam_role: { access_key: null, secret_key: null } };

const seen = new Set();

/** Logging kinds share most rows. A row gets a round trip of its own once, and after that shares one per kind. */
function isRepeat(block, field, row, simulated) {
  const api = row.api ?? field;
  if (!block.startsWith('logging_') || ['compression_codec', 'iam_role'].includes(api)) return false;
  const shape = JSON.stringify([field, row, simulated[api].type, simulated[api].quoted]);
  const isSeen = seen.has(shape);
  seen.add(shape);
  return isSeen;
}

function another({ type, choices, refersTo, fallback }, current = fallback) {
  if (refersTo) return 'other';
  if (choices) return choices.find((choice) => choice !== String(current));
  if (type === 'bool') return !current;
  return type === 'int' ? (current ?? 0) + 1 : 'a & b=%20\n"c"';
}

function worldWith(platform, declaration = {}, prepare = undefined) {
  const service = {
    id: 'shop',
    name: 'shop',
    ...(platform === 'compute' && { type: 'wasm', package: { name: 'app', source: 'one' } }),
    ...declaration,
    domain: [{ name: 'shop.example.com' }, ...(declaration.domain ?? [])],
  };
  return heldToRecordings(async () => {
    const world = await createWorld({ service });
    prepare?.(world);
    return world;
  });
}

const changing = (edit) => (world) => world.account.change('shop', edit);

function collectionCases(platform, block, { fields }) {
  const kind = block === 'dynamicsnippet' ? 'snippet' : KINDS.find((one) => blockName(TYPES[platform], one) === block);
  const simulated = simulatedFields(kind);
  const name = ['acl', 'dictionary'].includes(block) ? 'it' : 'it (a)/1';
  const secrets = Object.entries(fields).filter(([, { secret }]) => secret);
  const object = {
    name,
    ...Object.fromEntries(secrets.map(([field, { api = field }]) => [api, `SECRET-${field}`])),
    ...REQUIRED[block],
  };
  const around = {
    ...Object.fromEntries(
      Object.values(simulated)
        .filter(({ refersTo }) => refersTo && (platform === 'vcl' || refersTo === 'healthcheck'))
        .map(({ refersTo }) => [refersTo, [REFERABLE[refersTo]]]),
    ),
    ...(block === 'director' && { backend: ['one', 'two'].map((one) => ({ name: one, ...REQUIRED.backend })) }),
  };
  const holding = (changes, prepare) =>
    worldWith(platform, { ...around, [kind]: [{ ...object, ...changes }] }, prepare);
  const put = (changes) => changing({ [kind]: [{ name, ...changes }] });
  const at = `${block} > ${name}`;

  const whole = [
    { name: 'added', createWorld: worldWith(platform, around), drift: put(object), finds: [`added ${at}`] },
    // These come back with a new id, which stays a difference. The tests of restore cover that.
    ...(Object.values(fields).some(({ api }) => api === 'id')
      ? []
      : [
          {
            name: 'removed',
            createWorld: holding(),
            drift: changing((draft) => draft.remove(kind, name)),
            finds: [`removed ${at}`],
          },
        ]),
  ];

  const casesOf = (field, { api = field, type, fields: inner }) => {
    const finds = [`changed ${at} > ${field}`];
    if (api === 'id' || field === 'write_only') {
      const drift = changing((draft) => {
        draft.remove(kind, name);
        draft.put(kind, { ...object, write_only: field === 'write_only' });
      });
      const id = field === 'write_only' ? [`changed ${at} > dictionary_id`] : [];
      return [{ drift, finds: [...id, ...finds], unrepairable: /new id and lost its/ }];
    }
    if (type === 'set') {
      const [member, grown] = GROWN[field];
      // A health check's headers are secret, so none of them is in a path.
      const found = (kind) => [
        field === 'headers' ? `changed ${at} > ${field}` : `${kind} ${at} > ${field} > ${member}`,
      ];
      return [
        { name: 'gained', drift: put({ [api]: grown }), finds: found('added') },
        {
          name: 'lost',
          createWorld: holding({ [api]: grown }),
          drift: put({ [api]: object[api] ?? [] }),
          finds: found('removed'),
        },
      ];
    }
    if (type === 'block') {
      return Object.keys(inner).map((part) => ({
        field: `${block} > ${field} > ${part}`,
        drift: put({ [api]: { ...object[api], [part]: 503 } }),
        finds: [`changed ${at} > ${field} > ${part}`],
      }));
    }
    if (field === 'main') {
      const createWorld = worldWith(platform, { vcl: [object, { name: 'two', content: '# two' }] });
      const drift = changing({ vcl: [{ name: 'two', main: true }] });
      return [{ createWorld, drift, finds: [...finds, 'changed vcl > two > main'] }];
    }
    return [changeOf([field])];
  };

  const changeOf = (names) => {
    const apis = names.map((field) => fields[field].api ?? field);
    const start = Object.assign({}, ...apis.map((api) => STARTS[api]));
    const values = apis.map((api, index) => [
      api,
      fields[names[index]].secret ? 'SECRET-new' : another(simulated[api], { ...object, ...start }[api]),
    ]);
    // The simulated state lacks a few fields, as the newest provider's does.
    const inState = ({ editState }) =>
      editState((state) => {
        for (const [index, field] of names.entries()) state[block][0][field] ??= simulated[apis[index]].fallback;
      });
    return {
      createWorld: holding(start, inState),
      drift: put(Object.fromEntries(values)),
      finds: names.map((field) => `changed ${at} > ${field}`),
    };
  };

  const repeats = Object.keys(fields).filter((field) => isRepeat(block, field, fields[field], simulated));
  const together = { name: repeats.join(', '), covers: repeats.map((field) => `${block} > ${field}`) };
  return [
    ...whole.map((one) => ({ field: block, ...one })),
    ...(repeats.length > 0 ? [{ field: block, ...together, ...changeOf(repeats) }] : []),
    ...Object.entries(fields)
      .filter(([field]) => !repeats.includes(field))
      .flatMap(([field, row]) =>
        casesOf(field, row).map((one) => ({ field: `${block} > ${field}`, createWorld: holding(), ...one })),
      ),
  ];
}

const OTHER_VALUE = { string: 'other', int: 7, bool: true };

function casesFor(platform, name, row) {
  if (row.type === 'collection') return collectionCases(platform, name, row);
  if (name === 'package') {
    const drift = changing({ package: { name: 'app', source: 'two' } });
    const field = 'package > source_code_hash';
    return [{ field, drift, finds: [`changed ${field}`], unrepairable: /Deploy the package again/ }];
  }
  if (name === IMAGE) {
    return Object.entries(row.fields).map(([field, { type }]) => ({
      field: `${name} > ${field}`,
      createWorld: worldWith(platform, { imageOptimizer: {} }),
      drift: changing({ imageOptimizer: { [field]: OTHER_VALUE[type] } }),
      finds: [`changed ${name} > ${field}`],
    }));
  }
  const drift = changing(name === 'http3' ? { http3: true } : { settings: { [name]: OTHER_VALUE[row.type] } });
  return [{ field: name, drift, finds: [`changed ${name}`] }];
}

function conformsOn(platform, table) {
  const cases = Object.entries(table).flatMap(([name, row]) => casesFor(platform, name, row));
  const shared = cases.flatMap(({ covers = [] }) => covers.map((field) => `${platform} > ${field}`));
  conforms({
    name: 'Fastly',
    createWorld: worldWith(platform),
    fields: fieldsOf(platform, table).filter((field) => !shared.includes(field)),
    cases: cases.map((one) => ({ ...one, field: `${platform} > ${one.field}` })),
    served,
  });
}

conformsOn('vcl', VERSION_TABLES.vcl);

// The other blocks of a Compute service are the same rows, and one logging kind stands for them all.
const { backend, package: upload, resource_link, logging_s3 } = VERSION_TABLES.compute;
conformsOn('compute', { backend, package: upload, resource_link, logging_s3 });
