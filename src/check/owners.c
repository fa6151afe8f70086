#include "check/owners.h"

#include "formats/groot/xml.h"
#include "formats/json/json.h"
#include "model/spelling.h"

#include <stdlib.h>

typedef struct owner {
    position at;
    const char *description;
    const tree *tree;      /* null for a key */
    const tree_node *node; /* null for a key or a tree */
    const struct owner *parent;
    uint32_t place; /* among its siblings, from 1; 0 for an only child */
} owner;

/* The text from here to the next stretch has one owner, or none. */
typedef struct stretch {
    position from;
    const owner *owner;
} stretch;

typedef struct file_map {
    const owner **owners; /* by position, once `stretches` is made */
    stretch *stretches;
    bool mapped;
} file_map;

typedef struct attribution {
    const reader *load;
    const larch_check_def *def;
    name_table files; /* of file_map */
} attribution;

static int compare_places(position a, position b) {
    if (a.line != b.line) return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

/* ---- The owners in the model ---- */

static const owner *add_owner(attribution *state, owner given) {
    owner *kept = WORK_NEW(owner);
    *kept = given;
    if (!given.at.file) return kept;
    file_map *map = larch_names_get(&state->files, given.at.file);
    if (!map) work_put(&state->files, given.at.file, map = WORK_NEW(file_map));
    arrput(map->owners, kept);
    return kept;
}

static void add_branch(attribution *state, const tree_node *node, const owner *parent, uint32_t place) {
    if (!node) return;
    const owner *self = add_owner(state, (owner){node->at, node->description, parent->tree, node, parent, place});
    uint32_t count = (uint32_t)arrlenu(node->children);
    for (uint32_t i = 0; i < count; i++) add_branch(state, node->children[i], self, count > 1 ? i + 1 : 0);
}

static void list_owners(attribution *state) {
    const brain *model = state->load->brain;
    for (uint32_t i = 0; i < model->trees.count; i++) {
        const tree *each = model->trees.entries[i].value;
        const owner *top = add_owner(state, (owner){each->at, each->description, each});
        add_branch(state, each->root, top, 0);
        for (size_t k = 0; k < arrlenu(each->loose); k++) add_branch(state, each->loose[k], top, 0);
    }
    const name_table *keys = &model->palette.sections[CATALOG_KEYS];
    for (uint32_t i = 0; i < keys->count; i++) {
        const catalog_entry *entry = keys->entries[i].value;
        add_owner(state, (owner){entry->at, entry->as.key.description});
    }
}

static int by_place(const void *left, const void *right) {
    return compare_places((*(const owner *const *)left)->at, (*(const owner *const *)right)->at);
}

static size_t count_ancestors(const owner *each) {
    size_t count = 0;
    for (; each->parent; each = each->parent) count++;
    return count;
}

/* A reader may make several nodes of one that was drawn. The one with the designer's words stands for it, else the
 * outermost. */
static bool stands_before(const owner *a, const owner *b) {
    if (!a->node != !b->node) return a->node != NULL;
    bool a_worded = a->description || (a->node && a->node->label);
    bool b_worded = b->description || (b->node && b->node->label);
    return a_worded != b_worded ? a_worded : count_ancestors(a) < count_ancestors(b);
}

/* The owner that starts exactly there, or null. */
static const owner *owner_at(const file_map *map, position at) {
    size_t low = 0, count = arrlenu(map->owners);
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_places(map->owners[middle]->at, at) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const owner *best = NULL;
    for (; low < count && compare_places(map->owners[low]->at, at) == 0; low++)
        if (!best || stands_before(map->owners[low], best)) best = map->owners[low];
    return best;
}

/* ---- Their stretches of text ---- */

static void begin_stretch(file_map *map, position from, const owner *whose) {
    if (!map->stretches || arrlast(map->stretches).owner != whose) arrput(map->stretches, ((stretch){from, whose}));
}

typedef struct xml_walk {
    file_map *map;
    const owner **open; /* by depth */
} xml_walk;

static bool map_element(void *context, const xml_element *element, size_t depth) {
    xml_walk *walk = context;
    const owner *whose = owner_at(walk->map, element->at);
    if (!whose && depth) whose = walk->open[depth - 1];
    arrsetlen(walk->open, depth);
    arrput(walk->open, whose);
    begin_stretch(walk->map, element->at, whose);
    return true;
}

/* A node is placed at its object, at the member that is named for its type, or at the value of its "name". */
static const owner *node_of_value(const file_map *map, const json *value) {
    const owner *whose = owner_at(map, json_at(value));
    if (whose || value->kind != JSON_OBJECT) return whose;
    for (const json *member = value->first; member; member = member->next) {
        whose = owner_at(map, strcmp(member->name, "name") == 0 ? json_at(member) : json_name_at(member));
        if (whose && whose->node) return whose;
    }
    return NULL;
}

static void map_value(file_map *map, const json *value, const owner *whose) {
    if (value->name) {
        const owner *named = owner_at(map, json_name_at(value));
        if (named) whose = named;
        begin_stretch(map, json_name_at(value), whose);
    }
    const owner *own = node_of_value(map, value);
    if (own) whose = own;
    begin_stretch(map, json_at(value), whose);
    for (const json *part = value->first; part; part = part->next) map_value(map, part, whose);
}

static void map_file(const attribution *state, const char *path, file_map *map) {
    map->mapped = true;
    qsort((void *)map->owners, arrlenu(map->owners), sizeof(const owner *), by_place);
    findings unheard = {0};
    reader again = {state->load->limits, state->load->resolver, .found = &unheard};
    bool is_first = strcmp(path, state->load->brain->main_at.file) == 0;
    const source *file =
        larch_open_source(&again, path, is_first ? state->def->bytes : (larch_bytes){0}, (position){0});
    if (!file) return;
    if (file->text[strspn(file->text, " \t\n")] == '<') {
        larch_parse_xml(&unheard, file, larch_work_arena(), map_element, &(xml_walk){map});
        return;
    }
    const json *root = larch_parse_json(&unheard, file);
    if (root) map_value(map, root, NULL);
}

static const owner *find_owner(attribution *state, position at) {
    if (!at.line) return NULL;
    if (!state->files.count) list_owners(state);
    file_map *map = larch_names_get(&state->files, at.file);
    if (!map) return NULL;
    if (!map->mapped) map_file(state, at.file, map);
    size_t low = 0;
    for (size_t high = arrlenu(map->stretches); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_places(map->stretches[middle].from, at) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? map->stretches[low - 1].owner : NULL;
}

/* ---- Paths and titles ---- */

/* What the editor shows on the block. */
static const char *title_of(const tree *home, const owner *each) {
    const tree_node *node = each->node;
    if (!node) return home->label && *home->label ? home->label : home->name;
    if (node->label && *node->label) return node->label;
    if (node->callee) return node->callee;
    if (!node->type) return "?";
    return name_in_editor(larch_find_builtin(node->type), home->origin, node->type);
}

static const char *path_of(const tree *home, const owner *each) {
    enum { MOST_STEPS = 12 };
    char *path = NULL;
    for (int steps = 0; each; each = each->parent, steps++) {
        if (steps > MOST_STEPS && each->parent) continue;
        const char *step = steps == MOST_STEPS && each->parent ? "..." : larch_excerpt(title_of(home, each));
        if (each->place && steps < MOST_STEPS) step = larch_work_format("%s[%u]", step, each->place);
        path = larch_work_format("%s%s%s", step, path ? " > " : "", path ? path : "");
    }
    return path;
}

/* ---- Suppression ---- */

/* The codes in the text's lists. Each list follows "larch-ignore:", on one line and with commas. */
static const char **ignored_codes(const char *text) {
    static const char mark[] = "larch-ignore:";
    const char **codes = NULL;
    for (const char *at = text ? strstr(text, mark) : NULL; at; at = strstr(at, mark)) {
        at += strlen(mark);
        for (bool more = true; more; at += more) {
            at += strspn(at, " \t");
            size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789-");
            if (at[length] == ':') break; /* the next mark */
            arrput(codes, larch_work_text(at, length));
            at += length + strspn(at + length, " \t");
            more = *at == ',';
        }
    }
    return codes;
}

static bool ignores(const char *text, const char *code) {
    const char **codes = ignored_codes(text);
    for (size_t i = 0; i < arrlenu(codes); i++)
        if (strcmp(codes[i], code) == 0) return true;
    return false;
}

/* Of a text that does not ignore the code: whether it misspells the code, or has the code but not the form. */
static bool tries_to_ignore(const char *text, const char *code) {
    const char **codes = ignored_codes(text);
    speller guess = {code};
    for (size_t i = 0; i < arrlenu(codes); i++) larch_offer_name(&guess, codes[i]);
    return guess.best || (text && strstr(text, code) && (strstr(text, "larch") || strstr(text, "Larch")));
}

static bool attribute_finding(void *context, larch_diagnostic *found) {
    const owner *whose = find_owner(context, (position){found->file, found->line, found->column});
    if (!whose) return true;
    const tree *home = whose->tree;
    if (home) found->node_path = path_of(home, whose);
    if (home && whose->node) found->node_title = larch_excerpt(title_of(home, whose));
    if (found->severity != LARCH_WARNING) return true;
    const char *own = whose->description, *of_tree = home ? home->description : NULL;
    if (ignores(own, found->code) || ignores(of_tree, found->code)) return false;
    if (tries_to_ignore(own, found->code) || tries_to_ignore(of_tree, found->code))
        found->message = larch_work_format("%s (to silence this, the description must say `larch-ignore: %s`)",
                                           found->message, found->code);
    return true;
}

void larch_attribute_findings(const reader *load, const larch_check_def *def) {
    larch_findings_revise(load->found, attribute_finding, &(attribution){load, def});
}
