/* Larch's node types as the entries of a `.b3-setting` file. */
#ifndef LARCH_FORMATS_WORKSPACE_SETTING_WRITER_H
#define LARCH_FORMATS_WORKSPACE_SETTING_WRITER_H

#include "formats/output/json_text.h"
#include "formats/workspace/forms.h"

/* Set the two catalogs and zero the rest. */
typedef struct setting_writer {
    const catalog *offered, *palette;
    name_table entries; /* of their JSON text, by name */
} setting_writer;

/* Each gives the text of an entry. `palette` and `offered` have the enums and records that ports name. */
const char *larch_native_entry(const builtin *row);
const char *larch_guest_entry(const builtin *row);
const char *larch_game_entry(const setting_writer *setting, const char *name, const larch_node_def *def);
const char *larch_wrapper_entry(const char *name);

/* The name under which a game's node goes out, unless the workspace has its own idea. */
const char *larch_game_entry_name(const setting_writer *setting, const char *type);

/* Adds all that a new workspace offers: the editor's nodes, the game's, Larch's other ones and the wrappers. */
void larch_add_whole_palette(setting_writer *setting);

/* The file's text. `existing` is a setting file that keeps all it has, or null. */
const char *larch_finish_setting(const setting_writer *setting, const json *existing);

/* The object that larch_read_exact_ports reads. */
void larch_write_exact_ports(const setting_writer *setting, json_text *out, const char *name,
                             const larch_port_def *ports);

#endif
