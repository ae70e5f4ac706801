// The operator's own certificate authorities, which are trusted beside the public ones.
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';

/** Throws if the file cannot be read, or holds anything but authorities' certificates. */
export function readAuthorities(path: string): X509Certificate[] {
  const certificates = certificatesIn(readFileSync(path));
  const site = certificates.find(({ ca }) => !ca);
  if (!site) return certificates;
  throw new Error(
    `${JSON.stringify(site.subject ?? site.subjectAltName)} is a site's certificate, which Chrome does not take as an authority. ` +
      'Give the one that signed it, or use ignoreHTTPSErrors if it signed itself.',
  );
}

function certificatesIn(bytes: Buffer): X509Certificate[] {
  const blocks = bytes.toString('latin1').match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g);
  try {
    // Windows exports a certificate as DER.
    return (blocks ?? [bytes]).map((block) => new X509Certificate(block));
  } catch {
    throw new Error(blocks ? 'One of its certificates is damaged.' : 'It holds no certificate, in PEM or DER.');
  }
}

const contexts = new WeakMap<readonly X509Certificate[], SecureContext>();

/** For the server's own TLS connections. Undefined leaves them with Node's defaults. */
export function secureContextFor(authorities: readonly X509Certificate[]): SecureContext | undefined {
  if (authorities.length === 0) return undefined;
  // Making one reads every public root again.
  const context =
    contexts.get(authorities) ?? createSecureContext({ ca: [...rootCertificates, ...authorities.map(String)] });
  contexts.set(authorities, context);
  return context;
}

/** What to do about Chrome's `net::ERR_CERT_*`, or about one of OpenSSL's codes for the same. */
export function certificateHint(code: string): string | undefined {
  const ignoring = 'ignoreHTTPSErrors: true, in the request or on the QA target, accepts any certificate';
  if (/CERT_AUTHORITY_INVALID|SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/.test(code))
    return `The certificate is self-signed or from a private authority. Name that authority's file in the server's BAAS_CA_FILE. For a test site, ${ignoring}.`;
  if (/ERR_CERT_|CERT_HAS_EXPIRED|CERT_NOT_YET_VALID|CERT_ALTNAME_INVALID/.test(code))
    return `The certificate is not valid for this name or date. For a test site, ${ignoring}.`;
  return undefined;
}
