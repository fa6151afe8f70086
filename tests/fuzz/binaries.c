/* The targets whose input has a checksum. Each makes it fit first, or no change would get past it. */
#include "debug/read/reader.h"
#include "fuzz/targets.h"
#include "property/random_brain.h"

#include <cJSON.h>
#include <libxml/parser.h>
#include <stdlib.h>

enum { CHECKSUM_SIZE = 8, COOKED_HEADER = 16 };

/* Exactly as large as it says, so that a read past its end is caught. */
static unsigned char *copy_of(larch_bytes input) {
    unsigned char *copy = malloc(input.size);
    if (!copy) abort();
    return memcpy(copy, input.data, input.size);
}

static void seal(unsigned char *bytes, size_t size) {
    store_64(bytes + size - CHECKSUM_SIZE, larch_checksum(0, bytes, size - CHECKSUM_SIZE));
}

/* A size that is too large becomes all the rest, so that bytes can be added and taken away. */
static size_t fit_size(unsigned char *field, size_t rest) {
    if (load_32(field) > rest) store_32(field, (uint32_t)rest);
    return load_32(field);
}

/* ---- Cooked programs ---- */

static void keep_header(void *header, const char *bytes, size_t size) {
    (void)size;
    memcpy(header, bytes, COOKED_HEADER);
}

/* With this version's fingerprint. */
static const unsigned char *present_header(game *g) {
    static unsigned char header[COOKED_HEADER];
    static const char brain[] = "{\"tree\": \"AlwaysSuccess\"}";
    if (!*header) larch_cook(g->library, &(larch_load_def){"b", {brain, sizeof brain - 1}}, keep_header, header);
    return header;
}

bool fuzz_cooked(larch_bytes input) {
    if (input.size < COOKED_HEADER + 4 + CHECKSUM_SIZE) return false;
    game *g = open_game((larch_access)(input.size % 3));
    define_usual_catalog(g);
    unsigned char *bytes = memcpy(copy_of(input), present_header(g), COOKED_HEADER);
    for (size_t at = COOKED_HEADER, end = input.size - CHECKSUM_SIZE; at + 4 <= end;)
        at += 4 + fit_size(bytes + at, end - at - 4);
    seal(bytes, input.size);
    plan_shortage(g, input);
    const larch_program *program = larch_load_cooked_bytes(g->library, "cooked", (larch_bytes){bytes, input.size});
    require(g, !program == (g->errors > 0), "a load fails if, and only if, it reports an error");
    if (program) {
        buffer recording = {0};
        /* After a change to the catalog, the same bytes give another program. */
        larch_define_enum(g->library, &(larch_enum_def){"Other", (const larch_constant_def[]){{"OTHER"}, {0}}});
        const larch_program *fresh = larch_load_cooked_bytes(g->library, "cooked", (larch_bytes){bytes, input.size});
        play_program(g, program, fresh, LARCH_PATH_WIDE, NULL);
        play_program(g, program, NULL, LARCH_PATH_SINGLE, &recording);
        free(recording.bytes);
    }
    free(bytes);
    close_game(g);
    return program != NULL;
}

/* ---- Snapshots ---- */

void load_saved_brains(game *g, uint32_t edit, const larch_program *programs[SAVED_BRAIN_COUNT]) {
    static const char meddler[] = "{\"tree\": {\"Barter\": {\"text\": \"{mood}\", \"cards\": \"{trumps}\"}},"
                                  " \"on\": {\"gift\": {\"Meddle\": {}}}}";
    define_usual_catalog(g);
    for (uint32_t i = 0; i < SAVED_BRAIN_COUNT; i++) {
        const char *text = i ? random_brain(i, edit) : meddler, name[] = {(char)('a' + i), 0};
        programs[i] = larch_load_from(g->library, &(larch_load_def){name, {text, strlen(text)}});
        require(g, programs[i], "a brain for snapshots loads");
    }
}

static larch_entity next_entity(void *context, larch_entity saved) {
    (void)context;
    return saved + 1;
}

