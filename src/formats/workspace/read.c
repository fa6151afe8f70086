/* The files of a Behavior3 workspace. docs/editors/behavior3-workspace.md describes what is read. */
#include "formats/json/shape.h"
#include "formats/workspace/copy.h"
#include "formats/workspace/tree_reader.h"

/* ---- Kinds of file ---- */

static bool is_tree(const json *root) {
    return json_is(larch_json_member(root, "root"), JSON_OBJECT);
}

static bool is_setting(const json *root) {
    const json *first = json_first(larch_setting_entries(root));
    return larch_ends_with(root->file->path, SETTING_SUFFIX) ||
           (larch_json_member(first, "name") && larch_json_member(first, "type") &&
            !larch_json_member(first, "category"));
}

static bool is_index(const json *root) {
    return larch_ends_with(root->file->path, INDEX_SUFFIX) || larch_json_member(root, "nodeConfPath");
}

bool larch_is_workspace(const json *root) {
    return is_tree(root) || is_setting(root) || is_index(root);
}

/* ---- What a tree has besides its nodes ---- */

/* The editor keeps a tree's "custom" data, so Larch's own goes there. */
static const json *own_data(const json *root) {
    return larch_json_member(larch_json_member(root, "custom"), "larch");
}

static const char *unused_name(const reader *load, const char *wanted) {
    const char *stem = larch_as_type_name(wanted);
    const builtin *row = larch_find_builtin(stem);
    if ((row && (row->traits & TRAIT_GROOT)) || catalog_find(load->offered, CATALOG_NODES, stem))
        stem = larch_work_format("%sTree", stem);
    const char *name = stem;
    for (uint32_t number = load->brain->trees.count + 1; larch_names_get(&load->brain->trees, name); number++)
        name = larch_work_format("%s_%u", stem, number);
    return name;
}

static tree *add_tree(reader *load, const char *name, position at) {
    tree *made = WORK_NEW(tree);
    *made = (tree){.name = unused_name(load, name), .at = at, .origin = EDITOR_WORKSPACE};
    work_put(&load->brain->trees, made->name, made);
    return made;
}

/* The desktop editor keeps "$override" without applying it. */
static const json *applied_overrides(const json *root) {
    const json *overrides = larch_json_member(root, "overrides");
    const char *version = larch_text_member(root, "version");
    bool is_desktop = !version || *version < '2';
    return overrides || is_desktop ? overrides : larch_json_member(root, "$override");
}

static const override_scope *open_override_scope(tree_reader *all, const json *root, const override_scope *outer) {
    const json *overrides = applied_overrides(root);
    if (!json_is(overrides, JSON_OBJECT) || !overrides->count) return outer;
    override_scope *scope = WORK_NEW(override_scope);
    *scope = (override_scope){.outer = outer, .number = ++all->scope_count};
    for (const json *patch = overrides->first; patch; patch = patch->next)
        work_put(&scope->patches, patch->name, (void *)patch);
    return scope;
}

static bool says_nothing(const json *member) {
    if (strcmp(member->name, "export") == 0) return json_is_true(member);
    return member->kind == JSON_NULL || (!*member->text && !member->count);
}

/* "custom" without Larch's own part. */
static json foreign_data(const json *custom) {
    json kept = *custom;
    const json **link = &kept.first;
    for (const json *member = custom->first; member; member = member->next) {
        if (member->name && strcmp(member->name, "larch") == 0) {
            kept.count--;
            continue;
        }
        json *copy = WORK_NEW(json);
        *copy = *member;
        *link = copy;
        link = &copy->next;
    }
    *link = NULL;
    return kept;
}

static void read_extras(tree_reader *all, const json *root, tree *result) {
    static const char *const known[] = {"version", "name",   "desc",      "root", "firstid",
                                        "vars",    "import", "variables", NULL};
    for (const json *member = root->first; member; member = member->next) {
        json kept = strcmp(member->name, "custom") == 0 ? foreign_data(member) : *member;
        if (larch_word_index(known, member->name) < 0 && member != applied_overrides(root) && !says_nothing(&kept))
            arrput(result->extras, larch_json_extra(&kept));
    }
    const char *variables = larch_read_variables(all, root);
    if (variables) arrput(result->extras, ((attribute){"vars", variables, result->at, result->at}));
}

