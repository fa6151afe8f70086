/* How values of each type are laid out. */
#ifndef LARCH_RUNTIME_TYPES_H
#define LARCH_RUNTIME_TYPES_H

#include "base/memory.h"
#include "larch/library.h"

/* From bool to opaque, but not an enum. */
const larch_type_info *larch_plain_type(larch_type type);

/* In a column. A bool is a plane, which counts as 0. */
static inline uint32_t storage_size(const larch_type_info *type) {
    return type->type == LARCH_BOOL ? 0 : type->size;
}

enum { LARGEST_RECORD = UINT16_MAX };

/* Gives each field its offset, as a C compiler would, and returns the record's size. */
uint64_t larch_lay_out_record(larch_member *fields, uint32_t count);

/* A list is a count and then, eight bytes in, its items. */
enum { LIST_HEADER = 8 };

static inline uint64_t list_size(uint64_t capacity, uint64_t item_size) {
    return (LIST_HEADER + capacity * item_size + 7) / 8 * 8;
}

/* Verifying a cooked program cannot show what a register will hold, so a count is never trusted. */
static inline uint32_t list_count(const void *list, uint32_t capacity) {
    uint32_t count = *(const uint32_t *)list;
    return count < capacity ? count : capacity;
}

bool larch_holds_strings(const larch_type_info *type);

/* Calls `visit` with each string in one value of that type. */
void larch_each_string(const larch_type_info *type, void *value, void (*visit)(void *context, larch_string *string),
                       void *context);

/* A node's state as a record. Null when out of memory. */
const larch_type_info *larch_state_type(arena *memory, const larch_node_def *def);

#endif
