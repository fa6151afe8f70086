/* Which node, tree or key a place in a file belongs to. */
#ifndef LARCH_CHECK_OWNERS_H
#define LARCH_CHECK_OWNERS_H

#include "check/check.h"

/* Names the node of each finding so far, and drops the warnings that a description says to ignore. A file with findings
 * is opened and parsed again for this, since the model knows where a node starts but not where it ends. */
void larch_attribute_findings(const reader *load, const larch_check_def *def);

#endif
