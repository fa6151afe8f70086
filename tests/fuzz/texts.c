/* The targets whose input is text: trees, catalogs and expressions. */
#include "fuzz/targets.h"
#include "runtime/library.h" /* the API does not list a catalog's nodes */

#include <cJSON.h>
#include <stdlib.h>

/* ---- Several files in one input: the main one, then for each other a form feed, its path and a line end ---- */

static larch_bytes up_to_form_feed(const char *start, const char *end) {
    const char *feed = start == end ? NULL : memchr(start, '\f', (size_t)(end - start));
    return (larch_bytes){start, (size_t)((feed ? feed : end) - start)};
}

static bool open_part(void *context, const char *path, larch_bytes *bytes) {
    const larch_bytes *input = context;
    const char *at = input->data, *end = at + input->size;
    size_t length = strlen(path);
    *bytes = up_to_form_feed(at, end);
    if (strcmp(path, "main") == 0) return true;
    for (larch_bytes part = *bytes; (at += part.size) != end;) {
        part = up_to_form_feed(++at, end);
        if (part.size <= length || memcmp(at, path, length) != 0 || at[length] != '\n') continue;
        *bytes = (larch_bytes){at + length + 1, part.size - length - 1};
        return true;
    }
    return false;
}

larch_load_def files_of(const larch_bytes *input) {
    return (larch_load_def){"main", .resolver = {open_part, .context = (void *)input}};
}

/* ---- What is asked of every brain ---- */

static void discard(void *context, const char *text, size_t size) {
    (void)context;
    (void)text;
    (void)size;
}

static void play_both_ways(game *g, const larch_program *program, const larch_program *fresh) {
    buffer recording = {0};
    g->errors = 0;
    uint64_t wide = play_program(g, program, fresh, LARCH_PATH_WIDE, NULL);
    uint64_t single = play_program(g, program, fresh, LARCH_PATH_SINGLE, &recording);
    require_given_memory(g, !g->errors, "a world restores what it saved");
    require_given_memory(g, wide == single, "both paths give the same world");
    require_given_memory(g, read_recording(g, (larch_bytes){recording.bytes, recording.size}),
                         "a recording can be read");
    free(recording.bytes);
}

static void load_cooked(void *context, const char *bytes, size_t size) {
    game *g = context;
    const larch_program *program = larch_load_cooked_bytes(g->library, "cooked", (larch_bytes){bytes, size});
    require(g, program || !strstr(g->error, "bad-cooked"), "what was cooked passes the verifier");
    larch_unload(g->library, program);
}

static bool run_brain(game *g, larch_load_def def) {
    def.stubs = stubs_of(g);
    g->errors = 0;
    const larch_program *program = larch_load_from(g->library, &def);
    require(g, !program == (g->errors > 0), "a load fails if, and only if, it reports an error");
    if (!program) return false;
    larch_load_def edited = def;
    edited.path = "fresh";
    play_both_ways(g, program, larch_load_from(g->library, &edited));
    larch_dump_program(program, discard, NULL);
    larch_unload(g->library, program);
    def.stubs = (larch_stubs){0};
    larch_cook(g->library, &def, load_cooked, g);
    return true;
}

/* The size of an input picks among the ways to treat it, so that no byte is spent on that. */
static game *open_game_for(larch_bytes input) {
    return open_game((larch_access)(input.size % 3));
}

/* ---- Trees ---- */

static void check_figures(void *context, const larch_tree_stats *stats) {
    require(context, stats->nodes && stats->operations, "a tree has nodes and operations");
}

static bool keep_nothing(void *context, const larch_text_file *files, size_t count) {
    require(context, count && *files[0].text, "a conversion has a main file");
    return true;
}

