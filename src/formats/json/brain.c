/* Larch's own format for brains. docs/brains.md describes it. */
#include "formats/json/brain_reader.h"
#include "formats/json/shape.h"

static const char *const brain_members[] = {
    "larch",     "tree",    "trees",        "main",      "name",           "include", "extends", "defaults",
    "on",        "answers", "every_frames", "every_ms",  "start_after_ms", "keys",    "enums",   "records",
    "functions", "nodes",   "events",       "questions", "editor",         "extras",  NULL};

const char *const larch_json_editors[] = {"larch", "groot", "behavior3", "b3-workspace", NULL};

static editor read_editor(findings *found, const json *owner) {
    return (editor)larch_json_choice(found, larch_json_member(owner, "editor"), larch_json_editors);
}

/* ---- Trees ---- */

static void read_tree_notes(brain_reader *state, tree *result, const json *object) {
    static const char *const members[] = {"root",  "ports",  "description", "name", "id",
                                          "loose", "editor", "extras",      NULL};
    findings *found = state->found;
    larch_json_check_members(found, object, "a tree", members);
    result->description = larch_json_get_text(found, object, "description");
    result->label = larch_json_get_text(found, object, "name");
    result->id = larch_read_json_id(found, object);
    result->origin = read_editor(found, object);
    result->extras = larch_read_json_extras(found, object);
    const json *loose = json_get(found, object, "loose", JSON_ARRAY, "an array of nodes");
    for (const json *item = json_first(loose); item && !state->past_limit; item = item->next) {
        tree_node *branch = larch_read_json_branch(state, item);
        arrput(result->loose, branch);
    }
}

static void read_tree(brain_reader *state, const char *name, const json *value) {
    brain *target = state->load->brain;
    tree *result = WORK_NEW(tree);
    result->name = name;
    result->at = json_name_at(value);
    const json *root = larch_json_member(value, "root"); /* no node type can have that name */
    if (root) read_tree_notes(state, result, value);
    if (root && larch_json_member(value, "ports")) {
        tree_ports *declared = WORK_NEW(tree_ports);
        *declared = (tree_ports){larch_read_json_ports(&state->declared, value), result->at};
        work_put(&target->interfaces, name, declared);
    }
    result->root = larch_read_json_root(state, root ? root : value);
    work_put(&target->trees, name, result);
}

/* The tree that has no name in the file must not replace one that has. */
static const char *unused_tree_name(const brain *target) {
    const char *name = "Main";
    for (uint32_t number = target->trees.count + 1; larch_names_get(&target->trees, name); number++)
        name = larch_work_format("Main%u", number);
    return name;
}

static void read_includes(brain_reader *state, const source *file, const json *root) {
    const json *include = larch_json_member(root, "include");
    const json *paths = larch_json_expect(state->found, include, JSON_ARRAY, "an array of paths");
    if (include && !paths) state->declared.incomplete = true;
    for (const json *path = json_first(paths); path; path = path->next) {
        if (path->kind == JSON_STRING && *path->text) {
            larch_read_include(state->load, file, path->text, json_at(path));
        } else {
            larch_json_mismatch(state->found, path, "the path of a file");
            state->declared.incomplete = true;
        }
    }
}

/* ---- The main tree ---- */

typedef struct candidates {
    uint32_t count;
    const char *last;
} candidates;

/* A tree that handles or answers is never the main one unless the file says so. */
static void imply_main(brain *target, const json *root) {
    name_table serving = {0};
    for (size_t i = 0; i < arrlenu(target->duties); i++)
        if (target->duties[i].tree) work_put(&serving, target->duties[i].tree, target);
    candidates own = {0}, included = {0};
    bool has_marked = false;
    for (uint32_t i = 0; i < target->trees.count; i++) {
        const char *name = target->trees.entries[i].name;
        const tree *each = target->trees.entries[i].value;
        bool is_own = strcmp(each->at.file, root->file->path) == 0;
        has_marked |= is_own && marks_a_duty(each->root);
        if (marks_a_duty(each->root) || larch_names_get(&serving, name)) continue;
        candidates *among = is_own ? &own : &included;
        *among = (candidates){among->count + 1, name};
    }
    candidates nearest = own.count ? own : included;
    bool has_content = larch_json_member(root, "keys") || larch_json_member(root, "on") ||
                       larch_json_member(root, "answers") || larch_json_member(root, "defaults");
    if (nearest.count == 1)
        target->main = nearest.last;
    else
        target->idle = (!nearest.count && has_content) || (!own.count && has_marked);
}

