/* What a cooked program takes for granted of the game. */
#ifndef LARCH_RUNTIME_COOKED_ASSUMPTION_H
#define LARCH_RUNTIME_COOKED_ASSUMPTION_H

#include "runtime/catalog.h"

/* An entry of the catalog that a program was cooked with. Among nodes, only the built-in ones that it uses. */
typedef struct assumption {
    catalog_section section;
    const char *name;
    const larch_field_def *fields; /* of a key, itself; of a function, its result */
    const larch_constant_def *constants;
    uint32_t field_count, constant_count;
} assumption;

/* It points into the entry. */
static inline assumption assumption_of(catalog_section section, const char *name, const catalog_entry *entry) {
    assumption made = {section, name, .field_count = section == CATALOG_KEYS || section == CATALOG_FUNCTIONS};
    if (made.field_count)
        made.fields = section == CATALOG_KEYS ? &entry->as.key : &entry->as.function.result;
    else if (section == CATALOG_ENUMS)
        made.constants = entry->as.enumeration.constants;
    else if (section != CATALOG_NODES)
        made.field_count = count_ports(made.fields = entry->as.record.fields);
    while (made.constants && made.constants[made.constant_count].name) made.constant_count++;
    return made;
}

#endif
