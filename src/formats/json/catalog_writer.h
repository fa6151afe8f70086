/* Declarations as JSON, for a `larch.json` and for a brain. */
#ifndef LARCH_FORMATS_JSON_CATALOG_WRITER_H
#define LARCH_FORMATS_JSON_CATALOG_WRITER_H

#include "formats/output/json_text.h"
#include "runtime/catalog.h"

/* A member of the open object for each section that is not empty. */
void larch_write_json_sections(json_text *text, const catalog *offered);

/* Its "ports" member, unless there are none. `types` has the records that their defaults may be of. */
void larch_write_json_ports(json_text *text, const catalog *types, const larch_port_def *ports);

#endif