bool fuzz_snapshot(larch_bytes input) {
    static game *g; /* kept, since loading would take most of the time */
    static const larch_program *programs[SAVED_BRAIN_COUNT];
    if (input.size < CHECKSUM_SIZE) return false;
    if (!g) load_saved_brains(g = open_game(LARCH_ISOLATED), 0, programs);
    size_t held = g->heap.live_bytes;
    g->heap.refusals = g->errors = 0;

    larch_world *world = open_world(g, (larch_path)(input.size % 3));
    larch_recorder *ring =
        larch_recorder_create(world, &(larch_recorder_def){.ring_bytes = 1 << 12, .choose = larch_every_unit});
    larch_unit units[] = {larch_spawn(world, &(larch_unit_def){programs[0]}), {1, 1}, {2, 1}, {3, 2}};
    uint64_t before = larch_world_hash(world);
    unsigned char *bytes = copy_of(input);
    seal(bytes, input.size);
    plan_shortage(g, input);
    larch_restore_def def = {{bytes, input.size}, programs, SAVED_BRAIN_COUNT, input.size % 2 ? next_entity : NULL};
    larch_bytes section;
    if (larch_find_section(def.snapshot, "game", &section)) (void)larch_checksum(0, section.data, section.size);
    bool loaded = larch_restore_world(world, &def) || (units[0] = larch_restore_unit(world, &def)).generation;
    free(bytes);

    if (loaded) {
        if (input.size % 4) larch_recorder_destroy(ring), ring = NULL;
        play_frames(world, units, COUNT(units), 4);
        larch_spawn(world, &(larch_unit_def){programs[1]});
        require_given_memory(g, save_and_restore(world, programs, SAVED_BRAIN_COUNT), "a world restores what it saved");
        play_frames(world, units, COUNT(units), 1);
    } else {
        require(g, g->errors == 2 && larch_world_hash(world) == before, "a refusal is reported, and changes nothing");
    }
    larch_world_destroy(world);
    larch_recorder_destroy(ring);
    g->heap.fail_at = 0;
    require(g, g->heap.live_bytes == held, "nothing leaks");
    return loaded;
}

/* ---- Recordings ---- */

typedef struct viewing {
    game *g;
    larch_bytes recording;
    bool whole;
} viewing;

static void check_lines(void *context, const char *lines, size_t size) {
    for (const char *end = lines + size, *after; lines != end; lines = after + 1) {
        cJSON *line = cJSON_ParseWithLengthOpts(lines, (size_t)(end - lines), &after, false);
        require(context, line && after != end && *after == '\n' && !memchr(lines, '\n', (size_t)(after - lines)),
                "each line is JSON");
        cJSON_Delete(line);
    }
}

static void view(void *argument) {
    viewing *job = argument;
    recording_reader read = {{.allocator = *larch_work_allocator()}};
    job->whole = !larch_transcribe(&read, job->recording, check_lines, job->g);
    const saved_brain **brains = NULL;
    for (uint32_t i = 0; i < read.brains.count; i++) arrput(brains, read.brains.entries[i].value);
    if (!brains) return;
    const char *picture = larch_draw_brains(brains, arrlenu(brains));
    xmlDocPtr parsed = xmlReadMemory(picture, (int)strlen(picture), "", NULL, XML_PARSE_NONET | XML_PARSE_HUGE);
    require(job->g, parsed, "the picture is XML");
    xmlFreeDoc(parsed);
}

bool read_recording(game *g, larch_bytes recording) {
    viewing job = {g, recording};
    larch_allocator allocator = counting_allocator(&g->heap);
    return recording.size && larch_work_run(&allocator, view, &job) && job.whole;
}

bool fuzz_recording(larch_bytes input) {
    if (input.size < RECORDING_HEADER) return false;
    unsigned char *bytes = copy_of(input);
    for (size_t at = RECORDING_HEADER; at + BLOCK_HEADER <= input.size;) {
        size_t size = fit_size(bytes + at, input.size - at - BLOCK_HEADER);
        store_64(bytes + at + 4, larch_checksum(0, bytes + at + BLOCK_HEADER, size));
        at += BLOCK_HEADER + size;
    }
    game *g = open_game(LARCH_ORDERED);
    bool whole = read_recording(g, (larch_bytes){bytes, input.size});
    close_game(g);
    free(bytes);
    return whole;
}
