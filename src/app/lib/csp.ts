// Fits two libraries to the proxy's content security policy. It must be imported before any schema is created.
import { z } from 'zod';

// Otherwise zod tries `new Function`, which the browser reports as a violation even though zod recovers.
z.config({ jitless: true });

// Radix's scroll lock injects a <style>, and looks for its nonce under this name.
const nonce = document.querySelector<HTMLMetaElement>('meta[property="csp-nonce"]')?.nonce;
Object.assign(globalThis, { __webpack_nonce__: nonce });
