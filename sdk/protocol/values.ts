// Values that all parts of the protocol use.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** With a unit, as in `300ms`, `1.5s` and `1h30m`, or a number of milliseconds. */
export type Duration = string | number;
