#include "hardening/sketch.h"

#include <stdlib.h>

/* ---- Shapes ---- */

sketch *new_sketch(void) {
    sketch *brain = calloc(1, sizeof *brain);
    if (!brain) abort();
    return brain;
}

static void free_sketch(sketch *brain) {
    for (int i = 0; i < MOST_TREES; i++) free(brain->trees[i].bytes);
    free(brain->code.bytes);
    free(brain);
}

void repeat(buffer *target, const char *piece, size_t times) {
    for (size_t length = strlen(piece); times; times--) append_to_buffer(target, piece, length);
}

static void enclose(buffer *tree, size_t levels, const char *piece, size_t times) {
    repeat(tree, "(", levels);
    repeat(tree, piece, times);
    repeat(tree, ")", levels);
}

sketch *deep_tree(size_t levels) {
    sketch *brain = new_sketch();
    enclose(brain->trees, levels - 1, ".", 1);
    return brain;
}

sketch *deep_calls(size_t levels) {
    sketch *brain = new_sketch();
    buffer *tree = brain->trees;
    for (; levels > 2; levels -= 2) enclose(tree++, 1, "c", 1);
    enclose(tree, levels - 1, ".", 1);
    return brain;
}

sketch *long_row(size_t nodes) {
    sketch *brain = new_sketch();
    enclose(brain->trees, 1, ".", nodes - 1);
    return brain;
}

sketch *multiplying_calls(uint64_t nodes) {
    sketch *brain = new_sketch();
    buffer *tree = brain->trees;
    for (; nodes > 6; nodes = (nodes - 3) / 2) enclose(tree++, 1, nodes % 2 ? "cc" : "cc.", 1);
    enclose(tree, 1, ".", nodes - 1);
    return brain;
}

/* ---- Formats. In a spelling, `$` is the code or the next tree's number. ---- */

static const char letters[] = "().csf";

static const struct {
    const char *file, *tree, *between, *tree_end, *file_end;
    const char *nodes[sizeof letters - 1];
} spellings[] = {
    [LARCH_FORMAT_LARCH] = {"{\"main\":\"T0\",\"trees\":{",
                            "\"T$\":",
                            ",",
                            "",
                            "}}",
                            {"{\"Sequence\":[", "]}", "\"AlwaysSuccess\"", "{\"SubTree\":\"T$\"}", "{\"Test\":\"$\"}",
                             "{\"B3Check\":\"$\"}"}},
    [LARCH_FORMAT_GROOT] = {"<root BTCPP_format='4' main_tree_to_execute='T0'>",
                            "<BehaviorTree ID='T$'>",
                            "",
                            "</BehaviorTree>",
                            "</root>",
                            {"<Sequence>", "</Sequence>", "<AlwaysSuccess/>", "<SubTree ID='T$'/>", "<Test if='$'/>",
                             "<B3Check value='$'/>"}},
    [LARCH_FORMAT_BEHAVIOR3] = {"{\"scope\":\"project\",\"selectedTree\":\"T0\",\"trees\":[",
                                "{\"id\":\"T$\",\"title\":\"T$\",\"root\":\"0\",\"nodes\":{",
                                ",",
                                "}}",
                                "]}",
                                {"{\"name\":\"MemSequence\",\"children\":[", "]}", "{\"name\":\"Succeeder\"}",
                                 "{\"name\":\"T$\"}", "{\"name\":\"Test\",\"properties\":{\"if\":\"$\"}}",
                                 "{\"name\":\"B3Check\",\"properties\":{\"value\":\"$\"}}"}},
    [LARCH_FORMAT_B3_WORKSPACE] = {"",
                                   "{\"root\":",
                                   ",",
                                   "}",
                                   "",
                                   {"{\"name\":\"Sequence\",\"children\":[", "]}", "{\"name\":\"JustSuccess\"}",
                                    "{\"name\":\"Sequence\",\"path\":\"T$\"}",
                                    "{\"name\":\"Test\",\"args\":{\"if\":\"$\"}}",
                                    "{\"name\":\"Check\",\"args\":{\"value\":\"$\"}}"}},
};

typedef struct writer {
    sketch *brain;
    larch_format format;
    buffer files[MOST_TREES]; /* only a workspace has more than one */
    buffer *out;
    int tree;
} writer;

static void spell(writer *w, const char *spelling, const char *code, int number) {
    for (const char *gap; (gap = strchr(spelling, '$')); spelling = gap + 1) {
        append_to_buffer(w->out, spelling, (size_t)(gap - spelling));
        print_to_buffer(w->out, code ? "%s" : "%.0s%d", code ? code : "", number);
    }
    repeat(w->out, spelling, 1);
}

