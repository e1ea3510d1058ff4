export const HOSTILE_NAMES = [
  '<img src=x onerror=alert(1)>',
  '[click](javascript:alert(1))',
  'javascript:alert(1)',
  '=HYPERLINK("http://example.com")',
  '../../../../tokens/self',
  'a%2Fb?c=d#e',
  '<!channel> @everyone',
];
