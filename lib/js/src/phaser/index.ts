// Importing this gives every scene `this.load.cellbake` and `this.add.cellbake`, in Phaser 3 and 4.
import * as Phaser from 'phaser';

import { CellbakeMap, type MapOptions } from '../map.js';
import { CellbakeError, compile } from '../native.js';
import { CellbakeLayer } from './layer.js';

export * from '../index.js';
export type { ArcadeOptions, ArcadeWalls } from './arcade.js';
export type { MatterOptions, MatterWalls } from './matter.js';
export { CellbakeLayer };

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Loads a pack into `cache.binary`. The default URL is the key with `.cellpack`. */
      cellbake(key: string, url?: string): this;
    }
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      /** Shows a pack that `load.cellbake` has loaded, or a map from `openMap` that has not been used yet. */
      cellbake(map: string | CellbakeMap, options?: MapOptions): CellbakeLayer;
    }
  }
}

class PackFile extends Phaser.Loader.File {
  private readonly compiled = compile();

  constructor(loader: Phaser.Loader.LoaderPlugin, key: string, url?: string) {
    const cache = loader.cacheManager.binary;
    super(loader, { type: 'cellbake', key, url, cache, extension: 'cellpack', responseType: 'arraybuffer' });
  }

  override onProcess(): void {
    this.state = Phaser.Loader.FILE_PROCESSING;
    this.data = this.xhrLoader?.response;
    this.compiled.then(
      () => this.onProcessComplete(),
      (failure: unknown) => {
        console.error(failure);
        this.onProcessError();
      },
    );
  }
}

Phaser.Loader.FileTypesManager.register(
  'cellbake',
  function (this: Phaser.Loader.LoaderPlugin, key: string, url?: string) {
    this.addFile(new PackFile(this, key, url));
    return this;
  },
);

function opened(scene: Phaser.Scene, key: string, options?: MapOptions): CellbakeMap {
  const pack = scene.cache.binary.get(key) as ArrayBuffer | undefined;
  if (!pack) throw new CellbakeError(`no pack is loaded as "${key}"; check the URL given to load.cellbake`);
  return new CellbakeMap(pack, { name: key, ...options });
}

Phaser.GameObjects.GameObjectFactory.register(
  'cellbake',
  function (this: { scene: Phaser.Scene }, map: string | CellbakeMap, options?: MapOptions) {
    const { scene } = this;
    return scene.add.existing(new CellbakeLayer(scene, typeof map === 'string' ? opened(scene, map, options) : map));
  },
);
