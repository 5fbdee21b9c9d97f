/// Streams Tiled maps that cellbake has baked, in a Flame game. Start at [CellbakeComponent].
library;

import 'src/flame/cellbake_component.dart';

export 'src/core/draw_list.dart' show ActorOrder;
export 'src/core/errors.dart' show CellbakeException;
export 'src/core/live_layers.dart' show MapTile;
export 'src/core/manifest.dart' show EntityEntry, MapLayer;
export 'src/core/objects.dart' show MapEntity, MapObject, MapWall, MapZone;
export 'src/core/paths.dart' show StepCost;
export 'src/core/properties.dart' show Properties, Property;
export 'src/core/queries.dart' show WallHit;
export 'src/core/slide.dart' show Slide, WallContact, WallFilter;
export 'src/core/state.dart' show CellbakeState;
export 'src/core/tile_grid.dart' show Place, Places;
export 'src/core/tiles.dart' show FrameCollider, MapTileset, TileFrame, TileId, WorldPart;
export 'src/flame/cellbake_component.dart';
export 'src/flame/conversions.dart' show EntityEntryPlace, MapObjectPlace, VecToFlame;
export 'src/flame/entity_component.dart' show EntityBuilder, EntityComponent;
export 'src/flame/wall_component.dart' show FollowsWall, WallBuilder, WallComponent;
