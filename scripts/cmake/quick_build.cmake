# Parsing headers is most of the cost of a small file, so the files of a folder are compiled in groups (a unity build),
# after headers that are precompiled once. -DCMAKE_UNITY_BUILD=OFF and -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON undo each.
set(CELLBAKE_GROUP_BYTES 80000 CACHE STRING "How much source is compiled as one; less makes an edit quicker to rebuild")
mark_as_advanced(CELLBAKE_GROUP_BYTES)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Collecting garbage less often costs GCC a sixth more memory, and inlining a recursion only unrolls destructors.
  add_compile_options(--param=ggc-min-heapsize=524288 --param=max-inline-recursive-depth-auto=0)
  # The loader may go into a shared library. With the same flags for all, it can use the precompiled headers too.
  add_compile_options(${CMAKE_CXX_COMPILE_OPTIONS_PIC} -fno-semantic-interposition)
endif()

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/common_headers.cpp" CONTENT "")
add_library(cellbake_common_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/common_headers.cpp")
set_target_properties(cellbake_common_headers PROPERTIES UNITY_BUILD OFF)
target_link_libraries(cellbake_common_headers PRIVATE Threads::Threads fmt::fmt pugixml::pugixml)
target_precompile_headers(cellbake_common_headers PRIVATE
  <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
  <set> <span> <sstream> <string> <thread> <unordered_map> <unordered_set> <variant> <vector>
  <fmt/format.h> <fmt/ranges.h> <pugixml.hpp>)
# Nearly every group has these too. Other compilers go without them, and so still find an #include that is missing.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_include_directories(cellbake_common_headers PRIVATE "${PROJECT_SOURCE_DIR}/lib")
  foreach(header core/file_source core/text core/workers core/xml format/manifest format/objects format/tiles image/image)
    target_precompile_headers(cellbake_common_headers PRIVATE "${PROJECT_SOURCE_DIR}/lib/${header}.hpp")
  endforeach()
endif()

function(cellbake_total_size result)
  set(total 0)
  foreach(source IN LISTS ARGN)
    file(SIZE "${source}" size)
    math(EXPR total "${total} + ${size}")
  endforeach()
  set(${result} ${total} PARENT_SCOPE)
endfunction()

# Puts the files that follow into groups of about equal size, whose names start with `name`.
function(cellbake_group name)
  cellbake_total_size(total ${ARGN})
  set(before 0)
  foreach(source IN LISTS ARGN)
    file(SIZE "${source}" size)
    math(EXPR group "(${before} + ${size} / 2) * (${total} / ${CELLBAKE_GROUP_BYTES} + 1) / ${total}")
    math(EXPR before "${before} + ${size}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${name}_${group})
  endforeach()
endfunction()

function(cellbake_build_quickly target)
  get_target_property(does_without ${target} DISABLE_PRECOMPILE_HEADERS)
  get_target_property(type ${target} TYPE)
  # Position-independent code takes one flag in a library and another in a program, and the headers must have the same.
  if(NOT does_without AND NOT (type STREQUAL "EXECUTABLE" AND CMAKE_POSITION_INDEPENDENT_CODE))
    target_precompile_headers(${target} REUSE_FROM cellbake_common_headers)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set(folders "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    # These libraries take long to compile, or define macros that would reach the rest of the group.
    file(STRINGS "${source}" stays_alone REGEX "^#include <(CLI/|toml|windows|jpeglib|stb_)")
    if(NOT stays_alone)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      list(APPEND folders ${folder})
      list(APPEND files_of_${folder} "${source}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set(files_of_small_folders "")
  foreach(folder IN LISTS folders)
    cellbake_total_size(total ${files_of_${folder}})
    if(total LESS 25000)
      list(APPEND files_of_small_folders ${files_of_${folder}})
    else()
      cellbake_group(${folder} ${files_of_${folder}})
    endif()
  endforeach()
  cellbake_group(small_folders ${files_of_small_folders})
endfunction()

# Takes the flags that follow in place of a release's -O3.
function(cellbake_optimise target)
  # Other compilers refuse headers that were precompiled at another level.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:${ARGN}>")
  endif()
endfunction()

# For code that gains from vectorised loops, but not from the rest of -O3.
function(cellbake_optimise_moderately target)
  cellbake_optimise(${target} -O2 -fvect-cost-model=dynamic)
endfunction()

# For tests, and for code that a run spends next to no time in, such as reading options.
function(cellbake_optimise_lightly target)
  cellbake_optimise(${target} -O1)
endfunction()
