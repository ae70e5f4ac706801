/** Thrown by a route, and sent in the shape of Jira's errors. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }

  toJSON(): object {
    const { field, message } = this;
    return field ? { errorMessages: [], errors: { [field]: message } } : { errorMessages: [message], errors: {} };
  }
}
