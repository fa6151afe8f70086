/* Texts that are equal just when two scripts, or two values, mean the same. They are for comparing, not for reading. */
#ifndef LARCH_CHECK_DIFF_MEANING_H
#define LARCH_CHECK_DIFF_MEANING_H

#include "check/diff/version.h"

const char *larch_script_meaning(version *of, const char *script);

/* `def` is null for a port or key that nothing declares. */
const char *larch_value_meaning(version *of, const char *name, const larch_port_def *def, const char *text);

bool larch_is_blank(const char *text);

#endif
