// How much the pages hold. The workloads check their results against these.
export const fields = 8;
export const buttons = 12;
export const appRows = 100;
