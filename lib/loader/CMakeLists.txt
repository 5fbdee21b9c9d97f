add_library(cellbake_loader STATIC
  baked_map.cpp cell_queue.cpp cell_reader.cpp draw_list.cpp file_source.cpp queries.cpp streamer.cpp world.cpp
  render.cpp resampler.cpp)
add_library(cellbake::loader ALIAS cellbake_loader)
set_target_properties(cellbake_loader PROPERTIES EXPORT_NAME loader)
target_link_libraries(cellbake_loader PUBLIC cellbake_base)
