/* Declared variables. They have no type or value, so they serve only to catch a misspelt name. */
#include "formats/workspace/copy.h"
#include "formats/workspace/tree_reader.h"

static const json *find_list(const json *root, const char *older_name, const char *name) {
    const json *list = larch_json_member(larch_json_member(root, "variables"), name);
    if (!list) list = larch_json_member(root, older_name);
    return json_is(list, JSON_ARRAY) ? list : NULL;
}

const json *larch_tree_imports(const json *root) {
    return find_list(root, "import", "imports");
}

/* Runtimes never read an import, so a game may well ship without it. */
const json *larch_read_import(tree_reader *all, const json *written) {
    const char *path = larch_locate_in_workspace(all->load, &all->folder, written->file->path, written->text);
    const json *root = larch_names_get(&all->files, path);
    if (!root) root = larch_try_workspace_file(all->load, path);
    if (root) {
        work_put(&all->files, path, (void *)root);
    } else {
        all->lacks_import = true;
        larch_warn(all->load->found, json_at(written), "missing-import",
                   "the import '%s' is missing or is no valid JSON; expected a tree that declares variables", path);
    }
    return root;
}

const char *larch_read_variables(tree_reader *all, const json *root) {
    name_table files = {0}, declared = {0};
    work_put(&files, root->file->path, (void *)root);
    for (uint32_t i = 0; i < files.count; i++) {
        const json *each = files.entries[i].value;
        for (const json *entry = json_first(find_list(each, "vars", "locals")); entry; entry = entry->next) {
            const char *name = larch_text_member(entry, "name");
            if (name && !larch_names_get(&declared, name)) work_put(&declared, name, (void *)entry);
        }
        for (const json *written = json_first(larch_tree_imports(each)); written; written = written->next) {
            const json *imported = larch_read_import(all, written);
            if (imported) work_put(&files, imported->file->path, (void *)imported);
        }
    }
    if (!declared.count) return NULL;
    json_text out = {0};
    larch_open_array(&out, NULL);
    larch_keep_on_line(&out);
    for (uint32_t i = 0; i < declared.count; i++) {
        work_put(&all->variables, declared.entries[i].name, all);
        larch_copy_json(&out, NULL, declared.entries[i].value);
    }
    larch_close_json(&out);
    return text_finish(&out.text);
}

void larch_check_variables(const tree_reader *all) {
    for (uint32_t i = 0; all->variables.count && !all->lacks_import && i < all->slot_uses.count; i++) {
        const json *slot = all->slot_uses.entries[i].value;
        if (!larch_names_get(&all->variables, slot->text))
            larch_warn(all->load->found, json_at(slot), "undeclared-variable",
                       "the variable '%s' is not declared; expected it among the tree's variables or its imports'",
                       larch_excerpt(slot->text));
    }
}
