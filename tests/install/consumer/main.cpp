// Streams the cells round the entity "spawn", and names the entities that woke.
#include "loader/streamer.hpp"

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 2)
        return 2;
    cellbake::loader::Streamer streamer{cellbake::loader::BakedMap(argv[1])};
    const cellbake::EntityEntry* spawn = streamer.map().findEntity("spawn");
    if (!spawn)
        return 1;
    for (const auto& entity : streamer.load(spawn->box.centre()).wokenEntities)
        std::puts(entity->name.c_str());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
