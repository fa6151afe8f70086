/* Blackboard values to and from JSON. Results live in the current job. */
#ifndef LARCH_CLI_VALUES_H
#define LARCH_CLI_VALUES_H

#include "formats/json/json.h"

/* Returns false, having reported why, if the JSON is not of that type. Null is none. Strings inside a list or a record
 * are interned in `world`, so hand the value over before the next tick. */
bool value_from_json(findings *found, larch_world *world, const json *given, const larch_type_info *type,
                     larch_value *result);

/* JSON that value_from_json reads back. None is null; infinities and NaN are the strings "inf", "-inf" and "nan". */
const char *value_to_json(const larch_world *world, larch_value value, const larch_type_info *type);

/* Decimal digits only, up to 2^64 - 1. */
bool parse_unsigned(const char *text, uint64_t *result);

#endif