static const name_table *read_labels(const json *root) {
    name_table *labels = WORK_NEW(name_table);
    for (const json *label = json_first(larch_json_member(own_data(root), "labels")); label; label = label->next)
        if (label->name) work_put(labels, label->name, (void *)label->text);
    return labels;
}

/* ---- Trees ---- */

static const json *wrapped_by(const json *node, const char *wrapper) {
    const char *name = larch_text_member(node, "name");
    const json *children = larch_json_member(node, "children");
    return name && strcmp(name, wrapper) == 0 && json_is(children, JSON_ARRAY) && children->count == 1 ? children->first
                                                                                                       : NULL;
}

static void read_root(reading_place place, const json *node, tree *result) {
    reader *load = place.all->load;
    const json *below = wrapped_by(node, INTERFACE_WRAPPER);
    if (below) {
        const json *exact =
            larch_read_json_lines(load, larch_json_member(larch_json_member(node, "args"), "declaration"));
        tree_ports *declared = WORK_NEW(tree_ports);
        *declared = (tree_ports){larch_read_exact_ports(load, exact), json_at(node)};
        if (declared->ports) work_put(&load->brain->interfaces, result->name, declared);
    }
    place.is_top = true;
    result->root = larch_read_workspace_node(place, below ? below : node);
}

static const char *tree_key(const char *path, const override_scope *scope) {
    return larch_work_format("%u %s", scope ? scope->number : 0, path);
}

static tree *read_tree(tree_reader *all, const json *root, const override_scope *applied, uint32_t depth) {
    const char *path = larch_locate_file("", root->file->path);
    const json *name = larch_json_member(own_data(root), "name"), *top = larch_json_member(root, "root");
    tree *result =
        add_tree(all->load, json_is(name, JSON_STRING) ? name->text : larch_file_stem(path), json_name_at(top));
    result->id = larch_text_member(own_data(root), "id");
    result->label = larch_text_member(own_data(root), "title");
    result->description = larch_text_member(root, "desc");
    read_extras(all, root, result);
    work_put(&all->trees, tree_key(path, applied), result);
    work_put(&all->open, path, all);
    const override_scope *passed = open_override_scope(all, root, applied);
    read_root((reading_place){all, all->load->found, applied, passed, read_labels(root), .depth = depth}, top, result);
    work_put(&all->open, path, NULL);
    return result;
}

tree *larch_read_subtree(const reading_place *place, const char *path, position at) {
    tree_reader *all = place->all;
    if (larch_names_get(&all->open, path)) {
        larch_error(place->found, at, "recursion",
                    "'%s' is a subtree of itself by way of this node; a tree is inlined, so it cannot be", path);
        return NULL;
    }
    tree *known = larch_names_get(&all->trees, tree_key(path, place->passed));
    if (known) return known;
    const json *root = larch_names_get(&all->files, path);
    if (!root) {
        /* The rest is worth reading without this file, and each that is missing is named. */
        root = larch_read_workspace_file(all->load, path, at);
        all->load->found->stopped = false;
        if (!root) return NULL;
        work_put(&all->files, path, (void *)root);
    }
    if (is_tree(root)) return read_tree(all, root, place->passed, place->depth);
    larch_error(place->found, at, "bad-include", "'%s' is no tree; expected an object whose \"root\" is a node", path);
    return NULL;
}

const tree *larch_read_copied_tree(const reading_place *place, const char *path, const json *root) {
    tree *result = add_tree(place->all->load, path ? larch_file_stem(path) : "Branch", json_at(root));
    reading_place inside = *place;
    inside.copy = root;
    read_root(inside, root, result);
    return result;
}

/* ---- The trees that no path leads to ---- */

