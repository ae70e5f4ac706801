/**
 * Whether credentials that are meant for `site` may go to `other`: its own origin, or that with `www.` added or
 * dropped, or with https for http. Other subdomains are often run by someone else.
 */
export function isSameSite(site: URL, other: URL): boolean {
  const bare = ({ host }: URL): string => host.replace(/^www\.(?=.*\.)/, '');
  return bare(site) === bare(other) && [site.protocol, 'https:'].includes(other.protocol);
}
