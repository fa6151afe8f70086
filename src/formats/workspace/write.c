/* A brain as the files of a Behavior3 workspace. Members are in the editor's order, so that saving there changes
 * little. */
#include "formats/fetch.h"
#include "formats/json/catalog_writer.h"
#include "formats/json/shape.h"
#include "formats/output/losses.h"
#include "formats/output/node_view.h"
#include "formats/workspace/copy.h"
#include "formats/workspace/tree_writer.h"

#define EDITOR_VERSION "1.9.0"

/* ---- Nodes ---- */

static void put_strings(json_text *out, const char *name, const char **texts) {
    larch_open_array(out, name);
    for (size_t i = 0; i < arrlenu(texts); i++) larch_put_string(out, NULL, texts[i]);
    larch_close_json(out);
}

static const json *find_extra(const attribute *extras, const char *name) {
    const attribute *extra = larch_find_attribute(extras, name);
    return extra ? larch_parse_own_json(extra->value) : NULL;
}

/* Those that are not among the `written` members. */
static void put_extras(json_text *out, const attribute *extras, const char *const *written) {
    for (size_t i = 0; i < arrlenu(extras); i++)
        if (larch_word_index(written, extras[i].name) < 0)
            larch_copy_json(out, extras[i].name, larch_parse_own_json(extras[i].value));
}

static void put_node(json_text *out, const char *name, const draft_node *node, uint32_t *count) {
    static const char *const members[] = {"$id",   "args", "children", "desc", "disabled", "id",
                                          "input", "name", "output",   "path", NULL};
    /* A call shows a copy of its subtree's root. */
    const draft_node *shown = node;
    while (shown->called) shown = shown->called->root;
    uint32_t number = ++*count;
    larch_open_object(out, name);
    larch_put_string(out, "$id", node->id);
    if (shown->args.count) {
        larch_open_object(out, "args");
        for (const name_entry *arg = larch_work_sorted(&shown->args, larch_by_entry_name); arg->name; arg++)
            larch_copy_json(out, arg->name, arg->value);
        larch_close_json(out);
    }
    if (node->children) {
        larch_open_array(out, "children");
        for (size_t i = 0; i < arrlenu(node->children); i++) put_node(out, NULL, node->children[i], count);
        larch_close_json(out);
    }
    put_extras(out, node->extras, members);
    larch_put_string(out, "desc", node->note);
    if (node->disabled) larch_put_bool(out, "disabled", true);
    larch_put_string(out, "id", larch_work_format("%u", number));
    if (shown->slots[SIDE_INPUT]) put_strings(out, "input", shown->slots[SIDE_INPUT]);
    larch_put_string(out, "name", shown->name);
    if (shown->slots[SIDE_OUTPUT]) put_strings(out, "output", shown->slots[SIDE_OUTPUT]);
    larch_put_string(out, "path", node->path);
    larch_close_json(out);
}

/* ---- What only the main file has ---- */

typedef struct main_data {
    const char *brain;               /* Larch JSON without trees, or null */
    const char **others, **handlers; /* paths */
    bool has_no_tree, idle;
} main_data;

/* The setting may have had a definition of that name before, which the brain's own must then overrule. */
static bool is_declared_alike(const catalog *from_setting, const larch_node_def *def) {
    const catalog_entry *entry = catalog_find(from_setting, CATALOG_NODES, def->name);
    if (!entry || entry->as.node.kind != def->kind) return false;
    json_text one = {0}, other = {0};
    larch_write_json_ports(&one, from_setting, entry->as.node.ports);
    larch_write_json_ports(&other, from_setting, def->ports);
    return strcmp(larch_finish_json(&one), larch_finish_json(&other)) == 0;
}

static catalog gather_declarations(const tree_writer *all) {
    const writer *out = all->out;
    brain scratch = {.palette.memory.allocator = *larch_work_allocator()};
    reader quiet = {out->around->limits, .offered = out->offered, .found = WORK_NEW(findings), .brain = &scratch};
    larch_declare_game_nodes(&(vocabulary){out->offered, &scratch.palette, all->words.definitions}, &quiet);
    catalog declared = out->brain->palette;
    declared.sections[CATALOG_NODES] = (name_table){0};
    for (uint32_t i = 0; i < all->game_nodes.count; i++) {
        const char *name = all->game_nodes.entries[i].name;
        const catalog_entry *own = catalog_find(out->offered, CATALOG_NODES, name)
                                       ? NULL
                                       : catalog_find(&out->brain->palette, CATALOG_NODES, name);
        if (own && !is_declared_alike(&scratch.palette, &own->as.node))
            work_put(&declared.sections[CATALOG_NODES], name, (void *)own);
    }
    return declared;
}

