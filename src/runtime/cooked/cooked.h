/* A cooked program is a header, a section for a brain and one for each variant on top of it, and a checksum.
 *
 * The cook knows the game's nodes only from the catalog, so it compiles each as if it had state, a `halt` and a
 * `can_start`, and leaves the listing a draft. Loading takes out what the game's nodes lack, and links that. */
#ifndef LARCH_RUNTIME_COOKED_COOKED_H
#define LARCH_RUNTIME_COOKED_COOKED_H

#include "runtime/cooked/assumption.h"
#include "runtime/library.h"
#include "runtime/link.h"
#include "runtime/save/wire.h"

extern const char larch_no_memory[], larch_not_valid[];

/* ---- coder.c: one walk over a program both writes and reads it, so the two cannot disagree ---- */

typedef enum shared_kind { SHARED_TEXT, SHARED_TYPE, SHARED_CAPTION, SHARED_PORTS, SHARED_KIND_COUNT } shared_kind;

/* All zero, but for `scratch.allocator` and either `out` or `in` and `memory`. */
typedef struct coder {
    wire_writer *out;
    wire_reader in;
    arena *memory; /* that gets what is read */
    arena scratch;
    uint32_t depth;
    /* What many things point to is written once, and then by its number. */
    struct shared_things {
        name_table numbers; /* when writing */
        const void **list;  /* when reading */
        uint32_t count, capacity;
    } shared[SHARED_KIND_COUNT];
} coder;

static inline bool is_good(const coder *k) {
    return k->out ? !k->out->failed && !k->scratch.failed : !k->in.failed;
}

void larch_code_number(coder *k, uint32_t *number);
void larch_code_below(coder *k, uint32_t *number, uint32_t limit);
void larch_code_64(coder *k, uint64_t *number);
void larch_code_flag(coder *k, bool *flag);
void larch_code_bytes(coder *k, const unsigned char **bytes, uint32_t size);
void larch_code_text(coder *k, const char **text);
void larch_code_text_or_null(coder *k, const char **text);
void larch_code_type(coder *k, const larch_type_info **type);

typedef void item_coder(coder *k, void *item);

/* `items` is the address of a pointer. When reading, one more item of zeroes follows them. */
void larch_code_array(coder *k, void *items, uint32_t *count, size_t item_size, item_coder *code_item);

/* `thing` is the address of a pointer, which may be null. */
void larch_code_shared(coder *k, shared_kind kind, void *thing, size_t size, item_coder *code_item);

void larch_free_coder(coder *k);

/* ---- image.c ---- */

/* A brain as a section holds it. The program's `traced` listing is the draft. */
typedef struct image {
    larch_program *program;
    const root_key *keys;
    uint32_t key_count;
} image;

void larch_code_brain(coder *k, image *brain);
void larch_code_variant(coder *k, larch_program *variant);

/* ---- file.c ---- */

/* The program, and each one below it, must have been compiled for cooking. Returns false when out of memory. */
bool larch_write_cooked(const larch_program *program, larch_snapshot *result);

/* Null, or why it cannot be loaded. */
const char *larch_open_cooked(larch_bytes bytes, wire_reader *sections);
larch_bytes larch_next_cooked_section(wire_reader *sections);

/* ---- verify.c ---- */

/* Whether no run of it can reach outside its memory; if not, look at `scratch->failed`. Raises `depth` to its levels.
 */
bool larch_verify_brain(const image *brain, uint32_t *depth, arena *scratch);
bool larch_verify_variant(const larch_program *variant);

/* ---- match.c ---- */

/* The game's node or function for that site, or null. */
static inline const catalog_entry *definition_of(const larch_program *program, const call_site *site) {
    return catalog_find(&program->library->catalog, site->kind == SITE_FUNCTION ? CATALOG_FUNCTIONS : CATALOG_NODES,
                        site->name);
}

/* Reports each way in which the game's definitions differ from those that it was cooked with, and says if none does. */
bool larch_matches_game(const larch_program *program, const struct shared_things *types, const char *file,
                        arena *scratch);

/* ---- bind.c ---- */

/* Makes a verified and matching brain into a program. Returns null, or why it cannot. */
const char *larch_bind_cooked(larch_program *program, arena *scratch);

#endif
