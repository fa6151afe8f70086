#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

typedef struct sorting {
    unsigned char *items;
    size_t item_size;
} sorting;

static bool before(sorting s, size_t a, size_t b) {
    const rank *x = (const void *)(s.items + a * s.item_size), *y = (const void *)(s.items + b * s.item_size);
    return x->major != y->major ? x->major < y->major : x->minor < y->minor;
}

static void swap(sorting s, size_t a, size_t b) {
    unsigned char held[64];
    memcpy(held, s.items + a * s.item_size, s.item_size);
    memcpy(s.items + a * s.item_size, s.items + b * s.item_size, s.item_size);
    memcpy(s.items + b * s.item_size, held, s.item_size);
}

static void sink(sorting s, size_t at, size_t count) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && before(s, child, child + 1);
        if (!before(s, at, child)) return;
        swap(s, at, child);
    }
}

void larch_sort(void *items, size_t count, size_t item_size) {
    sorting s = {items, item_size};
    size_t sorted = 1;
    while (sorted < count && !before(s, sorted, sorted - 1)) sorted++;
    if (sorted >= count) return;
    for (size_t at = count / 2; at-- > 0;) sink(s, at, count);
    while (--count) {
        swap(s, 0, count);
        sink(s, 0, count);
    }
}
