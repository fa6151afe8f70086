/* Reading an XML table. A reader notes each error and carries on with a harmless value, so one run finds them all.
 * Whatever nobody asked for is an error too, which catches misspelt names. */
#ifndef ARENA_XML_H
#define ARENA_XML_H

#include "rules.h"

#include <libxml/tree.h>

typedef struct xml_file {
    const char *path;
    const rules_source *source;
    pool **memory; /* for the texts that it gives out */
    xmlDoc *document;
    struct complaint *complaints;
    size_t complaint_count, complaint_capacity;
} xml_file;

typedef struct element {
    xml_file *file;
    xmlNode *node; /* null if there is no such element */
} element;

/* Parses `bytes` and gives the root, if it has that name. Close the file in either case. */
element xml_open(xml_file *file, larch_bytes bytes, const char *root_name);

/* Reports the errors in the order of their lines. True if there were none. */
bool xml_close(xml_file *file);

void complain(xml_file *file, uint32_t line, const char *format, ...) LIBXML_ATTR_FORMAT(3, 4);

/* The line of that attribute. With null, or if it is missing, the element's first line. */
uint32_t line_of(element e, const char *attribute);

/* A null name stands for any. */
element first_child(element parent, const char *name);
element next_sibling(element e, const char *name);
size_t count_children(element parent, const char *name);

#define EACH_CHILD(child, parent, name) \
    for (element child = first_child(parent, name); (child).node; (child) = next_sibling(child, name))

/* Spares an element's attributes from being called unknown, when an earlier error keeps them from being read. */
void pass_over(element e);

/* ---- Attributes ---- */

enum { REQUIRED = INT32_MIN, LARGEST_NUMBER = 1000000000 };

bool has_attribute(element e, const char *name);
const char *read_text(element e, const char *name, const char *fallback); /* required if `fallback` is null */
int32_t read_number(element e, const char *name, int32_t lowest, int32_t highest, int32_t fallback);
int32_t read_amount(element e, const char *name, int32_t fallback); /* any number from 0 */
float read_probability(element e, const char *name);
bool read_flag(element e, const char *name, bool fallback);
int read_choice(element e, const char *name, const char *const *choices); /* the first is the default; null ends them */

/* ---- Rows ---- */

/* A row whose id is missing or wrong gets id 0. */
row read_row(element e);

/* Sorts by id, and complains of ids that come twice. */
void sort_rows(xml_file *file, void *rows, size_t count, size_t size);

#define SORT_ROWS(file, table) sort_rows(file, (table).rows, (table).count, sizeof *(table).rows)

/* Makes room in a table for a row for each child of that name. */
#define RESERVE_ROWS(table, parent, name) \
    ((table).rows = pool_allocate((parent).file->memory, count_children(parent, name), sizeof *(table).rows))

#endif
