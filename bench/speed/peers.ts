// Playwright and Puppeteer, in this process and with their own default flags.
import { join } from 'node:path';
import { chromium, type Locator, type Page } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import type { Contender, JobResult } from './contender.ts';
import { viewport } from './site.ts';

async function playwrightJob(page: Page, url: string): Promise<JobResult> {
  await page.goto(url);
  return {
    heading: await page.locator('h1').innerText(),
    png: await page.screenshot(),
    disposed: page.context().close(),
  };
}

const chores = 'Laundry Dishes Ironing Dusting Cooking Shopping Mowing Weeding Sweeping Baking'.split(' ');

/** qa/tests/chores.md, as it would be written for Playwright. */
async function playwrightChores(page: Page, url: string, folder: string): Promise<number> {
  let steps = 0;
  const picture = (): Promise<Buffer> => page.screenshot({ path: join(folder, `${++steps}.jpg`), quality: 90 });
  const item = (chore: string): Locator => page.getByRole('listitem').filter({ hasText: chore });
  await page.goto(url);
  for (const chore of chores) {
    await page.getByLabel('Chore', { exact: true }).fill(chore);
    await page.getByRole('button', { name: 'Add' }).click();
    await item(chore).waitFor();
    await picture();
  }
  for (const chore of chores) {
    await item(chore).getByRole('button', { name: 'Remove' }).click();
    await item(chore).waitFor({ state: 'hidden' });
    await picture();
  }
  await page.context().close();
  return steps;
}

export async function startPlaywright(executablePath: string): Promise<[plain: Contender, prewarmed: Contender]> {
  const browser = await chromium.launch({ executablePath });
  const newPage = async (): Promise<Page> => (await browser.newContext({ viewport })).newPage();
  const warm = [newPage()];
  const plain: Contender = {
    name: 'Playwright',
    job: async (url) => playwrightJob(await newPage(), url),
    async open(url) {
      const page = await newPage();
      await page.goto(url);
      return {
        async act(actions) {
          for (const action of actions) {
            await ('click' in action
              ? page.locator(action.click).click()
              : page.locator(action.into).pressSequentially(action.type));
          }
        },
        evaluate: (source) => page.evaluate(source),
        title: () => page.title(),
        linkText: (name) => page.getByRole('link', { name, exact: true }).innerText(),
        snapshot: () => page.ariaSnapshot({ mode: 'ai' }),
        close: () => page.context().close(),
      };
    },
    browserForScript: () => chromium.launch({ executablePath }),
    testChores: async (url, folder) => playwrightChores(await newPage(), url, folder),
    close: () => browser.close(),
  };
  const prewarmed: Contender = {
    name: 'Playwright, warm page',
    async job(url) {
      const result = await playwrightJob(await (warm.shift() ?? newPage()), url);
      if (warm.length === 0) warm.push(newPage());
      return result;
    },
    close: () => Promise.allSettled(warm),
  };
  return [plain, prewarmed];
}

export async function startPuppeteer(executablePath: string): Promise<Contender> {
  const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const browser = await puppeteer.launch({ executablePath, headless: 'shell', args, defaultViewport: viewport });
  const visit = async (url: string): ReturnType<typeof browser.newPage> => {
    const page = await (await browser.createBrowserContext()).newPage();
    await page.goto(url);
    return page;
  };
  return {
    name: 'Puppeteer',
    async job(url) {
      const page = await visit(url);
      const heading = String(await page.evaluate("document.querySelector('h1').innerText"));
      return { heading, png: Buffer.from(await page.screenshot()), disposed: page.browserContext().close() };
    },
    async open(url) {
      const page = await visit(url);
      return {
        async act(actions) {
          for (const action of actions)
            await ('click' in action ? page.locator(action.click).click() : page.type(action.into, action.type));
        },
        evaluate: (source) => page.evaluate(source),
        title: () => page.title(),
        close: () => page.browserContext().close(),
      };
    },
    close: () => browser.close(),
  };
}
