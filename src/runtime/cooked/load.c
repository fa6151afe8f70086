/* larch/cooked.h */
#include "larch/cooked.h"

#include "base/file.h"
#include "base/hash.h"
#include "runtime/cooked/cooked.h"

#include <errno.h>
#include <stdio.h>

const char larch_no_memory[] = "out of memory while loading";
const char larch_not_valid[] = "the cooked program is not valid; cook it again";

typedef struct loading {
    larch_library *library;
    const char *file;
    coder k;
} loading;

static bool refuse(const loading *job, const char *code, const char *message) {
    bool starved = message == larch_no_memory || job->k.scratch.failed || (job->k.memory && job->k.memory->failed);
    larch_library_report(job->library, job->file, starved ? "out-of-memory" : code,
                         starved ? larch_no_memory : message);
    return false;
}

static bool is_within(const loading *job, size_t amount, size_t limit, const char *unit) {
    char message[128];
    if (amount <= limit) return true;
    (void)snprintf(message, sizeof message, "the cooked program has more than the limit of %llu %s",
                   (unsigned long long)limit, unit);
    return refuse(job, "limit", message);
}

static bool has_read_all(const coder *k) {
    return !k->in.failed && k->in.at == k->in.end;
}

static bool read_brain(loading *job, larch_program *program) {
    const larch_limits *limits = &job->library->def.limits;
    image brain = {program};
    uint32_t clash, depth = 0;
    larch_code_brain(&job->k, &brain);
    if (!has_read_all(&job->k) || !larch_verify_brain(&brain, &depth, &job->k.scratch) ||
        !larch_fill_slots(program, brain.keys, brain.key_count, &clash))
        return refuse(job, "bad-cooked", larch_not_valid);
    if (!is_within(job, program->info.node_count, limits->nodes, "nodes (limits.nodes)") ||
        !is_within(job, depth, limits->depth, "levels of nodes (limits.depth)") ||
        !larch_matches_game(program, &job->k.shared[SHARED_TYPE], job->file, &job->k.scratch))
        return false;
    const char *problem = larch_bind_cooked(program, &job->k.scratch);
    return !problem || refuse(job, "limit", problem);
}

static bool read_variant(loading *job, larch_program *variant, const larch_program *parent) {
    larch_extend_program(variant, parent);
    larch_code_variant(&job->k, variant);
    return (has_read_all(&job->k) && larch_verify_variant(variant)) || refuse(job, "bad-cooked", larch_not_valid);
}

/* The result takes over the load of `parent`, which is undone if there is none. */
static const larch_program *load_section(loading *job, larch_bytes section, const larch_program *parent) {
    larch_library *library = job->library;
    uint64_t source =
        hash_join(larch_checksum(library->revision, section.data, section.size), parent ? parent->serial : 0) | 1;
    larch_program *program = larch_reuse_program(library, source);
    if (program) {
        larch_unload(library, parent);
        return program;
    }
    program = larch_new_program(library, library->def.allocator);
    job->k = (coder){.in = read_from(section), program ? &program->memory : NULL, {library->def.allocator}};
    bool loaded = !program ? refuse(job, "out-of-memory", larch_no_memory)
                  : parent ? read_variant(job, program, parent)
                           : read_brain(job, program);
    larch_free_coder(&job->k);
    job->k = (coder){0};
    if (loaded && program) return larch_adopt_program(library, program, source);
    if (program) larch_arena_free(&program->memory);
    larch_unload(library, parent);
    return NULL;
}

const larch_program *larch_load_cooked_bytes(larch_library *library, const char *name, larch_bytes bytes) {
    loading job = {library, name ? name : ""};
    if (!is_within(&job, bytes.size, library->def.limits.file_bytes, "bytes a file (limits.file_bytes)")) return NULL;
    wire_reader sections;
    const char *problem = larch_open_cooked(bytes, &sections);
    const larch_program *program = NULL;
    for (uint32_t depth = 0; !problem && sections.at != sections.end; depth++) {
        if (depth > DEEPEST_VARIANT)
            problem = larch_not_valid;
        else if (!(program = load_section(&job, larch_next_cooked_section(&sections), program)))
            return NULL;
    }
    if (!problem) return program;
    larch_unload(library, program);
    refuse(&job, "bad-cooked", problem);
    return NULL;
}

const larch_program *larch_load_cooked(larch_library *library, const char *path) {
    const larch_allocator *allocator = &library->def.allocator;
    FILE *file = larch_open_file(path, FOR_READING);
    char *bytes = NULL;
    uint32_t size = 0, capacity = 0;
    bool fits = true;
    while (file && !feof(file) && !ferror(file) && size <= library->def.limits.file_bytes &&
           (fits = larch_reserve(allocator, &bytes, &capacity, (size_t)size + 4096, 1)))
        size += (uint32_t)fread(bytes + size, 1, capacity - size, file);

    const larch_program *program = NULL;
    char message[200];
    if (!file || ferror(file)) {
        (void)snprintf(message, sizeof message, "cannot read the cooked program: %s", strerror(errno));
        larch_library_report(library, path, "unreadable-file", message);
    } else if (!fits) {
        larch_library_report(library, path, "out-of-memory", larch_no_memory);
    } else {
        program = larch_load_cooked_bytes(library, path, (larch_bytes){bytes, size});
    }
    if (file) (void)fclose(file);
    larch_release(allocator, bytes, capacity);
    return program;
}
