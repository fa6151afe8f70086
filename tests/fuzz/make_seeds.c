/* Writes the seeds that take Larch to make: random brains, and brains that are converted, cooked, saved and recorded.
 *
 * Usage: make_seeds BRAIN..., in a folder that has a folder for each target. Each BRAIN is an input of fuzz_brain. */
#include "fuzz/targets.h"
#include "property/random_brain.h"
#include "runtime/save/wire.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

static void write_seed(const char *target, const void *bytes, size_t size) {
    static unsigned count;
    char path[64];
    (void)snprintf(path, sizeof path, "%s/made-%u", target, count++);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

/* The last section's size is left too large, so that the target fits it to whatever the section becomes. */
static void write_cooked(void *context, const char *bytes, size_t size) {
    (void)context;
    buffer copy = {0};
    append_to_buffer(&copy, bytes, size);
    unsigned char *section = (unsigned char *)copy.bytes + 16, *end = (unsigned char *)copy.bytes + size - 8;
    while (section + 4 + load_32(section) < end) section += 4 + load_32(section);
    store_32(section, UINT32_MAX);
    write_seed("cooked", copy.bytes, size);
    free(copy.bytes);
}

static void record(game *g, const larch_program *program) {
    static const larch_shape shapes[] = {{LARCH_WALL, 1, 1, 2, 2}, {LARCH_SPOT, 4, 4, 1, 1, "well"}};
    buffer recording = {0};
    larch_world *world = open_world(g, LARCH_PATH_AUTO);
    larch_recorder *recorder =
        larch_recorder_create(world, &(larch_recorder_def){.write = append_to_buffer, .context = &recording});
    larch_unit cast[CAST_SIZE];
    spawn_cast(world, program, cast);
    larch_record_unit(recorder, cast[1], true);
    larch_record_map(recorder, &(larch_map){0, 0, 9, 9, shapes, COUNT(shapes)});
    for (uint32_t i = 0; i < 3; i++) {
        const larch_figure figures[] = {{1, cast[1], "one", 1, (float)i, 2}, {2}};
        larch_record_figures(recorder, figures, i < 2 ? 2 : 1);
        play_frames(world, cast, 2, 1);
    }
    larch_world_destroy(world);
    larch_recorder_destroy(recorder);
    write_seed("recording", recording.bytes, recording.size);
    free(recording.bytes);
}

/* Without JSON's indentation or a workspace's long palette, where changes would be wasted. */
static bool write_converted(void *target, const larch_text_file *files, size_t count) {
    buffer seed = {0};
    for (size_t i = 0; i < count; i++) {
        if (strstr(files[i].path, ".b3-setting")) continue;
        if (i) print_to_buffer(&seed, "\f%s\n", files[i].path);
        size_t start = seed.size;
        print_to_buffer(&seed, "%s", files[i].text);
        if (*files[i].text == '{') cJSON_Minify(seed.bytes + start);
        seed.size = strlen(seed.bytes);
    }
    write_seed(target, seed.bytes, seed.size);
    free(seed.bytes);
    return true;
}

static void convert(game *g, const larch_load_def *def) {
    static const char *const targets[] = {[LARCH_FORMAT_LARCH] = "brain",
                                          [LARCH_FORMAT_GROOT] = "groot",
                                          [LARCH_FORMAT_BEHAVIOR3] = "classic",
                                          [LARCH_FORMAT_B3_WORKSPACE] = "workspace"};
    for (size_t i = 0; i < COUNT(targets); i++)
        larch_convert_file(g->library, &(larch_convert_def){{def->path, .resolver = def->resolver},
                                                            (larch_format)i,
                                                            def->path,
                                                            write_converted,
                                                            (void *)targets[i]});
}

static void make_seeds_of(larch_bytes brain) {
    game *g = open_game(LARCH_ISOLATED);
    define_usual_catalog(g);
    larch_load_def def = files_of(&brain);
    def.stubs = stubs_of(g);
    const larch_program *program = larch_load_from(g->library, &def);
    require(g, program, "a seed loads");
    def.stubs = (larch_stubs){0};
    convert(g, &def);
    def.untraced = brain.size % 2;
    record(g, program);
    larch_cook(g->library, &def, write_cooked, NULL);
    close_game(g);
}

static void save(uint32_t edit) {
    game *g = open_game(LARCH_ISOLATED);
    const larch_program *programs[SAVED_BRAIN_COUNT];
    load_saved_brains(g, edit, programs);
    larch_snapshot saved = {0};
    for (uint32_t i = 0; i < SAVED_BRAIN_COUNT; i++) {
        larch_world *world = open_world(g, LARCH_PATH_AUTO);
        larch_unit cast[CAST_SIZE];
        spawn_cast(world, programs[i], cast);
        play_frames(world, cast, CAST_SIZE, 2 + edit);
        larch_despawn(world, cast[3]);
        larch_wake(world, cast[4]);
        larch_spawn(world, &(larch_unit_def){programs[i * edit % SAVED_BRAIN_COUNT], .start_after_ms = 40});
        larch_spawn(world, &(larch_unit_def){programs[i], .on_demand = edit % 2, .disabled = edit % 3});
        larch_world_set_budget(world, (larch_budget){.ticks = edit});
        larch_world_step(world, 1000);
        larch_set_int(world, cast[1], larch_key_named("total"), 0);
        larch_send(world, cast[1], "gift", NULL, 0); /* so that some requests wait */
        larch_save_world(world, &(larch_section){"game", {"data", 4}}, edit % 2, &saved);
        write_seed("snapshot", saved.bytes.data, saved.bytes.size);
        larch_save_unit(world, cast[1], NULL, 0, &saved);
        write_seed("snapshot", saved.bytes.data, saved.bytes.size);
        larch_world_destroy(world);
    }
    larch_snapshot_free(&saved);
    close_game(g);
}

int main(int count, char **arguments) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        const char *text = random_brain(seed, 0);
        make_seeds_of((larch_bytes){text, strlen(text)});
        buffer edited = {0};
        print_to_buffer(&edited, "%s\ffresh\n", text);
        print_to_buffer(&edited, "%s", random_brain(seed, 1));
        write_seed("groot", edited.bytes, edited.size);
        free(edited.bytes);
    }
    for (uint32_t edit = 0; edit < 4; edit++) save(edit);
    for (int i = 1; i < count; i++) {
        buffer brain = read_whole_file(arguments[i]);
        make_seeds_of((larch_bytes){brain.bytes, brain.size});
        free(brain.bytes);
    }
    return EXIT_SUCCESS;
}
