import type { Provider } from '../provider.ts';

export const SETTINGS: Provider['settings'] = {
  token: {
    kind: 'secret',
    picksAccount: true,
    variables: ['FASTLY_API_KEY', 'FASTLY_API_TOKEN'],
    description: 'The API token. The scope global:read is enough to detect drift.',
  },
  repair_token: {
    kind: 'secret',
    variables: ['DRIFTLINE_FASTLY_REPAIR_KEY'],
    description: 'A token with the scope global, which only repairs use.',
  },
  url: { kind: 'text', variables: ['FASTLY_API_URL'], description: "Another address for Fastly's API." },
};
