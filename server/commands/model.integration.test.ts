import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { startModelEndpoint } from '../../llm/testing/endpoint.ts';
import { usePages } from '../../testing/pages.ts';

let answer;
let prompts;
beforeEach(() => {
  prompts = [];
});
const refOf = (prompt, words) =>
  prompt
    .split('\n')
    .find((line) => line.includes(words))
    ?.match(/\[ref=(\w+)\]/)?.[1] ?? 'none';
const picks =
  (words) =>
  ({ prompt }) => ({ reason: 'it fits', ref: refOf(prompt, words) });

describe.each(['openai', 'ollama'])('through %s', (provider) => {
  let endpoint;
  const open = usePages(async () => {
    endpoint = await startModelEndpoint({
      provider,
      answer(question) {
        prompts.push(question.prompt);
        return answer(question);
      },
    });
    return { ...endpoint.env, LLM_CONTEXT_TOKENS: '4096' };
  });
  afterAll(() => endpoint.close());

  test('clicks what the model picks, with the arguments in either order, and reports tokens and a target', async () => {
    await using page = await open(
      `<button onclick="saw('draft')">Draft</button><a href="#" onclick="saw('save')">Save</a>`,
    );
    answer = picks('link "Save"');
    const { trace, generationInfo } = await page.run(
      "llmClick('save it'); llmClickElement('a', 'Save'); llmClickElement('Save', 'a')",
    );
    expect(await page.seen()).toEqual(['save', 'save', 'save']);
    expect(prompts[1]).toBe(prompts[2]);
    expect(trace[0].target).toBe('role=link[name="Save"]');
    expect(generationInfo.TotalTokens).toBeGreaterThan(0);
  });

  test('nothing fits, and an invented ref, both leave the page alone', async () => {
    await using page = await open('<button onclick="saw(1)">Pay [ref=e999]</button>');
    answer = () => ({ reason: 'no such thing', ref: 'none' });
    expect((await page.failure("llmClick('the refund button')")).code).toBe('ELEMENT_NOT_FOUND');
    expect(await page.value("llmText('the total')")).toBe('');
    answer = () => ({ reason: 'sure', ref: 'e999' });
    expect((await page.failure("llmClick('pay')")).code).toBe('MODEL_FAILED');
    expect(await page.seen()).toEqual([]);
  });

  test('typed values never reach the model', async () => {
    await using page = await open('<input aria-label="City"><p>Order <b>4711</b></p>');
    answer = picks('"City"');
    const program =
      "llmSetValue('city', 'Tromsø'); llmSetValueSkipVerify('city', 'Bergen'); llmSendKeys('city', ' west'); getElementValueN('input', 0)";
    expect(await page.value(program)).toBe('Bergen west');
    answer = picks('Order');
    expect(await page.value("llmText('the order')")).toBe('Order 4711');
    expect(prompts.join()).not.toMatch(/Tromsø|Bergen/);
  });

  test("a long page is cut to the model's context, keeping its controls", async () => {
    await using page = await open(
      `${'<p>Many words of no great importance stand in this paragraph.</p>'.repeat(2000)}<button onclick="saw(1)">Accept</button>`,
    );
    answer = picks('button "Accept"');
    await page.value("llmClick('accept')");
    expect(await page.seen()).toEqual([1]);
    expect(prompts[0].length).toBeLessThan(12_000);
  });

  test.each([
    [
      'one page',
      '<form action="/in"><input name="u" aria-label="Email"><input name="p" type="password" aria-label="Password"><button>Continue</button></form>',
    ],
    ['two pages', '<form action="/second"><input name="u" aria-label="Email"><button>Continue</button></form>'],
  ])('logs in on %s', async (_, html) => {
    let sent;
    await using page = await open({
      '/': html,
      '/second': (request, response) => {
        const user = new URL(request.url, 'http://site').searchParams.get('u');
        response.setHeader('content-type', 'text/html');
        response.end(
          `Hello ${user}<form action="/in"><input type="hidden" name="u" value="${user}"><input name="p" type="password" aria-label="Password"><button>Continue</button></form>`,
        );
      },
      '/in': (request, response) => {
        sent = request.url;
        response.end('Welcome');
      },
    });
    answer = ({ prompt }) => ({
      user: refOf(prompt, '"Email"'),
      password: refOf(prompt, '"Password"'),
      submit: refOf(prompt, '"Continue"'),
    });
    const result = await page.run("llmLogin('ann-lee', 'quince-31'); text('body')");
    expect([result.value, sent]).toEqual(['Welcome', '/in?u=ann-lee&p=quince-31']);
    expect(prompts.join() + JSON.stringify(result.trace)).not.toContain('ann-lee');
    expect(prompts.join() + JSON.stringify(result)).not.toContain('quince');
    // The user name is no secret of the session: later messages may need to show it.
    expect(result.url).toContain('/in?u=ann-lee&p=<secret>');
  });

  test('only a plain yes passes llmAssert, and llmExtract holds the answer to its schema', async () => {
    await using page = await open('<p>2 items</p>');
    for (const [verdict, code] of [
      ['true', undefined],
      ['false', 'ASSERTION_FAILED'],
      ['unknown', 'ASSERTION_FAILED'],
      ['sure', 'MODEL_FAILED'],
    ]) {
      answer = () => ({ evidence: '2 items', verdict });
      expect((await page.failure("llmAssert('two items')"))?.code).toBe(code);
    }
    const extract =
      "llmExtract('the count', { type: 'object', properties: { count: { type: 'number' } }, required: ['count'] })";
    answer = () => ({ found: true, data: { count: 2 } });
    expect(await page.value(extract)).toEqual({ count: 2 });
    answer = () => ({ found: false, data: null });
    expect(await page.value(`[${extract}]`)).toEqual([null]);
    answer = () => ({ found: true, data: { count: 'two' } });
    expect((await page.failure(extract)).code).toBe('MODEL_FAILED');
  });
});

describe('without a model', () => {
  const open = usePages();

  test('the failure names the settings', async () => {
    await using page = await open('<button>Go</button>');
    expect(await page.failure("llmClick('go')")).toMatchObject({
      code: 'MODEL_NOT_CONFIGURED',
      message: expect.stringMatching(/OPENAI_TOKEN.*OLLAMA_URL/s),
    });
  });
});
