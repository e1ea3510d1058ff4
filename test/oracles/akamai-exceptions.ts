// Where Akamai's specification of June 2025 is at odds with Akamai's other sources.
import type { Exception } from './schema.ts';

export const EXCEPTIONS: Exception[] = [
  {
    misfit:
      /versions\/\*\/hostnames .*\/((ccmCertificates|mtls|tlsConfiguration) is not|certProvisioningType must be equal)/,
    reason:
      "CCM certificates came after it. Akamai's SDK sends and reads these, and its provider has them from 9.2 on.",
  },
  {
    misfit: /^GET \/edgehostnames\/\* answer 200: .*\/httpsServiceBinding is not/,
    reason: 'It came after the specification. The simulator reports it only where it is set, so both cases are tried.',
  },
  {
    misfit: /^GET \/includes\/\*\/activations\S* answer 200: .*\/(fallbackInfo|includeType) is not/,
    reason: "The SDK's samples have both.",
  },
  {
    misfit: /^PUT \S+\/rules request: \/comments is not/,
    reason: "They are the version's notes. The provider sets them this way, and the SDK's sample answers with them.",
  },
  {
    misfit: /^PUT \S+\/rules answer 200: \/warnings is not/,
    reason: "The SDK's sample has it.",
  },
  {
    misfit: /^POST \/properties\/\*\/activations answer 400: \/warnings is not/,
    reason:
      "It has one schema for every 400. The request's acknowledgeWarnings takes the ids that only this answer gives.",
  },
];
