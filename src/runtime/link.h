/* The last steps in making a program, which compiling one and loading a cooked one share. */
#ifndef LARCH_RUNTIME_LINK_H
#define LARCH_RUNTIME_LINK_H

#include "runtime/program.h"

typedef enum link_mode {
    LINK_PLAIN,
    LINK_TRACED, /* both listings */
    LINK_GENERAL /* for cooking: one that is a draft again, with any marks */
} link_mode;

/* Makes the program's listings from a draft: it threads jumps, and drops what does nothing or is never reached. In a
 * draft, each exit but a LOOP's leads forward, and the last operation is a DONE. It is changed in place, and the
 * program's entry points, which start in the draft, are moved. Returns false when out of memory. */
bool larch_link(larch_program *program, listing draft, link_mode mode, const larch_allocator *scratch);

typedef struct root_key {
    const char *name;
    const larch_type_info *type;
    uint32_t value, present, written;
    bool own_default;
} root_key;

/* Makes the program's table of keys. Returns false when out of memory, or with `clash` set to the first key whose name
 * has the hash of an earlier one. */
bool larch_fill_slots(larch_program *program, const root_key *keys, uint32_t count, uint32_t *clash);

/* Makes `variant` one of `parent`, with no changes yet. */
void larch_extend_program(larch_program *variant, const larch_program *parent);

/* Works out what follows from the block's size and the events. */
void larch_finish_program(larch_program *program);

#endif
