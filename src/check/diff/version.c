#include "check/diff/version.h"

#include "check/check.h"
#include "compile/load.h"
#include "formats/output/tree_list.h"
#include "formats/workspace/folder.h"

static void note_error(void *context, const larch_diagnostic *found) {
    version *read = context;
    if (found->severity != LARCH_ERROR) return;
    bool is_elsewhere = strcmp(found->code, "unreadable-file") == 0 || strcmp(found->file, read->path) != 0;
    read->lacks_files |= is_elsewhere;
    if (!is_elsewhere || !read->is_readable) arrput(read->errors, *found);
}

static bool has_content(const brain *model) {
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++)
        if (model->palette.sections[section].count) return true;
    return model->trees.count || model->duties || model->defaults || model->extends;
}

static version read_version(const diff_input *input) {
    version read = {input->path, input->bytes.data != NULL, .library = input->library};
    findings *found = WORK_NEW(findings);
    read.load = larch_new_reader(input->library, &(larch_check_def){.infer_nodes = true}, found);
    read.load->reads_on = true;
    read.brain = read.load->brain;
    read.brain->main_at.file = input->path;
    if (read.exists) larch_read_main_file(read.load, input->path, input->bytes);
    read.is_readable = !found->stopped && (!found->error_count || read.load->includes || has_content(read.brain));
    larch_findings_report(found, note_error, &read);
    return read;
}

/* A workspace's tree means little without the node definitions that lie above it. */
static bool is_stray(const version *read) {
    return read->lacks_files ||
           (read->load->format == EDITOR_WORKSPACE && !larch_find_workspace(read->load, read->path).setting_path);
}

/* A copy in a temporary folder is read as if it lay where the other version does. */
static void bring_home(version *copy, const diff_input *input, const version *other) {
    if (!other->exists || copy->load->format != other->load->format || !is_stray(copy) || is_stray(other)) return;
    version moved = read_version(&(diff_input){input->library, other->path, input->bytes});
    if (!moved.is_readable || is_stray(&moved)) return;
    for (size_t i = 0; i < arrlenu(moved.errors); i++) moved.errors[i].file = input->path;
    *copy = moved;
}

/* Gives the brain the form that an editor's file has, in which a handler is a tree with OnEvent at its top. */
static void write_duties_as_trees(version *read) {
    writer out = {read->brain, &read->library->catalog};
    const listed_tree *list = larch_list_trees(&out, false);
    brain *whole = WORK_NEW(brain);
    *whole = *read->brain;
    whole->main = larch_listed_main(&out, list);
    whole->idle = false;
    whole->duties = NULL;
    whole->trees = (name_table){0};
    for (size_t i = 0; i < arrlenu(list); i++) {
        tree *copy = WORK_NEW(tree);
        *copy = *list[i].source;
        /* A mark counts only in the opened file. */
        if (larch_is_marked_tree(copy) && strcmp(copy->at.file, read->path) != 0) copy->at = whole->main_at;
        work_put(&whole->trees, copy->name, copy);
    }
    read->brain = whole;
}

static bool is_nameless(const version *read, const version_tree *each) {
    if (strcmp(each->name, each->source->name) != 0) return true;
    if (read->crosses_formats && larch_is_marked_tree(each->source)) return true;
    editor format = read->load->format;
    return each->is_main && (format == EDITOR_WORKSPACE || (format == EDITOR_LARCH && strcmp(each->name, "Main") == 0));
}

static void list_trees(version *read) {
    brain *model = read->brain;
    uint32_t written = model->trees.count;
    larch_gather_duties(model, NULL);
    if (model->idle) model->main = NULL;
    for (uint32_t i = 0; i < written; i++) {
        const name_entry *entry = &model->trees.entries[i];
        const tree_ports *declared = larch_names_get(&model->interfaces, entry->name);
        version_tree each = {entry->name, entry->value, declared ? declared->ports : NULL,
                             model->main && strcmp(model->main, entry->name) == 0};
        each.is_nameless = is_nameless(read, &each);
        if (larch_is_compared(read, each.source->at)) arrput(read->trees, each);
    }
}

static void prepare(version *read, bool own_content_only, bool crosses_formats) {
    static const larch_load_def request = {0};
    read->own_content_only = own_content_only;
    read->crosses_formats = crosses_formats;
    if (crosses_formats && !own_content_only && !read->errors) write_duties_as_trees(read);
    list_trees(read);
    read->literals =
        larch_begin_compiling(read->library, &request, read->brain, WORK_NEW(findings), *larch_work_allocator());
}

/* A brain keeps its own format when the trees that it includes go to another editor. */
static bool differ_in_format(const version *before, const version *after, bool own_content_only) {
    const brain *a = before->brain, *b = after->brain;
    const tree *old_main = a->main ? larch_names_get(&a->trees, a->main) : NULL;
    const tree *new_main = b->main ? larch_names_get(&b->trees, b->main) : NULL;
    return before->load->format != after->load->format ||
           (!own_content_only && old_main && new_main && old_main->origin != new_main->origin);
}

bool larch_read_versions(const diff_def *def, version *before, version *after) {
    *before = read_version(&def->before);
    *after = read_version(&def->after);
    if (!before->is_readable || !after->is_readable) return false;
    bring_home(before, &def->before, after);
    bring_home(after, &def->after, before);
    bool both_exist = before->exists && after->exists;
    bool own_content_only = def->own_content_only || !both_exist || before->lacks_files || after->lacks_files;
    bool crosses_formats = both_exist && differ_in_format(before, after, own_content_only);
    prepare(before, own_content_only, crosses_formats);
    prepare(after, own_content_only, crosses_formats);
    return true;
}

bool larch_is_compared(const version *of, position at) {
    return !of->own_content_only || !at.file || strcmp(at.file, of->path) == 0;
}
