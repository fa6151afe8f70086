/* The JSON brain that goes beside a file whose format holds only trees and nodes. It includes that file, and keeps the
 * defaults, the other declarations, the timing and the name. */
#ifndef LARCH_FORMATS_OUTPUT_COMPANION_H
#define LARCH_FORMATS_OUTPUT_COMPANION_H

#include "formats/output/tree_list.h"

/* The trees for such a file. */
listed_tree *larch_list_trees_for_one_file(const writer *out);

/* Adds that file to `out->files`, and then its companion, with a warning, if the brain needs one. */
void larch_add_with_companion(writer *out, const char *text, const listed_tree *trees);

#endif
