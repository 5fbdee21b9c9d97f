# A game's project. With CELLBAKE_GIT it takes the loader from that repository, else from an installed cellbake.
cmake_minimum_required(VERSION 3.20)
project(consumer CXX)

if(CELLBAKE_GIT)
  include(FetchContent)
  FetchContent_Declare(cellbake GIT_REPOSITORY "${CELLBAKE_GIT}" GIT_TAG "${CELLBAKE_COMMIT}")
  FetchContent_MakeAvailable(cellbake)
else()
  find_package(cellbake 0.1 REQUIRED)
  cellbake_bake(maps INPUT "${MAP}" OUTPUT baked OPTIONS --cell 256x256)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE cellbake::loader)
