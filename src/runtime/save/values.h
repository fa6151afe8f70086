/* Types and values on the wire. A value is read by the type that it was written with, into the type that is wanted now.
 */
#ifndef LARCH_RUNTIME_SAVE_VALUES_H
#define LARCH_RUNTIME_SAVE_VALUES_H

#include "runtime/save/wire.h"
#include "runtime/world.h"

void larch_put_type(wire_writer *out, const larch_type_info *type);

/* Null if the reader fails or memory runs out. Its records have no offsets. */
const larch_type_info *larch_get_type(wire_reader *in, arena *memory);

bool larch_types_match(const larch_type_info *saved, const larch_type_info *wanted);
bool larch_can_convert(const larch_type_info *saved, const larch_type_info *wanted);

/* Here a bool is a byte. */
void larch_put_values(wire_writer *out, const larch_world *world, const larch_type_info *type,
                      const unsigned char *values, uint32_t count);

typedef struct value_reader {
    wire_reader in;
    larch_world *world; /* that gets the strings */
    larch_entity (*remap)(void *context, larch_entity saved);
    void *context;
    larch_time shift; /* for timers */
    bool out_of_memory;
    bool lost; /* some value did not fit */
} value_reader;

/* Reads `count` values, and stores those of the `wanted` lanes. `to` is null if none is wanted; `same` says that the
 * two types match. */
void larch_get_values(value_reader *source, const larch_type_info *from, const larch_type_info *to, bool same,
                      unsigned char *values, uint32_t count, larch_lanes wanted);

static inline larch_time shifted(const value_reader *source, larch_time moment) {
    if (moment == INT64_MAX) return moment;
    if (source->shift > 0) return moment > INT64_MAX - source->shift ? INT64_MAX : moment + source->shift;
    return moment < INT64_MIN - source->shift ? INT64_MIN : moment + source->shift;
}

#endif
