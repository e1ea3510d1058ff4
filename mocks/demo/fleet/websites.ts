import { dictionaryItemsResource } from '../../fastly/terraform.ts';
import type { DemoService } from '../team.ts';
import { datadog, website } from './parts.ts';

export const NORMALISE_VCL = `# Campaign parameters would split the cache.
set req.url = querystring.regfilter(req.url, "^(utm_|gclid)");
set req.url = querystring.sort(req.url);

if (table.contains(redirects, req.url.path)) {
  error 618 "redirect";
}

if (req.url.path !~ "^/account") {
  unset req.http.Cookie;
}
`;

export const www: DemoService = {
  declaration: {
    ...website('www'),
    domain: [{ name: 'www.example.com' }, { name: 'example.com' }],
    snippet: [{ name: 'normalise requests', type: 'recv', content: NORMALISE_VCL }],
    dictionary: [{ name: 'redirects', items: { '/jobs': '/careers', '/sale': '/offers/winter', '/help': '/support' } }],
    'logging/datadog': [datadog('www')],
  },
  ageInDays: 700,
  version: 16,
  terraform: { state: 'prod' },
  setUp: (account, id) => {
    account.enableProduct(id, 'brotli_compression');
    return () => [dictionaryItemsResource(account, id, 'redirects')];
  },
};

export const LOCALE_VCL = `# One cached copy per language, however the browser spells it.
set req.http.Accept-Language = accept.language_lookup("en:de:fr:nl", "en", req.http.Accept-Language);

if (req.http.User-Agent ~ "Example App") {
  set req.http.X-Layout = "embedded";
} else {
  set req.http.X-Layout = "full";
}

if (req.url.path ~ "^/tickets") {
  return(pass);
}
`;

export const helpCentre: DemoService = {
  declaration: { ...website('help'), snippet: [{ name: 'language and layout', type: 'recv', content: LOCALE_VCL }] },
  ageInDays: 480,
  version: 5,
  terraform: { state: 'prod', name: 'site', indexKey: 'help' },
};

export const docs: DemoService = {
  declaration: website('docs'),
  ageInDays: 520,
  version: 4,
  terraform: { state: 'prod', name: 'site', indexKey: 'docs' },
};

export const blog: DemoService = {
  declaration: website('blog'),
  ageInDays: 515,
  version: 3,
  terraform: { state: 'prod', name: 'site', indexKey: 'blog' },
};

export const previews: DemoService[] = [0, 1].map((index) => ({
  declaration: { ...website(`preview-${index + 1}`), settings: { default_ttl: 0 } },
  ageInDays: 45,
  version: 2,
  terraform: { state: 'staging', name: 'preview', indexKey: index },
}));

export const unmanaged: DemoService[] = [
  { declaration: website('spring-campaign'), ageInDays: 20, version: 2 },
  { declaration: website('status'), ageInDays: 800, version: 3 },
];
