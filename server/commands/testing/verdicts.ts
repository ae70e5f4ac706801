/** Tries each key once. Gives its value or "holds"; for a failed assertion `actual`, and otherwise the failure's code. */
export async function verdictsOf(page, calls) {
  const verdicts = {};
  for (const call of Object.keys(calls)) {
    const { value = 'holds', failure } = await page.run(call.replace(/\)$/, ", 'timeout:0')"));
    if (!failure) verdicts[call] = value;
    else verdicts[call] = failure.code === 'ASSERTION_FAILED' ? failure.actual : failure.code;
  }
  return verdicts;
}
