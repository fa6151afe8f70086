/* What the parts of the reader of JSON brains share. */
#ifndef LARCH_FORMATS_JSON_BRAIN_READER_H
#define LARCH_FORMATS_JSON_BRAIN_READER_H

#include "formats/json/declarations.h"
#include "formats/node_facts.h"

/* For one file. */
typedef struct brain_reader {
    reader *load;
    findings *found;
    declarations declared;
    uint32_t node_count;
    bool past_limit;
} brain_reader;

/* The top node of a tree, with all below it. Never null. */
tree_node *larch_read_json_root(brain_reader *state, const json *value);

/* The same for a branch that is not connected, which may be disabled. */
tree_node *larch_read_json_branch(brain_reader *state, const json *value);

/* The "id" and the "extras" of a node, a tree or a brain. */
const char *larch_read_json_id(findings *found, const json *owner);
attribute *larch_read_json_extras(findings *found, const json *owner);

/* Whether a node's member of this name is something other than its type. */
bool larch_is_json_meta_word(const char *name);

/* How files spell them, in the order of the enum `editor`, ending with null. */
extern const char *const larch_json_editors[];

/* Appends an object's member as a name and a literal, unless it reports that no literal can hold the value. */
void larch_add_json_literal(brain_reader *state, attribute **list, const json *member);

/* A brain's "on" and its "answers". Each appends to the brain's duties. */
void larch_read_json_handlers(brain_reader *state, const json *root);
void larch_read_json_answers(brain_reader *state, const json *root);

#endif
