/* Keeps a pack open, as a game does, until its input ends. */
#include <cellbake.h>

#include <stdio.h>

int main(int argc, char** argv) {
    cb_map* map = argc >= 2 ? cb_open(argv[1], 1, 0.5) : NULL;
    if (!map)
        return 1;
    puts("open");
    fflush(stdout);
    getchar();
    cb_close(map);
    return 0;
}
