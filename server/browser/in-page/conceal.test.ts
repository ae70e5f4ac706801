import { expect, test } from 'vitest';
import { usePages } from '../../../testing/pages.ts';

const open = usePages();

test('a masked screenshot is the same whatever the secret, and leaves the page as it was', async () => {
  await using page =
    await open(`<body style="font: 16px monospace"><p>Key: <b id=bold></b></p><input id=field><div id=host></div>
    <script>
      const shadow = host.attachShadow({ mode: 'open' });
      function show(key) { bold.textContent = field.value = key; shadow.innerHTML = '<p>Again ' + key + '</p>' }
    </script>`);
  const shots = async (key) => {
    const { screenshots } = await page.run(
      `evaluateJS('show("${key}")'); takeScreenshot('before'); takeScreenshot('masked', 'maskSecrets'); takeScreenshot('after')`,
      { secrets: { key } },
    );
    return screenshots;
  };
  const [one, other] = [await shots('alpha-111'), await shots('omega-999')];
  expect(one.before).not.toEqual(other.before);
  expect(one.masked).toEqual(other.masked);
  expect(one.after).toEqual(one.before);
});
