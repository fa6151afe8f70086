/* What the parts of the writer of JSON brains share. */
#ifndef LARCH_FORMATS_JSON_BRAIN_WRITER_H
#define LARCH_FORMATS_JSON_BRAIN_WRITER_H

#include "formats/output/json_text.h"
#include "formats/writer.h"

/* `name` is as in json_text.h. A node with nothing but a type is a string, unless `as_object`. */
void larch_write_json_node(const writer *out, json_text *text, const char *name, const tree_node *node, bool as_object);

/* The "extras" member, unless there are none. */
void larch_write_json_extras(json_text *text, const attribute *extras);

/* Literals by name on one line, unless there are none and `even_empty` is false. */
void larch_write_json_literals(json_text *text, const char *name, const attribute *list, bool even_empty);

/* The brain's "on" and "answers". */
void larch_write_json_duties(const writer *out, json_text *text);

/* The brain less its trees and nodes, as the text of a brain that includes a file with those. `main_tree` may be null.
 */
const char *larch_including_brain(const writer *out, const char *included, const char *main_tree);

/* Whether the tree filed under this name was written in place in "on" or "answers". */
static inline bool is_inline_tree(const brain *model, const char *filed) {
    const tree *found = larch_names_get(&model->trees, filed);
    return found && strcmp(found->name, filed) != 0;
}

#endif
