/* Larch's types in JSON Schema. An outline defines the plain ones under their own names: "int", "vector", "any". */
#ifndef LARCH_CLI_SCHEMAS_JSON_TYPES_H
#define LARCH_CLI_SCHEMAS_JSON_TYPES_H

#include "cli/schemas/json_outline.h"

typedef enum spelling {
    AS_LITERAL, /* in a brain: natural JSON, or a string as typed in an editor; a record may lack fields */
    AS_VALUE    /* in a scenario: natural JSON only */
} spelling;

/* A schema for what the port, key or field holds. */
void put_type(draft *schema, const char *name, const larch_port_def *typed, spelling as);

/* Opens a schema with its description and default, and in that an "anyOf". The caller closes both. */
void open_alternatives(draft *schema, const larch_port_def *typed);

/* The definitions of the enums and records that put_type refers to. */
void define_types(draft *schema, spelling as);

/* Items of "anyOf" that offer the names of the catalog's enums and records. */
void offer_type_names(draft *schema);

#endif
