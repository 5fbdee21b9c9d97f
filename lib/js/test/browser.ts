// Runs pages in headless Chromium. Their files come from the test, and no server is started.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';

import { type Browser, chromium, type Page } from 'playwright-core';

let launching: Promise<Browser> | undefined;
after(async () => (await launching)?.close());

/** `files` gives the content of a file by its name. A page's faults and its WebGL warnings go into `faults`. */
export async function openPage(files: (name: string) => string | Buffer, faults: string[]): Promise<Page> {
  launching ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--enable-unsafe-swiftshader'],
  });
  const page = await (await launching).newPage({ viewport: { width: 480, height: 320 } });
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => /GL_INVALID|WebGL: INVALID/.test(message.text()) && faults.push(message.text()));
  await page.route('**/*', (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    const contentType = name.endsWith('.js') ? 'text/javascript' : name.endsWith('.html') ? 'text/html' : 'a/b';
    try {
      return route.fulfill({ body: files(name), contentType });
    } catch {
      return route.fulfill({ status: 404 });
    }
  });
  await page.goto('http://localhost/index.html');
  return page;
}

export const filesIn = (folder: string) => (name: string) => readFileSync(join(folder, name));
