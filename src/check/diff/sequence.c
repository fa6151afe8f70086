/* Equal branches that are still in their order. Where many siblings are alike, only this tells which is which. */
#include "check/diff/pairing.h"

/* Past this many insertions and deletions in one row, the search gives up, which keeps its time in step with the row.
 */
enum { MOST_EDITS = 200 };

/* The way along both rows that gets furthest with some number of deletions and of insertions. */
typedef struct route {
    size_t start, end; /* in the old row, of the equal branches after its last edit */
    bool has_deleted;  /* as that edit */
} route;

/* The routes are stored by their number of edits, and then of deletions. */
static size_t route_index(size_t edits, size_t deletions) {
    return edits * (edits + 1) / 2 + deletions;
}

static size_t place_in_new_row(size_t old_place, size_t edits, size_t deletions) {
    return old_place + edits - 2 * deletions;
}

static route extend(const candidates *rows, const route *routes, size_t edits, size_t deletions) {
    size_t by_deleting = deletions ? routes[route_index(edits - 1, deletions - 1)].end + 1 : 0;
    size_t by_inserting = deletions < edits ? routes[route_index(edits - 1, deletions)].end : 0;
    bool deletes = by_deleting > by_inserting;
    size_t start = deletes ? by_deleting : by_inserting, i = start, k = place_in_new_row(start, edits, deletions);
    while (i < arrlenu(rows->before) && k < arrlenu(rows->after) && rows->before[i]->whole == rows->after[k]->whole)
        i++, k++;
    return (route){start, i, deletes};
}

static void pair_along(const candidates *rows, const route *routes, size_t edits, size_t deletions) {
    do {
        route last = routes[route_index(edits, deletions)];
        for (size_t i = last.start; i < last.end; i++)
            make_partners(rows->before[i], rows->after[place_in_new_row(i, edits, deletions)]);
        deletions -= last.has_deleted;
    } while (edits--);
}

void larch_pair_in_order(const candidates *rows) {
    route *routes = NULL;
    for (size_t edits = 0; edits <= MOST_EDITS; edits++) {
        for (size_t deletions = 0; deletions <= edits; deletions++) {
            route next = extend(rows, routes, edits, deletions);
            arrput(routes, next);
            if (next.end < arrlenu(rows->before) || place_in_new_row(next.end, edits, deletions) < arrlenu(rows->after))
                continue;
            pair_along(rows, routes, edits, deletions);
            arrfree(routes);
            return;
        }
    }
    arrfree(routes);
}
