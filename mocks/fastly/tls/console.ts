import { badRequest } from '../errors.ts';
import type { AccountData, AccountRecord, Context } from '../model.ts';
import { createRecord, deleteRecord, getRecord, recordsIn, updateRecord } from '../rules/records.ts';
import type { Input } from '../schema/fields.ts';
import { idFrom } from '../store.ts';
import { domainsOf, PATHS } from './json-api.ts';
import { issuedFor } from './views.ts';

const DAY = 86_400_000;
export const CONFIGURATION = idFrom('TLS configuration');

interface Life {
  /** Epoch milliseconds. Default: it was issued just now. */
  readonly expiresAt?: number;
}

/** The console's TLS pages, and the certificate authority. What makes an object answers with its id. */
export class Tls {
  readonly #write: () => Context;

  constructor(write: () => Context) {
    this.#write = write;
  }

  get data(): AccountData {
    return this.#write().data;
  }

  get(id: string): AccountRecord {
    return getRecord(this.data, this.data.records.get(id)?.collection ?? '', id);
  }

  /** It stays pending until `issue`. */
  subscribe(domains: string[], certificate_authority = 'lets-encrypt'): string {
    return this.#create(PATHS.subscription, { domains, certificate_authority, configuration: CONFIGURATION });
  }

  /** Issues or renews a subscription's certificate, and activates it for each domain. */
  issue(id: string, life: Life = {}): string {
    const { fields } = this.get(id);
    const days = fields.certificate_authority === 'certainly' ? 30 : 90;
    const earlier = issuedFor(this.data, id);
    const certificate = this.#create(PATHS.issued, { ...this.#x509(domainsOf(fields), days, life), subscription: id });
    const activations = earlier.flatMap((one) => this.activationsOf(one.id));
    for (const domain of domainsOf(fields)) {
      const active = activations.find((one) => one.fields.domain === domain);
      if (active) this.update(active.id, { certificate_id: certificate });
      else this.activate(certificate, domain);
    }
    for (const one of earlier) deleteRecord(this.data, one);
    this.update(id, { state: 'issued' });
    return certificate;
  }

  upload(domains: string[], life: Life = {}): string {
    return this.#create(PATHS.certificate, this.#x509(domains, 365, life));
  }

  /** It is served for all of its domains, with no activation. */
  uploadToPlatform(domains: string[], life: Life = {}): string {
    return this.#create(PATHS.platform, { ...this.#x509(domains, 365, life), configuration_id: CONFIGURATION });
  }

  uploadKey(name: string | null): string {
    const public_key_sha1 = idFrom(`key ${name}`).toLowerCase();
    return this.#create(PATHS.key, { name, key_length: 2048, key_type: 'RSA', replace: false, public_key_sha1 });
  }

  activate(certificate_id: string, domain: string): string {
    return this.#create(PATHS.activation, { certificate_id, domain, configuration_id: CONFIGURATION });
  }

  activationsOf(certificate: string): AccountRecord[] {
    return recordsIn(this.data, PATHS.activation).filter(({ fields }) => fields.certificate_id === certificate);
  }

  demandClientCertificates(name: string, activations: readonly string[], enforced = true): string {
    const id = this.#create(PATHS.mutual, { name, enforced });
    for (const activation of activations) this.update(activation, { mutual_authentication_id: id });
    return id;
  }

  /** A subscription also takes `state`, and the `warnings` of its authorizations. */
  update(id: string, fields: Input): void {
    updateRecord(this.#write(), this.get(id), fields);
  }

  /** A subscription takes its activations with it. A certificate that is active is refused. */
  delete(id: string): void {
    if (this.activationsOf(id).length > 0) throw badRequest('The certificate is in use');
    const issued = issuedFor(this.data, id).flatMap((one) => [one, ...this.activationsOf(one.id)]);
    for (const record of [...issued, this.get(id)]) deleteRecord(this.data, record);
  }

  #create(path: string, fields: Input): string {
    return createRecord(this.#write(), path, fields).id;
  }

  #x509(domains: string[], days: number, { expiresAt }: Life): Input {
    const end = expiresAt ?? Date.parse(this.#write().now) + days * DAY;
    const [not_before, not_after] = [end - days * DAY, end].map((at) => new Date(at - (at % 1000)).toISOString());
    const names = { domains, name: domains[0], issued_to: domains[0], issuer: 'Example CA' };
    return {
      ...names,
      not_before,
      not_after,
      replace: false,
      serial_number: String(end),
      signature_algorithm: 'SHA256-RSA',
    };
  }
}
