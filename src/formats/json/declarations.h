/* The sections of a `larch.json`, which a brain may hold too. */
#ifndef LARCH_FORMATS_JSON_DECLARATIONS_H
#define LARCH_FORMATS_JSON_DECLARATIONS_H

#include "formats/json/json.h"

/* How files spell them, in the order of each enum. Each array ends with null. */
extern const char *const larch_json_sections[];
extern const char *const larch_json_directions[];
extern const char *const larch_json_node_kinds[];
extern const char *const larch_json_accesses[];

/* One file's declarations on their way into `load->brain->palette`. Set `load` and zero the rest. */
typedef struct declarations {
    reader *load;
    struct postponed *postponed; /* entries that name a type which an include may yet declare */
    name_table refused_types;    /* already reported, so their uses are not */
    bool finishing;
    bool lacks_type; /* of the entry being read */
    bool incomplete; /* an entry was lost, so compiling would report its uses as well */
} declarations;

/* Declares what it can. Call it before reading includes, so that they see the file's types and yield to its defaults.
 */
void larch_begin_declarations(declarations *state, const json *root);

/* Declares the rest. From here on an unknown type is an error. */
void larch_finish_declarations(declarations *state);

/* The "ports" member of `owner`, as an array that ends with a null name. */
const larch_port_def *larch_read_json_ports(declarations *state, const json *owner);

#endif
