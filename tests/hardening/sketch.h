/* Brains of an exact size, in each format. */
#ifndef LARCH_TESTS_HARDENING_SKETCH_H
#define LARCH_TESTS_HARDENING_SKETCH_H

#include "support/buffer.h"
#include "support/rig.h"

/* After those of larch_format: Groot XML that is cooked under loose limits. */
enum { FORMAT_COOKED = LARCH_FORMAT_B3_WORKSPACE + 1, FORMAT_COUNT };
enum { MOST_TREES = 500, MIB = 1 << 20 };

/* A tree has a letter for each node: `(` and `)` around a sequence, `.` for a leaf, `c` for a call of the next tree,
 * and `s` or `f` for a test of `code` as a script or a formula. Each of these succeeds. */
typedef struct sketch {
    buffer trees[MOST_TREES], code;
    size_t file_bytes; /* if not 0, spaces make the main file just so long */
} sketch;

sketch *new_sketch(void);
void repeat(buffer *target, const char *piece, size_t times);

/* Each has exactly that many levels or nodes, with its subtrees inlined. */
sketch *deep_tree(size_t levels);
sketch *deep_calls(size_t levels);
sketch *long_row(size_t nodes);
sketch *multiplying_calls(uint64_t nodes);

/* The library and the world may take `most_bytes` between them. Each frees the sketch. The first gives the number of
 * nodes that loaded and succeeded in a tick; the second insists on one error that names the limit. */
typedef struct trial {
    int format;
    larch_limits limits;
    size_t most_bytes;
} trial;

uint32_t assert_runs(trial terms, sketch *brain);
void assert_refused(trial terms, sketch *brain, const char *limit);

/* It frees the sketch too. */
size_t cooked_size(sketch *brain);

#endif
