import { expect, test } from 'vitest';
import { startClub } from '../../agent/testing/club.ts';
import { markdown } from '../../agent/testing/harness.ts';
import { makeProject } from '../../agent/testing/project.ts';
import { startBaas } from '../../cli/testing/baas.ts';
import { BaasClient } from '../../sdk/index.ts';
import { patiently } from '../../server/http/testing/api.ts';
import { startTestServer } from '../../testing/server.ts';

test('baas qa pauses at a failure, goes on with the step that the console gives, and keeps a video', async () => {
  await using club = await startClub();
  await using project = await makeProject({
    'qa/config.yaml': 'commandTimeout: 1s',
    'qa/a.md': markdown(
      'Post',
      'Visit /board',
      'Type "hi" into "Message"',
      'Click "Send"',
      'Verify "visitor says hi" is shown',
    ),
    'qa/b.md': markdown('Read', 'Visit /', 'Verify "Goodbye" is shown'),
  });
  const baas = startBaas(['qa', '--url', club.url, '--pause-on-failure', '--no-learn'], { cwd: project.dir });
  const [link] = await baas.printed(/http:\S+#key=\S+(?=\n)/);
  await using visitor = await startTestServer();
  await using page = await new BaasClient(visitor).createSession({ width: 1280, height: 800, operationTimeout: '30s' });
  await page.navigate(link);
  await page.assertValue('label=Step 3', 'Click "Send"');
  await page.assertVisible('role=img[name="Live view of the session"]');
  await page.assertText('.facts', 'Paused');
  await page.fill('label=Step 3', 'Click "Post"');
  await page.reload();
  await page.assertValue('label=Step 3', 'Click "Post"');
  await page.assertVisible('role=button[name="Take over"]');
  await page.click('text=Try again');

  await page.assertValue('label=Step 2', 'Verify "Goodbye" is shown');
  expect(club.posts).toEqual(['visitor says hi']);
  await page.click('role=heading[name="Post"]');
  await page.click('text=Watch the video');
  await expect.poll(() => page.evaluateJS(`document.querySelector('video')?.videoWidth`), patiently).toBe(1280);
  await page.click('text=End the test');
  const { code, stdout } = await baas.ended;
  expect(stdout).toContain('Step 3 was tried again by hand, as: Click "Post"');
  expect(code).toBe(1);
});
