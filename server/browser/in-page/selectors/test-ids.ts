/** The attribute that `testid=` reads. A session may name another, and the server then sends it with each call. */
export const testIds = { attribute: 'data-testid' };
