# Parsing headers is most of the cost of a small file, so the files of a folder are compiled in groups (a unity build),
# after headers that are precompiled once. -DCMAKE_UNITY_BUILD=OFF and -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON undo each.
set(CELLBAKE_GROUP_BYTES 50000 CACHE STRING "How much source is compiled as one; less makes an edit quicker to rebuild")
mark_as_advanced(CELLBAKE_GROUP_BYTES)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/common_headers.cpp" CONTENT "")
add_library(cellbake_common_headers OBJECT "${PROJECT_BINARY_DIR}/common_headers.cpp")
set_target_properties(cellbake_common_headers PROPERTIES UNITY_BUILD OFF)
target_link_libraries(cellbake_common_headers PRIVATE Threads::Threads fmt::fmt pugixml::pugixml)
target_precompile_headers(cellbake_common_headers PRIVATE
  <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <future> <map> <memory> <mutex> <numeric> <optional>
  <set> <span> <sstream> <string> <unordered_map> <unordered_set> <variant> <vector>
  <fmt/format.h> <fmt/ranges.h> <pugixml.hpp>)

function(cellbake_build_quickly target)
  target_precompile_headers(${target} REUSE_FROM cellbake_common_headers)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    # These libraries take long to compile, or define macros that would reach the rest of the group.
    file(STRINGS "${source}" stays_alone REGEX "^#include <(CLI/|toml|windows|jpeglib|stb_)")
    if(stays_alone)
      continue()
    endif()
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    file(SIZE "${source}" size)
    math(EXPR bytes_${folder} "${bytes_${folder}} + ${size}")
    math(EXPR group "${bytes_${folder}} / ${CELLBAKE_GROUP_BYTES}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${group})
  endforeach()
endfunction()
