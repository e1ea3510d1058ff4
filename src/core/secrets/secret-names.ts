// What a name says about the value under it.

const SECRET_WORD =
  /^(secrets?|pass(words?|wd|phrase|code)?|pwd|tokens?|credentials?|creds|salt|auth|authori[sz]ation|bearer|jwt|hmac|psk|sig|signature|sas|verify|dsn|(api|access|secret|private|auth)(keys?|token|secret))$/;

/** Before `key`, these make it one that opens nothing. */
const PLAIN_KEY =
  /^(cache|surrogate|public|pub|publishable|site|hash|sort|partition|primary|foreign|lookup|shard|share|item|object|idempotency|vary)$/;

/** After a secret's name, these make it a fact about the secret, as in `token_ttl`. */
const ABOUT_A_SECRET =
  /^(names?|ids?|ur[il]s?|paths?|hosts?|domain|endpoint|server|service|backend|page|headers?|cookie|params?|parameter|location|ttl|expiry|expires|expiration|timeout|lifetime|age|at|length|size|count|type|mode|method|format|version|algorithm|alg|issuer|audience|realm|scopes?|region|enabled?|disabled|required|valid|status|result|error|policy|reset|prefix)$/;

/** For a key, a variable, a header or a parameter, however its words are joined. */
export function saysSecret(name: string): boolean {
  // The keys of a table of redirects are paths, such as /reset-password.
  if (name.startsWith('/') || name.includes('://')) return false;
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? [];
  const at = words.findLastIndex((word, index) =>
    /^keys?$/.test(word) ? index > 0 && !PLAIN_KEY.test(words[index - 1] ?? '') : isSecretWord(word, words[index - 1]),
  );
  return at >= 0 && !words.slice(at + 1).some((word) => ABOUT_A_SECRET.test(word));
}

/** At a CDN, to pass is mostly to skip the cache. */
function isSecretWord(word: string, before = ''): boolean {
  return word === 'pass' ? /^(db|user|admin|basic|origin|smtp|ftp)$/.test(before) : SECRET_WORD.test(word);
}

const ROUTINE_HEADER =
  /^(host|origin|via|connection|upgrade|range|pragma|vary|forwarded|cdn-loop|accept(-[a-z]+)?|content-(type|length|encoding|language)|cache-control|if-[a-z-]+|surrogate-[a-z]+|(x-)?cache-(key|tags?)|x-forwarded-[a-z]+|x-(original|orig)-(host|url|uri)|x-real-ip|(true|fastly|x)-client-ip|fastly-ssl|x-request-id)$/;

/** Code sets these for routing and caching, and would be hard to read without their values. */
export function isRoutineHeader(name: string): boolean {
  return ROUTINE_HEADER.test(name.trim().toLowerCase().replaceAll('_', '-'));
}

/** Such a value hides nothing, whatever its name. */
export function isSwitchWord(text: string): boolean {
  return /^(true|false|on|off|yes|no|enabled|disabled|none|null|0|1|)$/i.test(text);
}