/* The brain less its trees, as Larch JSON. Null if nothing is left. */
static const char *brain_text(const tree_writer *all) {
    const brain *model = all->out->brain;
    brain rest = {.palette = gather_declarations(all),
                  .defaults = model->defaults,
                  .name = model->name,
                  .every_frames = model->every_frames,
                  .every_ms = model->every_ms,
                  .start_after_ms = model->start_after_ms};
    writer inner = {&rest, all->out->offered, all->out->around, all->out->path};
    larch_write_json_brain(&inner);
    const json *written = larch_parse_own_json(inner.files->text);
    return written && written->count > 1 ? inner.files->text : NULL; /* one member is the version */
}

static void note_called(const draft_node *node, name_table *called) {
    if (node->disabled) return;
    if (node->called) work_put(called, node->path, called);
    for (size_t i = 0; i < arrlenu(node->children); i++) note_called(node->children[i], called);
}

static main_data gather_main_data(const tree_writer *all, const draft_tree *main_tree) {
    main_data data = {brain_text(all)};
    name_table called = {0};
    for (uint32_t i = 0; i < all->trees.count; i++)
        note_called(((const draft_tree *)all->trees.entries[i].value)->root, &called);
    for (uint32_t i = 0; i < all->trees.count; i++) {
        const draft_tree *each = all->trees.entries[i].value;
        if (each == main_tree) continue;
        if (larch_is_marked_tree(each->listed.source))
            arrput(data.handlers, each->path);
        else if (!larch_names_get(&called, each->path))
            arrput(data.others, each->path);
    }
    return data;
}

/* ---- Trees ---- */

static const attribute *extras_of(const draft_tree *draft) {
    return draft->listed.source->origin == EDITOR_WORKSPACE ? draft->listed.source->extras : NULL;
}

static void put_own_data(json_text *out, const draft_tree *draft, const main_data *data) {
    const tree *drawn = draft->listed.source;
    bool renamed = !data->has_no_tree && strcmp(drawn->name, larch_file_stem(draft->path)) != 0;
    if (!data->brain && !data->others && !data->has_no_tree && !renamed && !drawn->id && !drawn->label &&
        !draft->labels.count)
        return;
    larch_open_object(out, "larch");
    if (data->brain) put_strings(out, "brain", larch_split_words(data->brain, "\n"));
    larch_put_string(out, "id", drawn->id);
    if (data->has_no_tree) larch_put_bool(out, "idle", data->idle);
    if (draft->labels.count) {
        larch_open_object(out, "labels");
        for (const name_entry *label = larch_work_sorted(&draft->labels, larch_by_entry_name); label->name; label++)
            larch_put_string(out, label->name, label->value);
        larch_close_json(out);
    }
    if (renamed) larch_put_string(out, "name", drawn->name);
    larch_put_string(out, "title", drawn->label);
    if (data->others) put_strings(out, "trees", data->others);
    larch_close_json(out);
}

static void put_groups(const tree_writer *all, json_text *out, const json *kept) {
    name_table groups = {0};
    for (const json *group = json_first(kept); group; group = group->next) work_put(&groups, group->text, out);
    for (uint32_t i = 0; i < all->groups.count; i++) work_put(&groups, all->groups.entries[i].name, out);
    larch_open_array(out, "group");
    for (uint32_t i = 0; i < groups.count; i++) larch_put_string(out, NULL, groups.entries[i].name);
    larch_close_json(out);
}

/* Once one variable is declared, the editor wants all to be, those of subtrees included. */
static void put_variables(json_text *out, const draft_tree *draft, bool declares_all) {
    name_table declared = {0};
    larch_open_array(out, "vars");
    for (const json *entry = json_first(find_extra(extras_of(draft), "vars")); entry; entry = entry->next) {
        const char *name = larch_text_member(entry, "name");
        if (name) work_put(&declared, name, out);
        larch_copy_json(out, NULL, entry);
    }
    for (uint32_t i = 0; declares_all && i < draft->variables.count; i++) {
        if (larch_names_get(&declared, draft->variables.entries[i].name)) continue;
        larch_open_object(out, NULL);
        larch_put_string(out, "desc", "");
        larch_put_string(out, "name", draft->variables.entries[i].name);
        larch_close_json(out);
    }
    larch_close_json(out);
}

