/* Schemas of Larch's files. Each is an outline from outlines/, whose holes are filled from the table of built-in nodes
 * and a catalog. Everything here runs inside a job (model/work.h). */
#ifndef LARCH_CLI_SCHEMAS_SCHEMAS_H
#define LARCH_CLI_SCHEMAS_SCHEMAS_H

#include "cli/schemas/subject.h"

const char *brain_schema(const subject *about);
const char *catalog_schema(const subject *about);
const char *scenario_schema(const subject *about);
const char *xml_schema(const subject *about);

/* The lines of each outline, ending with null. */
extern const char *const brain_outline[], *const catalog_outline[], *const scenario_outline[], *const xml_outline[];

#endif
