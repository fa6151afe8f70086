/* The grid. Odd rows are pushed half a hex to the right. */
#ifndef HEX_TACTICS_HEX_H
#define HEX_TACTICS_HEX_H

#include <stdbool.h>
#include <stdint.h>

enum { HEX_SIDES = 6 };

typedef struct hex {
    int32_t column, row;
} hex;

bool same_hex(hex a, hex b);
int hex_distance(hex a, hex b);
hex hex_neighbour(hex of, int side);

/* As far behind `centre` as `from` is in front of it. */
hex hex_opposite(hex from, hex centre);

#endif