static void put_extra_or(json_text *out, const attribute *extras, const char *name, const char *otherwise) {
    const json *kept = find_extra(extras, name);
    if (kept)
        larch_copy_json(out, name, kept);
    else
        larch_put_json(out, name, otherwise);
}

static const char *tree_text(const tree_writer *all, const draft_tree *draft, const main_data *data,
                             bool declares_all) {
    static const char *const members[] = {"$override", "custom", "desc", "export", "group",   "import",
                                          "name",      "prefix", "root", "vars",   "version", NULL};
    const attribute *extras = extras_of(draft);
    const char *description = draft->listed.source->description;
    json_text out = {0};
    larch_open_object(&out, NULL);
    put_extra_or(&out, extras, "$override", "{}");
    larch_open_object(&out, "custom");
    for (const json *member = json_first(find_extra(extras, "custom")); member && member->name; member = member->next)
        larch_copy_json(&out, member->name, member);
    put_own_data(&out, draft, data);
    larch_close_json(&out);
    larch_put_string(&out, "desc", description ? description : "");
    put_extra_or(&out, extras, "export", "true");
    put_groups(all, &out, find_extra(extras, "group"));
    put_strings(&out, "import", data->handlers);
    larch_put_string(&out, "name", larch_file_stem(draft->path));
    put_extra_or(&out, extras, "prefix", "\"\"");
    put_node(&out, "root", draft->root, &(uint32_t){0});
    put_variables(&out, draft, declares_all);
    larch_put_string(&out, "version", EDITOR_VERSION);
    put_extras(&out, extras, members);
    larch_close_json(&out);
    return larch_finish_json(&out);
}

/* ---- Paths ---- */

static const char *path_in_workspace(const char *root, const char *path) {
    path = larch_locate_file("", path);
    if (strncmp(path, root, strlen(root)) != 0) {
        root = larch_folder_of(larch_absolute_path(larch_work_format("%sfile", root)));
        path = larch_absolute_path(path);
    }
    return strncmp(path, root, strlen(root)) == 0 ? path + strlen(root) : path;
}

