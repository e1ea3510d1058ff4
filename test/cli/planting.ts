// Puts a secret of its own into every secret field of each CDN. Each call of `rotate` puts new ones there.
import { behavior, rule, SITE_SECRETS, siteTree } from '../../mocks/akamai/trees.ts';
import { action, condition } from '../../mocks/azure/console/rule-parts.ts';
import { createShop } from '../../mocks/azure/testing/shop.ts';
import { KINDS } from '../../mocks/fastly/schema/kinds.ts';
import { blockName } from '../../mocks/fastly/terraform/dialects.ts';
import { SECRET_OPTIONS } from '../../src/providers/akamai/tree/secrets.ts';
import { VERSION_TABLES } from '../../src/providers/fastly/fields/service.ts';
import { SHOP } from '../support/world.ts';

export class Secrets {
  readonly all = Object.values(SITE_SECRETS);

  /** 32 letters and digits, which every kind of credential accepts. */
  next = () => this.add(`PLANTED${this.all.length}x`.padEnd(32, 'z'));

  add(secret) {
    this.all.push(secret);
    return secret;
  }

  foundIn(text) {
    return this.all.filter((secret) => text.includes(secret));
  }
}

export function plantInFastly(account, { next }) {
  const objects = () =>
    Object.fromEntries(
      KINDS.flatMap((kind) => {
        const { fields = {} } = VERSION_TABLES.vcl[blockName('fastly_service_vcl', kind)] ?? {};
        const secrets = Object.entries(fields).filter(([, { secret }]) => secret);
        const object = Object.fromEntries(secrets.map(([name, { api = name }]) => [api, next()]));
        const address = kind === 'backend' && { address: 'origin.example.com' };
        return secrets.length > 0 ? [[kind, [{ name: 'it', ...address, ...object }]]] : [];
      }),
    );
  account.createService({ id: 'shop', name: 'shop', domain: SHOP.domain, ...objects() });
  return { id: 'shop', rotate: () => account.change('shop', objects()) };
}

export function plantInAkamai(account, { next }) {
  const anywhere = ['secretKey', 'nonce', 'g2oToken', 'apiKey', 'salt', 'transitionKey', 'aCookieSalt', 'password'];
  const values = ['headerValue', 'newHeaderValue', 'regexHeaderMatch', 'regexHeaderReplace'];
  const headers = { modifyIncomingRequestHeader: values, modifyOutgoingRequestHeader: values };
  const guarded = () => {
    const behaviors = Object.entries({ ...SECRET_OPTIONS, ...headers, g2oheader: anywhere }).map(([name, options]) =>
      behavior(name, Object.fromEntries(options.map((option) => [option, next()]))),
    );
    const isOpen = ({ name }) => !/advanced/i.test(name);
    return rule('Secrets', { behaviors: behaviors.filter(isOpen) });
  };
  const rules = siteTree();
  rules.children.push(guarded());
  const id = account.createProperty({ name: 'site', rules, hostnames: ['www.example.com'] });
  return { id, rotate: () => account.change(id, { rules: (root) => void root.children.splice(-1, 1, guarded()) }) };
}

export function plantInAzure(account, { next }) {
  const ids = createShop(account);
  const rotate = () => {
    account.update(ids.rule('Security', 'Frames'), {
      actions: [
        action('ModifyRequestHeader', { headerAction: 'Overwrite', headerName: 'X-Key', value: next() }),
        action('UrlRewrite', { sourcePattern: '/', destination: `/files?sig=${next()}`, preserveUnmatchedPath: false }),
      ],
      conditions: [
        condition('RequestHeader', 'Equal', [next()], { selector: 'X-Key' }),
        ...['Cookies', 'PostArgs'].map((name) => condition(name, 'Equal', [next()], { selector: 'key' })),
        ...['QueryString', 'RequestBody'].map((name) => condition(name, 'Equal', [next()])),
      ],
    });
    const matchConditions = ['RequestHeader', 'Cookies', 'PostArgs', 'QueryString', 'RequestBody'].map(
      (matchVariable) => ({ matchVariable, selector: 'key', operator: 'Equal', matchValue: [next()] }),
    );
    account.update(ids.waf, {
      customRules: { rules: [{ name: 'Key', priority: 1, ruleType: 'MatchRule', action: 'Allow', matchConditions }] },
    });
  };
  rotate();
  return { ids, rotate };
}
