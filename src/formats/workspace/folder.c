#include "formats/workspace/folder.h"

#include "base/hash.h"
#include "formats/fetch.h"

/* ---- Files ---- */

const json *larch_read_workspace_file(reader *load, const char *path, position wanted_at) {
    const source *file = larch_open_source(load, path, (larch_bytes){0}, wanted_at);
    if (!file) return NULL;
    load->content_hash = hash_more(hash_join(load->content_hash, hash_text(path)), file->text, file->size);
    return larch_parse_json(load->found, file);
}

const json *larch_try_workspace_file(reader *load, const char *path) {
    reader quiet = *load;
    quiet.found = WORK_NEW(findings);
    const json *root = larch_read_workspace_file(&quiet, path, (position){0});
    load->content_hash = quiet.content_hash;
    return quiet.found->error_count ? NULL : root;
}

/* ---- The search ---- */

static const char *existing(const reader *load, const char *folder, const char *name) {
    const char *path = name ? larch_locate_file(folder, name) : NULL;
    return path && larch_file_exists(load, path) ? path : NULL;
}

static const char *find_setting(const reader *load, const char *folder) {
    const char *usual = existing(load, folder, SETTING_NAME);
    return usual ? usual : existing(load, folder, larch_find_file_ending(load, folder, SETTING_SUFFIX));
}

/* The oldest layout. Its paths may be on the author's disk, and other tools have a workspace.json too. */
static workspace_folder find_old_workspace(reader *load, const char *folder) {
    const char *index_path = existing(load, folder, "workspace.json");
    const json *index = index_path ? larch_try_workspace_file(load, index_path) : NULL;
    const json *setting = larch_json_member(index, "nodeConfPath"), *trees = larch_json_member(index, "workdir");
    workspace_folder old = {.setting_path = setting ? existing(load, folder, setting->text) : NULL};
    if (!old.setting_path) old.setting_path = existing(load, folder, "node-config.json");
    if (setting && json_is(trees, JSON_STRING) && json_is_true(larch_json_member(index, "isRelative")))
        old.root = larch_folder_of(larch_locate_file(folder, larch_work_format("./%s/tree", trees->text)));
    return old;
}

workspace_folder larch_find_workspace(reader *load, const char *path) {
    workspace_folder found = {0};
    for (const char *folder = larch_folder_of(path); folder; folder = larch_parent_folder(load, folder)) {
        if (!found.index_path) {
            found.index_path = existing(load, folder, larch_find_file_ending(load, folder, INDEX_SUFFIX));
            if (found.index_path) found.root = folder;
        }
        if (!found.setting_path) {
            found.setting_path = find_setting(load, folder);
            if (found.setting_path && !found.root) found.root = folder;
        }
        if (found.index_path && found.setting_path) break;
        if (found.root) continue;
        workspace_folder old = find_old_workspace(load, folder);
        if (old.setting_path) return old;
    }
    return found;
}

const char *larch_locate_in_workspace(const reader *load, const workspace_folder *folder, const char *user,
                                      const char *written) {
    if (folder->index_path) return larch_locate_file(folder->root, written);
    /* The root is a guess, then: it is only where the definitions are. */
    const char *path = folder->root ? existing(load, folder->root, written) : NULL;
    for (const char *above = larch_folder_of(user); above && !path; above = larch_parent_folder(load, above))
        path = existing(load, above, written);
    return path ? path : larch_locate_file(folder->root ? folder->root : user, written);
}
