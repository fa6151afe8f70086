/* The workspace around a tree's file: its root folder, its node definitions and its other files. */
#ifndef LARCH_FORMATS_WORKSPACE_FOLDER_H
#define LARCH_FORMATS_WORKSPACE_FOLDER_H

#include "formats/json/json.h"
#include "formats/paths.h"

#define INDEX_SUFFIX ".b3-workspace"
#define SETTING_SUFFIX ".b3-setting"
#define SETTING_NAME "node-config" SETTING_SUFFIX

/* Each is null if there is none. */
typedef struct workspace_folder {
    const char *root; /* what paths are relative to, as a prefix: "", or with a `/` at the end */
    const char *index_path, *setting_path;
} workspace_folder;

/* Walks up from the file at `path`, which need not exist. */
workspace_folder larch_find_workspace(reader *load, const char *path);

/* The path of the file that the tree at `user` names. Without a root, each folder above that tree is tried. */
const char *larch_locate_in_workspace(const reader *load, const workspace_folder *folder, const char *user,
                                      const char *written);

/* Reads one more file of the load. Null if it has reported that the file cannot be read or is no JSON. */
const json *larch_read_workspace_file(reader *load, const char *path, position wanted_at);

/* The same for a file that the load can do without. It reports nothing. */
const json *larch_try_workspace_file(reader *load, const char *path);

#endif
