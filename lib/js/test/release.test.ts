// What scripts/build-js has packed, used from outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, suite, test } from 'node:test';

import type { Walk } from '../example/walk.ts';
import { filesIn, openPage } from './browser.ts';
import { bytesOf, packageFolder, pathOf, workFolder } from './packs.ts';

declare const game: Phaser.Game;
declare const answer: unknown;

suite('the release', () => {
  const project = mkdtempSync(join(tmpdir(), 'cellbake-'));
  const run = (program: string, ...words: string[]) => execFileSync(program, words, { cwd: project, encoding: 'utf8' });
  const write = (name: string, text: string) => writeFileSync(join(project, name), text);
  const released = (pattern: string) => globSync(join(workFolder, 'release', pattern))[0];

  async function answerOfPage(folder: string) {
    const faults: string[] = [];
    const page = await openPage(filesIn(join(project, folder)), faults);
    await page.waitForFunction(() => typeof answer !== 'undefined').catch(() => assert.fail(faults.join()));
    return page.evaluate(() => answer).finally(() => page.close());
  }

  before(() => {
    write('package.json', '{ "type": "module" }');
    run('npm', 'install', '--silent', '--offline', released('*.tgz'));
    cpSync(pathOf('yard'), join(project, 'public/yard.cellpack'));
  });
  after(() => rmSync(project, { recursive: true }));

  test('in Node.js', () => {
    write(
      'tool.js',
      `import { readFileSync } from 'node:fs';
       import { openMap } from 'cellbake';
       console.log((await openMap(readFileSync('public/yard.cellpack'))).entities()[0].name);`,
    );
    assert.equal(run('node', 'tool.js'), 'guard\n');
  });

  test('from a script tag', async () => {
    write(
      'index.html',
      `<script src="node_modules/cellbake/dist/cellbake.min.js"></script>
       <script>cellbake.openMap('public/yard.cellpack').then((map) => (answer = map.entities()[0].name))</script>`,
    );
    assert.equal(await answerOfPage('.'), 'guard');
  });

  for (const phaser of ['phaser', 'phaser3'])
    test(`with Vite and ${phaser}`, async () => {
      rmSync(join(project, 'node_modules/phaser'), { force: true });
      symlinkSync(join(packageFolder, 'node_modules', phaser), join(project, 'node_modules/phaser'));
      write(
        'index.html',
        `<script type="module">
           import Phaser from 'phaser';
           import 'cellbake/phaser';
           new Phaser.Game({ type: Phaser.CANVAS, scene: {
             preload() { this.load.cellbake('town', 'yard.cellpack'); },
             create() { this.add.cellbake('town').on('wake', ({ name }) => (globalThis.answer = name)); } } });
         </script>`,
      );
      run('vite', 'build', '--logLevel=error', '--minify=false');
      assert.equal(await answerOfPage('dist'), 'guard');
    });

  test("the example's walker stops at a wall, and a dropped pack is played", async () => {
    run('unzip', '-q', released('*.zip'));
    cpSync(pathOf('island'), join(project, 'player/island.cellpack'));
    const faults: string[] = [];
    const page = await openPage(filesIn(join(project, 'player')), faults);
    await page.waitForFunction(() => game.scene.isActive('walk'));
    await page.evaluate(() => game.loop.sleep());
    await page.keyboard.down('ArrowDown');
    const ys = await page.evaluate(() =>
      [0, 900, 5].map((frames) => {
        const { walker, cameras } = game.scene.getScene('walk') as Walk;
        for (let i = 0; i < frames; i++) {
          cameras.main.centerOn(walker.x, walker.y);
          game.headlessStep(performance.now(), 1000 / 60);
        }
        return walker.y;
      }),
    );
    assert.ok(ys[1] > ys[0] + 20 && ys[1] < 1440 && ys[2] - ys[1] < 0.01, ys.join());
    await page.keyboard.type('gokzebtl');
    await page.evaluate(() => game.step(performance.now(), 0));
    assert.match(await page.innerText('#status'), /ms\n.*Roof: on/s);

    const entities = await page.evaluate(
      async (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'yard.cellpack'));
        const island = game.scene.getScene('walk');
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
        await new Promise((resolve) => island.events.once('destroy', resolve));
        game.step(performance.now(), 0);
        return [...(game.scene.getScene('walk') as Walk).level.awakeEntities.values()].map(({ name }) => name);
      },
      [...bytesOf('yard')],
    );
    assert.deepEqual([entities, faults], [['guard'], []]);
  });
});
