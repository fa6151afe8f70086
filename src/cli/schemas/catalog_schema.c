/* The holes of outlines/catalog.json. */
#include "cli/schemas/json_types.h"
#include "cli/schemas/schemas.h"

const char *catalog_schema(const subject *about) {
    static const hole holes[] = {{"type-names", offer_type_names}, {0}};
    return fill_outline(catalog_outline, holes, about);
}
