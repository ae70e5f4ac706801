export interface Published {
  /** The address of the comment. */
  comment?: string;
  movedTo?: string;
  /** What became of the ticket's status, and why. */
  status: string;
}

/** What became of one ticket's result. */
export type Publication = { key: string } & (
  | ({ state: 'posted' | 'posted_before' | 'dry_run' } & Published)
  | { state: 'not_posted'; error: string }
);
