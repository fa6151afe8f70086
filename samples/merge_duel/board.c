#include "board.h"

#include <stdlib.h>

int steps_between(const battlefield *map, int tile, int other) {
    return abs(tile % map->width - other % map->width) + abs(tile / map->width - other / map->width);
}

bool is_on_edge(const battlefield *map, int tile) {
    int column = tile % map->width;
    return column == 0 || column == map->width - 1 || tile < map->width || tile >= map->tile_count - map->width;
}

bool is_in_range(const battlefield *map, int tile, int other, float range) {
    int across = tile % map->width - other % map->width, down = tile / map->width - other / map->width;
    return (float)(across * across + down * down) <= range * range;
}

outlook look_from(const battlefield *map, int tile, float range) {
    outlook view = {.exit_distance = map->path_length, .path_distance = MAX_TILES};
    for (int step = 0; step < map->path_length; step++) {
        if (is_in_range(map, tile, map->path[step], range)) {
            view.cover++;
            view.exit_distance = map->path_length - 1 - step;
        }
        int distance = steps_between(map, tile, map->path[step]);
        if (distance < view.path_distance) {
            view.path_distance = distance;
            view.nearest_step = step;
        }
    }
    return view;
}
