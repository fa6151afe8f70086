/* The requests that still wait when a world is saved, such as events in a long chain. */
#ifndef LARCH_RUNTIME_SAVE_WAITING_H
#define LARCH_RUNTIME_SAVE_WAITING_H

#include "runtime/save/values.h"

/* Those of one unit, or with no unit all of them. */
void larch_put_requests(wire_writer *out, const larch_world *world, larch_unit only);

/* Queues them in `source->world`, for `only` if that is given. Returns null, or the name of a brain that `def` lacks.
 */
const char *larch_get_requests(value_reader *source, const larch_restore_def *def, arena *memory, larch_unit only);

#endif