static void spell_node(writer *w, char letter) {
    spell(w, spellings[w->format].nodes[strchr(letters, letter) - letters], letter == 'c' ? NULL : w->brain->code.bytes,
          w->tree + 1);
}

static void write_nested(writer *w, const char *tree) {
    for (const char *at = tree; *at; at++) {
        if (at != tree && at[-1] != '(' && *at != ')') repeat(w->out, spellings[w->format].between, 1);
        spell_node(w, *at);
    }
}

/* A node's id is the place of its letter. */
static void write_linked(writer *w, const char *tree) {
    for (const char *at = tree; *at; at++) {
        if (*at == ')') continue;
        print_to_buffer(w->out, "%s\"%td\":", at == tree ? "" : ",", at - tree);
        spell_node(w, *at);
        if (*at != '(') continue;
        int level = 0;
        for (const char *child = at + 1; level || *child != ')'; level += (*child == '(') - (*child == ')'), child++)
            if (!level) print_to_buffer(w->out, "%s\"%td\"", child == at + 1 ? "" : ",", child - tree);
        spell_node(w, ')');
    }
}

static void write_files(writer *w) {
    w->out = w->files;
    repeat(w->out, spellings[w->format].file, 1);
    for (; w->brain->trees[w->tree].bytes; w->tree++) {
        if (w->format == LARCH_FORMAT_B3_WORKSPACE)
            w->out = &w->files[w->tree];
        else if (w->tree)
            repeat(w->out, spellings[w->format].between, 1);
        spell(w, spellings[w->format].tree, NULL, w->tree);
        (w->format == LARCH_FORMAT_BEHAVIOR3 ? write_linked : write_nested)(w, w->brain->trees[w->tree].bytes);
        repeat(w->out, spellings[w->format].tree_end, 1);
    }
    repeat(w->out, spellings[w->format].file_end, 1);
    if (w->brain->file_bytes) print_to_buffer(w->files, "%*s", (int)(w->brain->file_bytes - w->files->size), "");
}

static bool open_tree(void *context, const char *path, larch_bytes *bytes) {
    const buffer *file = *path == 'T' ? &((const writer *)context)->files[strtol(path + 1, NULL, 10)] : NULL;
    if (file) *bytes = (larch_bytes){file->bytes, file->size};
    return file != NULL;
}

/* ---- Loading ---- */

static larch_load_def write_sketch(writer *w) {
    write_files(w);
    free_sketch(w->brain);
    return (larch_load_def){"T0", .resolver = {open_tree, .context = w}};
}

static void free_files(writer *w) {
    for (int i = 0; i < MOST_TREES; i++) free(w->files[i].bytes);
}

static buffer cook(sketch *brain) {
    writer w = {brain, LARCH_FORMAT_GROOT};
    larch_load_def def = write_sketch(&w);
    buffer cooked = {0};
    rig *kitchen = rig_open(&(larch_limits){SIZE_MAX, 1000, UINT32_MAX});
    ck_assert_msg(larch_cook(kitchen->library, &def, append_to_buffer, &cooked), "%.1500s", kitchen->messages);
    rig_close(kitchen);
    free_files(&w);
    return cooked;
}

size_t cooked_size(sketch *brain) {
    buffer cooked = cook(brain);
    free(cooked.bytes);
    return cooked.size;
}

static rig *load_sketch(trial terms, sketch *brain) {
    rig *r = rig_open(&terms.limits);
    r->heap.most_bytes = terms.most_bytes;
    if (terms.format == FORMAT_COOKED) {
        buffer cooked = cook(brain);
        r->program = larch_load_cooked_bytes(r->library, "cooked", (larch_bytes){cooked.bytes, cooked.size});
        free(cooked.bytes);
    } else {
        writer w = {brain, (larch_format)terms.format};
        larch_load_def def = write_sketch(&w);
        r->program = larch_load_from(r->library, &def);
        free_files(&w);
    }
    return r;
}

uint32_t assert_runs(trial terms, sketch *brain) {
    rig *r = load_sketch(terms, brain);
    rig_start(r);
    assert_tick(r, "S");
    uint32_t nodes = larch_describe(r->program)->node_count;
    rig_close(r);
    return nodes;
}

void assert_refused(trial terms, sketch *brain, const char *limit) {
    rig *r = load_sketch(terms, brain);
    ck_assert_msg(!r->program && r->errors == 1, "expected one error in:\n%.1500s", r->messages);
    assert_contains(r->messages, limit);
    rig_close(r);
}
