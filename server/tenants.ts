/** The tenant of whoever has the key itself. No token is made for it. */
export const defaultTenant = 'default';

/** The tenant of the server's own QA runs. No token's tenant may have brackets in its name. */
export const qaTenant = '(qa)';