/* The main file's name is in front, so that two brains can share a folder. Some file systems ignore case. */
static const char *path_beside(const char *main_path, const char *name, name_table *taken) {
    char *folded = larch_work_text(name, strlen(name));
    for (char *at = folded; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    const char *number = larch_names_get(taken, folded) ? larch_work_format(".%u", taken->count) : "";
    work_put(taken, larch_work_format("%s%s", folded, number), taken);
    return larch_work_format("%s%s.%s%s.json", larch_folder_of(main_path), larch_file_stem(main_path), name, number);
}

/* ---- The brain ---- */

/* As the compiler would choose. Null if the brain has no main tree. */
static const char *main_tree_name(const writer *out, const listed_tree *listed, bool *idle) {
    const brain *model = out->brain;
    const char *named = larch_listed_main(out, listed), *only = NULL;
    size_t own = 0, marked = 0;
    for (size_t i = 0; i < arrlenu(listed); i++) {
        const tree *each = listed[i].source;
        if (larch_is_marked_tree(each)) {
            marked++;
        } else if (named && strcmp(each->name, named) == 0) {
            return each->name;
        } else if (strcmp(each->at.file, model->main_at.file) == 0) {
            own++;
            only = each->name;
        }
    }
    *idle = model->idle || (marked && !own);
    return !*idle && marked && own == 1 ? only : NULL;
}

static draft_tree *new_draft(listed_tree listed, const char *path) {
    draft_tree *draft = WORK_NEW(draft_tree);
    *draft = (draft_tree){listed, path};
    return draft;
}

/* Gives the main file's tree. */
static const draft_tree *draft_trees(tree_writer *all, bool *idle) {
    const listed_tree *listed = larch_list_trees(all->out, false);
    const char *main_name = main_tree_name(all->out, listed, idle);
    const char *main_path = path_in_workspace(all->folder.root, all->out->path);
    name_table taken = {0};
    for (size_t i = 0; i < arrlenu(listed); i++) {
        const tree *each = listed[i].source;
        bool is_main = main_name && strcmp(each->name, main_name) == 0;
        work_put(&all->trees, each->name,
                 new_draft(listed[i], is_main ? main_path : path_beside(main_path, each->name, &taken)));
        if (arrlen(each->loose))
            larch_lose(all->out, each->loose[0]->at, "the format cannot hold nodes that are not connected to the tree");
    }
    for (uint32_t i = 0; i < all->trees.count; i++) larch_draft_tree(all, all->trees.entries[i].value);
    if (main_name) return larch_names_get(&all->trees, main_name);
    static const tree holder = {"", "This brain has no main tree. The file only names its other trees."};
    draft_tree *draft = new_draft((listed_tree){&holder}, main_path);
    larch_draft_placeholder(all, draft);
    return draft;
}

static void add_file(writer *out, const char *path, const char *text) {
    arrput(out->files, ((output_file){path, text}));
}

static void write_trees(tree_writer *all) {
    bool idle = false, declares_all = false;
    const draft_tree *main_tree = draft_trees(all, &idle);
    if (all->out->around->found->error_count) return;
    for (uint32_t i = 0; i < all->trees.count; i++)
        declares_all |= larch_find_attribute(extras_of(all->trees.entries[i].value), "vars") != NULL;
    main_data data = gather_main_data(all, main_tree);
    data.has_no_tree = !*main_tree->listed.source->name;
    data.idle = idle;
    add_file(all->out, all->out->path, tree_text(all, main_tree, &data, declares_all));
    for (uint32_t i = 0; i < all->trees.count; i++) {
        const draft_tree *each = all->trees.entries[i].value;
        if (each != main_tree)
            add_file(all->out, larch_locate_file(all->out->path, each->path + strlen(larch_folder_of(each->path))),
                     tree_text(all, each, &(main_data){0}, declares_all));
    }
}

/* ---- The workspace ---- */

/* The editor keeps the index of files up to date itself. */
static void write_index(const tree_writer *all) {
    const char *path = larch_work_format("%s%s" INDEX_SUFFIX, all->folder.root, larch_file_stem(all->out->path));
    if (!all->folder.index_path && !larch_file_exists(all->out->around, path))
        add_file(all->out, path, "{\n  \"files\": [],\n  \"settings\": {}\n}\n");
}

/* Gives the existing setting file, or null if there is none. */
static const json *open_setting(tree_writer *all) {
    reader *around = all->out->around;
    if (all->folder.setting_path) {
        const json *existing = larch_read_workspace_file(around, all->folder.setting_path, (position){0});
        if (existing) larch_learn_setting(&all->words, around->found, existing);
        return existing;
    }
    larch_add_whole_palette(&all->setting);
    larch_learn_setting(&all->words, around->found, larch_parse_own_json(larch_finish_setting(&all->setting, NULL)));
    return NULL;
}

static void write_setting(const tree_writer *all, const json *existing) {
    const char *path = all->folder.setting_path;
    bool is_current = path && larch_ends_with(path, SETTING_SUFFIX);
    if (!is_current || all->setting.entries.count)
        add_file(all->out, is_current ? path : larch_work_format("%s" SETTING_NAME, all->folder.root),
                 larch_finish_setting(&all->setting, existing));
}

void larch_write_workspace(writer *out) {
    const brain *model = out->brain;
    tree_writer all = {out,
                       larch_find_workspace(out->around, out->path),
                       {out->offered, &model->palette},
                       {out->offered, &model->palette}};
    if (!all.folder.root)
        all.folder.root = larch_folder_of(all.folder.setting_path ? all.folder.setting_path : out->path);
    const json *existing = open_setting(&all);
    if (out->around->found->error_count) return;
    write_trees(&all);
    write_setting(&all, existing);
    write_index(&all);
    larch_report_foreign_extras(out, EDITOR_WORKSPACE);
    if (all.has_layout)
        larch_lose(out, model->main_at, "the places of the nodes are left out, since the editor lays trees out itself");
    if (!larch_ends_with(out->path, ".json"))
        larch_warn(out->around->found, (position){out->path}, "bad-name",
                   "the editor opens only trees whose files end in .json");
}