/* `unnamed` is what the file's "tree" has been called, or null. */
static void read_main(brain_reader *state, const json *root, const char *unnamed) {
    const json *named = larch_json_member(root, "main");
    bool idle = json_is(named, JSON_NULL);
    if (!idle) named = larch_json_expect(state->found, named, JSON_STRING, "the name of a tree, or null for none");
    if (named && unnamed)
        larch_error(state->found, json_name_at(named), "duplicate-member",
                    "\"tree\" is the main tree already; expected \"main\" or \"tree\", not both");
    if (state->load->include_depth) return;
    brain *target = state->load->brain;
    target->main_at = json_at(named ? named : root);
    if (idle)
        target->idle = true;
    else if (named || unnamed)
        target->main = named ? named->text : unnamed;
    else
        imply_main(target, root);
}

/* ---- Settings ---- */

static void read_settings(brain_reader *state, const json *root) {
    const json *frames = larch_json_member(root, "every_frames"), *ms = larch_json_member(root, "every_ms");
    int64_t every_frames = 0, every_ms = 0, start_after_ms = 0;
    larch_json_whole(state->found, frames, 1, UINT16_MAX, &every_frames);
    larch_json_whole(state->found, ms, 1, UINT32_MAX, &every_ms);
    larch_json_whole(state->found, larch_json_member(root, "start_after_ms"), 0, UINT32_MAX, &start_after_ms);
    if (frames && ms)
        larch_error(state->found, json_name_at(ms), "duplicate-member",
                    "a brain has one interval; expected \"every_frames\" or \"every_ms\", not both");
    const json *name = larch_json_member(root, "name");
    if (name && (name->kind != JSON_STRING || !*name->text))
        larch_json_mismatch(state->found, name, "a name for the brain, in a string");
    editor origin = read_editor(state->found, root);
    attribute *extras = larch_read_json_extras(state->found, root);
    if (state->load->include_depth) return;
    brain *target = state->load->brain;
    target->origin = origin;
    target->extras = extras;
    target->name = name ? name->text : NULL;
    target->every_frames = (uint32_t)every_frames;
    target->every_ms = (uint32_t)every_ms;
    target->start_after_ms = (uint32_t)start_after_ms;
}

static bool gives_default(const json *key) {
    if (json_is(key, JSON_OBJECT))
        key = larch_json_member(key, "default");
    else if (json_is(key, JSON_STRING))
        return false;
    return key && key->kind != JSON_NULL;
}

/* The includes' "defaults", from `first` on, yield to a default in this file's "keys". */
static void drop_overridden_defaults(brain *target, size_t first, const json *keys) {
    name_table overriding = {0};
    for (const json *key = json_is(keys, JSON_OBJECT) ? keys->first : NULL; key; key = key->next)
        if (gives_default(key)) work_put(&overriding, key->name, target);
    size_t kept = first;
    for (size_t i = first; i < arrlenu(target->defaults); i++)
        if (!larch_names_get(&overriding, target->defaults[i].name)) target->defaults[kept++] = target->defaults[i];
    if (target->defaults) arrsetlen(target->defaults, kept);
}

