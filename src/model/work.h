/* Memory for the tool side: reading, compiling and writing.
 *
 * All that a job allocates, its stb_ds arrays included, is freed when it ends, so nothing here is freed by hand.
 * No allocation returns null: when memory runs out, the job is abandoned and larch_work_run returns false. stb_ds
 * cannot pass a context to its allocator, so the current job is thread-local. */
#ifndef LARCH_MODEL_WORK_H
#define LARCH_MODEL_WORK_H

#include "base/memory.h"
#include "base/names.h"
#include "base/portable.h"

#include <stdarg.h>

bool larch_work_run(const larch_allocator *allocator, void (*job)(void *argument), void *argument);

/* Abandons the job as out of memory. For allocations made by other libraries. */
_Noreturn void larch_work_out_of_memory(void);

/* Calls `release(resource)` when the job ends in any way, latest first. For what other libraries allocate. */
void larch_work_defer(void (*release)(void *resource), void *resource);

NEVER_NULL void *larch_work_allocate(size_t size); /* zeroed */
NEVER_NULL void *larch_work_resize(void *memory, size_t size);
void larch_work_release(void *memory); /* only what larch_work_resize gave */

#define WORK_NEW(type) ((type *)larch_work_allocate(sizeof(type)))
#define WORK_ARRAY(type, count) ((type *)larch_work_allocate(sizeof(type) * (count)))

NEVER_NULL char *larch_work_text(const char *text, size_t length);

/* As printf. Numbers with a fraction go through base/number.h, because %f follows the locale. */
NEVER_NULL char *larch_work_format(const char *format, ...) PRINTF_LIKE(1, 2);
NEVER_NULL char *larch_work_vformat(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* The job's memory as an allocator, for arenas, catalogs and name tables. */
const larch_allocator *larch_work_allocator(void);

/* For what a pass no longer needs when it ends: larch_arena_free gives that back before the job does. */
NEVER_NULL arena *larch_work_arena(void);

#define SCRATCH_ARRAY(memory, type, count) ((type *)larch_arena_allocate(memory, sizeof(type) * (count)))

static inline void work_put(name_table *table, const char *name, void *value) {
    (void)larch_names_put(table, larch_work_allocator(), name, value);
}

/* A copy of the entries in the order that `compare` gives them, and then one with no name. */
const name_entry *larch_work_sorted(const name_table *table, int (*compare)(const void *left, const void *right));
int larch_by_entry_name(const void *left, const void *right);

/* stb_ds, for its arrays only: its maps share a global seed. The functions are renamed so that they cannot clash with
 * a game's own copy. */
#define STBDS_REALLOC(context, memory, size) larch_work_resize(memory, size)
#define STBDS_FREE(context, memory) larch_work_release(memory)
#define stbds_arrfreef larch_stbds_arrfreef
#define stbds_arrgrowf larch_stbds_arrgrowf
#define stbds_hash_bytes larch_stbds_hash_bytes
#define stbds_hash_string larch_stbds_hash_string
#define stbds_hmdel_key larch_stbds_hmdel_key
#define stbds_hmfree_func larch_stbds_hmfree_func
#define stbds_hmget_key larch_stbds_hmget_key
#define stbds_hmget_key_ts larch_stbds_hmget_key_ts
#define stbds_hmput_default larch_stbds_hmput_default
#define stbds_hmput_key larch_stbds_hmput_key
#define stbds_rand_seed larch_stbds_rand_seed
#define stbds_shmode_func larch_stbds_shmode_func
#define stbds_stralloc larch_stbds_stralloc
#define stbds_strreset larch_stbds_strreset
#include <stb_ds.h>

/* For loops. An empty array is null, and C does not allow adding even 0 to that. */
#define arrend(array) ((array) ? (array) + arrlen(array) : (array))

/* Gives back an array's spare room, which for one item is three more. */
#define arrtrim(array) ((array) = larch_work_trim(array, sizeof *(array)))
void *larch_work_trim(void *array, size_t item_size);

#endif