bool fuzz_brain(larch_bytes input) {
    game *g = open_game_for(input);
    larch_load_def def = files_of(&input), palette = def;
    palette.path = "larch.json";
    if (open_part(&input, palette.path, &palette.bytes))
        larch_load_catalog_from(g->library, &palette);
    else
        define_usual_catalog(g);
    plan_shortage(g, input);
    def.untraced = input.size % 7 == 0;
    bool loaded = run_brain(g, def);
    larch_check_def source = {def.path,        .resolver = def.resolver,  .infer_nodes = !loaded,
                              .analyse = true, .measured = check_figures, .context = g};
    if (input.size % 5 == 4)
        larch_check_file(g->library, &source);
    else
        larch_convert_file(g->library,
                           &(larch_convert_def){source, (larch_format)(input.size % 5), "out/main", keep_nothing, g});
    close_game(g);
    return loaded;
}

/* ---- Catalogs and expressions, each inside a brain ---- */

static bool run_tree(game *g, cJSON *tree) {
    cJSON *brain = cJSON_CreateObject();
    cJSON_AddItemToObject(brain, "tree", tree);
    char *text = cJSON_PrintUnformatted(brain);
    larch_bytes file = {text, strlen(text)};
    larch_load_def def = files_of(&file);
    bool loaded = run_brain(g, def);
    if (loaded) larch_check_file(g->library, &(larch_check_def){def.path, .resolver = def.resolver, .analyse = true});
    cJSON_free(text);
    cJSON_Delete(brain);
    return loaded;
}

/* Each port that has no default is given the key of its own name. */
static cJSON *use_node(const larch_node_def *def) {
    cJSON *node = cJSON_CreateObject(), *ports = cJSON_AddObjectToObject(node, def->name);
    for (const larch_port_def *port = def->ports; port->name; port++)
        if (!port->default_value) cJSON_AddStringToObject(ports, port->name, "{=}");
    if (def->kind > LARCH_CONDITION) cJSON_AddStringToObject(node, "child", "AlwaysSuccess");
    return node;
}

static void write_catalog_and_read_it(game *g) {
    buffer text = {0};
    if (!larch_write_catalog(g->library, append_to_buffer, &text)) return;
    game *other = open_game(LARCH_ORDERED);
    larch_bytes file = {text.bytes, text.size};
    larch_load_def def = files_of(&file);
    require_given_memory(other, larch_load_catalog_from(other->library, &def), "a written catalog can be read");
    close_game(other);
    free(text.bytes);
}

bool fuzz_catalog(larch_bytes input) {
    game *g = open_game_for(input);
    larch_load_def def = files_of(&input);
    plan_shortage(g, input);
    bool loaded = larch_load_catalog_from(g->library, &def);
    require(g, loaded == !g->errors, "a load fails if, and only if, it reports an error");
    if (loaded) {
        const name_table *nodes = &g->library->catalog.sections[CATALOG_NODES];
        const catalog_entry *used = nodes->count ? nodes->entries[input.size % nodes->count].value : NULL;
        run_tree(g, used ? use_node(&used->as.node) : cJSON_CreateString("AlwaysSuccess"));
        write_catalog_and_read_it(g);
        larch_write_palette(g->library, (larch_format)(input.size % 4), discard, NULL);
    }
    close_game(g);
    return loaded;
}

static bool run_expression(larch_bytes input, const char *type, const char *port) {
    buffer text = {0};
    append_to_buffer(&text, input.data, input.size);
    cJSON *node = cJSON_CreateObject();
    cJSON_AddStringToObject(cJSON_AddObjectToObject(node, type), port, text.bytes);
    free(text.bytes);
    game *g = open_game_for(input);
    define_usual_catalog(g);
    bool loaded = run_tree(g, node);
    close_game(g);
    return loaded;
}

bool fuzz_script(larch_bytes input) {
    return run_expression(input, "Do", "code") | (int)run_expression(input, "Test", "if");
}

bool fuzz_formula(larch_bytes input) {
    return run_expression(input, "B3Check", "value") | (int)run_expression(input, "B3Calculate", "value");
}