static void read_defaults(brain_reader *state, const json *root) {
    const json *defaults = json_get(state->found, root, "defaults", JSON_OBJECT, "an object of values by key");
    for (const json *value = json_first(defaults); value; value = value->next) {
        if (!*value->name || *value->name == '@')
            larch_error(state->found, json_name_at(value), "bad-name",
                        "'%s' cannot name a key; expected a name that does not start with '@'",
                        larch_excerpt(value->name));
        else if (value->kind == JSON_NULL)
            larch_json_mismatch(state->found, value, "a value, since a default cannot be taken away");
        else
            larch_add_json_literal(state, &state->load->brain->defaults, value);
    }
}

/* ---- Files ---- */

static void read_variant(brain_reader *state, const json *root, const json *base) {
    static const char *const allowed[] = {"defaults", "name", "every_frames", "every_ms", "start_after_ms", NULL};
    static const char *const implied[] = {"larch", "extends", "description", "$schema", NULL};
    if (state->load->include_depth) {
        larch_error(state->found, json_name_at(base), "bad-include",
                    "a variant cannot be included; expected the brain that it extends to be included instead");
        state->found->stopped = true;
        return;
    }
    for (const json *member = root->first; member; member = member->next)
        if (larch_word_index(brain_members, member->name) >= 0 && larch_word_index(allowed, member->name) < 0 &&
            larch_word_index(implied, member->name) < 0)
            larch_error(state->found, json_name_at(member), "unknown-member",
                        "a variant shares its base's program, so it has no \"%s\"; expected only %s, or \"include\" "
                        "in place of \"extends\"",
                        member->name, larch_list_words(allowed));
    read_settings(state, root);
    read_defaults(state, root);
    if (base->kind != JSON_STRING || !*base->text) {
        larch_json_mismatch(state->found, base, "the path of a brain");
        state->found->stopped = true;
        return;
    }
    state->load->brain->extends = larch_locate_file(root->file->path, base->text);
    state->load->brain->extends_at = json_at(base);
}

static void read_whole_brain(brain_reader *state, const json *root) {
    brain *target = state->load->brain;
    size_t earlier_defaults = arrlenu(target->defaults);
    larch_begin_declarations(&state->declared, root);
    larch_read_json_answers(state, root); /* before the includes', which are tried later */
    read_includes(state, root->file, root);
    if (state->found->stopped) return;
    larch_finish_declarations(&state->declared);
    larch_read_json_handlers(state, root); /* after the includes', so that this file has the last word */
    drop_overridden_defaults(target, earlier_defaults, larch_json_member(root, "keys"));
    read_defaults(state, root);

    const json *given = larch_json_member(root, "trees");
    const json *trees = larch_json_expect(state->found, given, JSON_OBJECT, "an object of trees by name");
    for (const json *value = json_first(trees); value && !state->past_limit; value = value->next)
        read_tree(state, value->name, value);
    const json *unnamed = larch_json_member(root, "tree");
    const char *given_name = unnamed ? unused_tree_name(target) : NULL;
    if (unnamed && !state->past_limit) read_tree(state, given_name, unnamed);
    read_main(state, root, given_name);
    read_settings(state, root);
    if (state->declared.incomplete || given != trees) state->found->stopped = true;
}

/* A catalog is read here too, when it is checked or included. Only it may have the settings of `larch check`. */
static bool is_catalog_with_settings(const json *root) {
    if (!larch_json_member(root, "check")) return false;
    for (const json *member = root->first; member; member = member->next)
        if (larch_word_index(brain_members, member->name) >= 0 && strcmp(member->name, "larch") != 0 &&
            larch_word_index(larch_json_sections, member->name) < 0)
            return false;
    return true;
}

void larch_read_json_brain(reader *load, const json *root) {
    if (is_catalog_with_settings(root)) {
        larch_read_json_catalog(load, root);
        return;
    }
    if (!larch_check_larch_json(load->found, root, "a brain", brain_members)) return;
    brain_reader state = {.load = load, .found = load->found, .declared = {.load = load}};
    const json *base = larch_json_member(root, "extends");
    if (base)
        read_variant(&state, root, base);
    else
        read_whole_brain(&state, root);
}
