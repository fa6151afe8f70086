#include "hex.h"

#include <stdlib.h>

/* Counting columns along a slanted axis makes steps the same in odd and even rows. */
static int slant_of(hex h) {
    return h.column - (h.row - (h.row & 1)) / 2;
}

static hex hex_at_slant(int slant, int row) {
    return (hex){slant - slant_of((hex){0, row}), row};
}

bool same_hex(hex a, hex b) {
    return a.column == b.column && a.row == b.row;
}

int hex_distance(hex a, hex b) {
    int across = slant_of(a) - slant_of(b), down = a.row - b.row;
    return (abs(across) + abs(down) + abs(across + down)) / 2;
}

hex hex_neighbour(hex of, int side) {
    static const int across[HEX_SIDES] = {1, 0, -1, -1, 0, 1}, down[HEX_SIDES] = {0, 1, 1, 0, -1, -1};
    return hex_at_slant(slant_of(of) + across[side], of.row + down[side]);
}

hex hex_opposite(hex from, hex centre) {
    return hex_at_slant(2 * slant_of(centre) - slant_of(from), 2 * centre.row - from.row);
}
