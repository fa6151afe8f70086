/* The steps of a load that checking shares. Each runs inside a job (model/work.h). */
#ifndef LARCH_COMPILE_LOAD_H
#define LARCH_COMPILE_LOAD_H

#include "compile/compiler.h"

/* A compiler with an empty program, which lives in an arena of its own from `allocator`. */
compiler larch_begin_compiling(const larch_library *library, const larch_load_def *request, const brain *model,
                               findings *found, larch_allocator allocator);

/* The passes from inlining on, with `top` as the main tree. The keys are declared and the trees resolved by then. */
void larch_compile_from(compiler *c, const resolved_tree *top);

/* Whether a variant may have a base when `variants_deep` others extend it. If not, it reports why. */
bool larch_may_extend(findings *found, const brain *variant, uint32_t variants_deep);

/* Its own name, else the stem of its file. */
const char *larch_brain_name(const brain *model, const char *path);

#endif