static bool is_handler(tree_reader *all, const json *root) {
    static const char *const wrappers[] = {INTERFACE_WRAPPER, HOOKS_WRAPPER, PORTS_WRAPPER};
    const json *node = larch_json_member(root, "root");
    for (size_t i = 0; i < COUNT_OF(wrappers); i++)
        if (wrapped_by(node, wrappers[i])) node = wrapped_by(node, wrappers[i]);
    const char *name = larch_text_member(node, "name");
    const builtin *row = name ? larch_find_form(&all->words, name)->row : NULL;
    return row && (row->traits & TRAIT_TOP);
}

static tree *read_listed(tree_reader *all, const json *written) {
    if (all->load->found->stopped) return NULL;
    const char *path = larch_locate_in_workspace(all->load, &all->folder, written->file->path, written->text);
    return larch_read_subtree(&(reading_place){all, all->load->found, .depth = 1}, path, json_at(written));
}

static void read_companions(tree_reader *all, const json *root) {
    for (const json *written = json_first(larch_json_member(own_data(root), "trees")); written; written = written->next)
        read_listed(all, written);
    for (const json *written = json_first(larch_tree_imports(root)); written; written = written->next) {
        tree *handler = is_handler(all, larch_read_import(all, written)) ? read_listed(all, written) : NULL;
        /* A handler counts only in the main tree's file, which is where it is named. */
        if (handler) handler->at = json_at(written);
    }
}

/* Null for a file that only holds a brain without a main tree together. */
static const tree *read_main_tree(tree_reader *all, const json *root) {
    if (larch_json_member(own_data(root), "idle")) return NULL;
    const tree *known = larch_names_get(&all->trees, tree_key(larch_locate_file("", root->file->path), NULL));
    return known ? known : read_tree(all, root, NULL, 1);
}

static void read_entry_file(tree_reader *all, const json *root) {
    const tree *entry = read_main_tree(all, root);
    read_companions(all, root);
    larch_declare_undefined_types(all);
    larch_check_variables(all);
    if (all->load->include_depth) return;
    brain *model = all->load->brain;
    model->main = entry ? entry->name : NULL;
    model->main_at = entry ? entry->at : json_at(root);
    model->idle = is_handler(all, root) || json_is_true(larch_json_member(own_data(root), "idle"));
    model->origin = EDITOR_WORKSPACE;
}

/* ---- Workspaces ---- */

static void read_setting(tree_reader *all, const json *root) {
    larch_learn_setting(&all->words, all->load->found, root);
    larch_declare_game_nodes(&all->words, all->load);
}

static tree_reader *new_reader(reader *load) {
    tree_reader *all = WORK_NEW(tree_reader);
    *all = (tree_reader){load, .words = {load->offered, &load->brain->palette}};
    return all;
}

/* A brain may include several trees of one workspace, which then share their subtrees. */
static tree_reader *enter_workspace(reader *load, const json *root) {
    workspace_folder folder = larch_find_workspace(load, root->file->path);
    const char *key =
        larch_work_format("%s\n%s", folder.root ? folder.root : "", folder.setting_path ? folder.setting_path : "");
    tree_reader *all = larch_names_get(&load->workspaces, key);
    if (all) return all;
    all = new_reader(load);
    all->folder = folder;
    work_put(&load->workspaces, key, all);
    const json *setting =
        folder.setting_path ? larch_read_workspace_file(load, folder.setting_path, json_at(root)) : NULL;
    if (setting) read_setting(all, setting);
    return all;
}

void larch_read_workspace(reader *load, const json *root) {
    if (!is_tree(root)) {
        if (is_index(root))
            enter_workspace(load, root);
        else
            read_setting(new_reader(load), root);
        return;
    }
    const json *declared = larch_read_json_lines(load, larch_json_member(own_data(root), "brain"));
    if (declared) larch_read_json_brain(load, declared);
    tree_reader *all = enter_workspace(load, root);
    if (!load->found->stopped) read_entry_file(all, root);
}
