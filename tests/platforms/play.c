/* Plays cooked brains, with only the runtime, and prints what must be the same on every platform.
 *
 *   play auto|single|wide save FILE       from the start, saving halfway
 *   play auto|single|wide restore FILE    from halfway
 *
 * The cooked brains and the recording are in FOLDER, whose name no Windows code page can spell. */
#include "field.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "m\xC3\xA9l\xC3\xA8ze-\xE6\x9D\xBE-\xF0\x9F\x8C\xB2/"

enum { MONSTER, GUARD, ROUTE_WALKER, SUMMON, NUMBERS, WORDS, BRAIN_COUNT };
enum { HALFWAY = 250, LAST_FRAME = 500, FRAME_US = 33333, THINKERS = 150, LARGEST_SNAPSHOT = 1 << 22 };

static const char *const brain_files[BRAIN_COUNT] = {FOLDER "monster", FOLDER "guard",   FOLDER "route_walker",
                                                     FOLDER "summon",  FOLDER "numbers", FOLDER "words"};
static const larch_program *brains[BRAIN_COUNT];
static field game;

static void require(bool holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "cannot %s\n", what);
    exit(1);
}

static void report(void *context, const larch_diagnostic *problem) {
    (void)context;
    (void)fprintf(stderr, "%s:%u: %s [%s]\n", problem->file, (unsigned)problem->line, problem->message, problem->code);
}

/* ---- The two ways to begin ---- */

static void spawn_fighter(larch_world *world, uint32_t entity) {
    larch_vector place = starting_place(entity), route[] = {{place.x + 9, place.y + 2.5F, 0}, place};
    uint32_t brain = entity % 4;
    larch_setting setting = {larch_key_named("arrive_range"), larch_float_value(0.4F)};
    if (brain == ROUTE_WALKER)
        setting = (larch_setting){larch_key_named("route"), larch_list_value(route, 2, sizeof *route)};
    if (brain == SUMMON)
        setting = (larch_setting){larch_key_named("master"), larch_entity_value((entity + 33) % 279 + 1)};
    game.fighters[entity] = (fighter){.position = place, .health = 1};
    game.fighters[entity].unit = larch_spawn(world, &(larch_unit_def){brains[brain], 1 + entity / 256, .user = entity,
                                                                      .values = &setting, .value_count = 1});
}

static void populate(larch_world *world) {
    for (uint32_t entity = 1; entity <= FIGHTERS; entity++) spawn_fighter(world, entity);
    /* Full blocks, a part of one, and a few on their own. */
    for (uint32_t i = 0; i < 2 * THINKERS; i++)
        larch_spawn(world, &(larch_unit_def){brains[i < THINKERS ? NUMBERS : WORDS], i % THINKERS < 145 ? 1 : 7});
}

static void restore(larch_world *world, const char *path) {
    static char bytes[LARGEST_SNAPSHOT];
    FILE *file = fopen(path, "rb");
    require(file, "open the snapshot");
    larch_bytes snapshot = {bytes, fread(bytes, 1, sizeof bytes, file)}, section;
    (void)fclose(file);
    require(larch_restore_world(world, &(larch_restore_def){snapshot, brains, BRAIN_COUNT}), "restore the world");
    require(larch_find_section(snapshot, "field", &section) && section.size == sizeof game, "restore the field");
    memcpy(&game, section.data, sizeof game);
}

/* ---- Playing ---- */

static void save(larch_world *world, const char *path) {
    larch_snapshot snapshot = {0};
    require(larch_save_world(world, &(larch_section){"field", {&game, sizeof game}}, 1, &snapshot), "save the world");
    FILE *file = fopen(path, "wb");
    require(file && fwrite(snapshot.bytes.data, snapshot.bytes.size, 1, file) == 1 && fclose(file) == 0,
            "write the snapshot");
    larch_snapshot_free(&snapshot);
}

static void play_until(larch_world *world, uint64_t frame) {
    while (larch_world_frame(world) < frame) {
        larch_world_step(world, FRAME_US);
        advance_field(&game, world);
    }
}

static bool is_recorded(void *context, larch_unit unit) {
    (void)context;
    return unit.index % 97 == 0;
}

static larch_path path_named(const char *name) {
    return strcmp(name, "single") == 0 ? LARCH_PATH_SINGLE
           : strcmp(name, "wide") == 0 ? LARCH_PATH_WIDE
                                       : LARCH_PATH_AUTO;
}

int main(int argc, char **argv) {
    require(argc == 4, "go on without a path, save or restore, and a file");
    larch_host host = host_of(&game);
    larch_library *library = larch_library_create(&(larch_library_def){.report = report});
    larch_world *world = larch_world_create(&(larch_world_def){.seed = 2718, .path = path_named(argv[1])});
    require(library && world && larch_define_kit(library, &host), "start");
    for (int i = 0; i < BRAIN_COUNT; i++) {
        brains[i] = larch_load_cooked(library, brain_files[i]);
        require(brains[i], "load a brain");
    }

    if (strcmp(argv[2], "save") == 0) {
        populate(world);
        play_until(world, HALFWAY);
        save(world, argv[3]);
    } else {
        restore(world, argv[3]);
    }
    larch_recorder *recorder =
        larch_recorder_create(world, &(larch_recorder_def){FOLDER "recording", .choose = is_recorded});
    play_until(world, LAST_FRAME);
    require(recorder && larch_recorder_destroy(recorder), "record");

    uint64_t hash = larch_world_hash(world);
    printf("hash %08x%08x\nstrikes %u\ncasts %u\n", (unsigned)(hash >> 32), (unsigned)hash, (unsigned)game.strikes,
           (unsigned)game.casts);
    larch_world_destroy(world);
    larch_library_destroy(library);
    return 0;
}
