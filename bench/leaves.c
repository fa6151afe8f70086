#include "leaves.h"

static const larch_state_def progress_fields[] = {LARCH_STATE(progress, step, LARCH_INT), {0}};

void define_leaves(larch_library *library, const leaf *leaves, larch_access access, void *context) {
    for (const leaf *each = leaves; each->name; each++) {
        larch_leaf_def def = {each->name, each->kind, access, .ports = each->ports, .context = context};
        if (access == LARCH_BATCH)
            def.tick_batch = each->tick_batch;
        else
            def.tick = each->tick;
        if (each->halt) {
            def.halt = each->halt;
            def.state = progress_fields;
            def.state_size = sizeof(progress);
        }
        larch_define_leaf(library, &def);
    }
}
