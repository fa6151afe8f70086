/* What the reader and the writer of classic Behavior3 files agree on.
 *
 * The editors keep only names, titles, descriptions and untyped properties, so all else that Larch needs is put into
 * those: hooks and a call's scope are properties that start with `_`, and ports are listed in a description. */
#ifndef LARCH_FORMATS_CLASSIC_CONVENTIONS_H
#define LARCH_FORMATS_CLASSIC_CONVENTIONS_H

#include "formats/node_facts.h"
#include "formats/output/json_text.h"
#include "formats/reader.h"

/* Properties of a call. */
#define PROPERTY_OWN_KEYS "_ownKeys"
#define PROPERTY_AUTOREMAP "_autoremap"

/* Properties of a tree. `selectedTree` is only the one that the designer last looked at. */
#define PROPERTY_MAIN "_main"
#define PROPERTY_NAME "_name"

/* The value of an extra is JSON. Its name is that of the member, after one of these unless it is the owner's own. */
#define EXTRA_PROPERTY "properties."
#define EXTRA_DISPLAY "display."
#define EXTRA_PALETTE_TITLE "custom_nodes.title."

/* The editors' grid, and the distance from a block to its children. */
enum { GRID = 12, COLUMN = 17 * GRID };

/* The rest of `text` if it starts with `prefix`, else null. */
static inline const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* ---- names.c ---- */

#define GAME_PREFIX "Game"

/* A game's node is written with GAME_PREFIX where its name means another node in a classic file. */
bool larch_classic_needs_prefix(const char *type);

/* No port can be called `name` or `ID`, so those properties are the ports `name_` and `ID_`. */
const char *larch_classic_port_name(const char *property);
const char *larch_classic_property_name(const char *port);

/* The nearest thing to a title that can name a tree. */
const char *larch_classic_tree_name(const char *title);

/* The title of a block that has no label, which shows its first port. `ports` may be null. */
const char *larch_classic_plain_title(const char *name, const larch_port_def *ports);

/* ---- values.c ---- */

/* An empty property stands for a port that has no default and is left out, and the original editor makes a number of
 * whatever looks like one. Text that would suffer from either is written inside quotes. `port` may be null. */
void larch_put_classic_value(json_text *out, const char *property, const char *text, const larch_port_def *port);

/* Whether a string has such quotes around it. */
bool larch_is_classic_quoted(const char *text);

/* The members of a tree's `display`. Ends with null. */
extern const char *const larch_classic_display_members[];

/* What such a member is unless the file says otherwise, given the place of the top node. False for another name. */
bool larch_classic_usual_display(const char *name, canvas_point top, double *value);

/* ---- notes.c ---- */

typedef enum note_kind { NOTE_NONE, NOTE_BUILT_IN, NOTE_GAME_NODE, NOTE_TREE, NOTE_KIND_COUNT } note_kind;

/* A description, and what Larch has added at its end: a heading and a line for each port. */
typedef struct note {
    note_kind kind;
    const char *description; /* may be null */
    larch_port_def *ports;   /* an stb_ds array, without defaults */
} note;

const char *larch_write_classic_note(note_kind kind, const char *description, const larch_port_def *ports);

/* `text` may be null. A port of an enum or record that nothing declares takes any type. */
note larch_read_classic_note(const reader *load, const char *text);

#endif
