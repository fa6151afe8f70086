#ifndef LARCH_BASE_SORT_H
#define LARCH_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* The first member of whatever larch_sort orders. */
typedef struct rank {
    uint64_t major, minor;
} rank;

/* Orders items of at most 64 bytes by their rank. qsort will not do, since it may allocate. */
void larch_sort(void *items, size_t count, size_t item_size);

#endif
