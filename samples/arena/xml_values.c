/* Going through a table's elements, and turning attributes into values. */
#include "xml.h"

#include <stdio.h>
#include <string.h>

static element find_from(xml_file *file, xmlNode *node, const char *name) {
    while (node && (node->type != XML_ELEMENT_NODE || (name && !xmlStrEqual(node->name, BAD_CAST name))))
        node = node->next;
    if (node) node->psvi = file;
    return (element){file, node};
}

element first_child(element parent, const char *name) {
    return find_from(parent.file, parent.node->children, name);
}

element next_sibling(element e, const char *name) {
    return find_from(e.file, e.node->next, name);
}

size_t count_children(element parent, const char *name) {
    size_t count = 0;
    EACH_CHILD (child, parent, name) count++;
    return count;
}

void pass_over(element e) {
    for (xmlAttr *attribute = e.node->properties; attribute; attribute = attribute->next) attribute->psvi = e.file;
}

/* ---- Attributes ---- */

bool has_attribute(element e, const char *name) {
    return xmlHasProp(e.node, BAD_CAST name) != NULL;
}

/* Null if it is missing. The text lasts as long as the file is open. */
static const char *take(element e, const char *name, bool required) {
    xmlAttr *attribute = xmlHasProp(e.node, BAD_CAST name);
    if (!attribute) {
        if (required) complain(e.file, line_of(e, NULL), "<%s> needs the attribute '%s'", e.node->name, name);
        return NULL;
    }
    attribute->psvi = e.file;
    return attribute->children && attribute->children->content ? (const char *)attribute->children->content : "";
}

const char *read_text(element e, const char *name, const char *fallback) {
    const char *text = take(e, name, !fallback);
    if (text && !*text && !fallback) complain(e.file, line_of(e, name), "'%s' must not be empty", name);
    return text ? pool_text(e.file->memory, text) : fallback ? fallback : "";
}

int32_t read_number(element e, const char *name, int32_t lowest, int32_t highest, int32_t fallback) {
    const char *text = take(e, name, fallback == REQUIRED);
    if (text) {
        char *end;
        long long number = strtoll(text, &end, 10);
        if (end != text && !*end && number >= lowest && number <= highest) return (int32_t)number;
        complain(e.file, line_of(e, name), "'%s' must be a whole number from %d to %d, not \"%.40s\"", name, lowest,
                 highest, text);
    }
    return fallback == REQUIRED ? 0 : fallback;
}

int32_t read_amount(element e, const char *name, int32_t fallback) {
    return read_number(e, name, 0, LARGEST_NUMBER, fallback);
}

float read_probability(element e, const char *name) {
    const char *text = take(e, name, false);
    if (!text) return 1;
    char *end;
    float number = strtof(text, &end);
    if (end != text && !*end && number >= 0 && number <= 1) return number;
    complain(e.file, line_of(e, name), "'%s' must be a number from 0 to 1, not \"%.40s\"", name, text);
    return 0;
}

int read_choice(element e, const char *name, const char *const *choices) {
    const char *text = take(e, name, false);
    if (!text) return 0;
    char listed[128] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) return i;
        size_t used = strlen(listed);
        (void)snprintf(listed + used, sizeof listed - used, "%s%s",
                       !i               ? ""
                       : choices[i + 1] ? ", "
                                        : " or ",
                       choices[i]);
    }
    complain(e.file, line_of(e, name), "'%s' must be %s, not \"%.40s\"", name, listed, text);
    return 0;
}

bool read_flag(element e, const char *name, bool fallback) {
    return has_attribute(e, name) ? read_choice(e, name, (const char *const[]){"false", "true", NULL}) : fallback;
}

/* ---- Rows ---- */

row read_row(element e) {
    return (row){read_number(e, "id", 1, LARGEST_NUMBER, REQUIRED), line_of(e, "id")};
}

static int compare_ids(const void *first, const void *second) {
    const row *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static int compare_ids_then_lines(const void *first, const void *second) {
    const row *a = first, *b = second;
    return a->id != b->id ? compare_ids(a, b) : (a->line > b->line) - (a->line < b->line);
}

void sort_rows(xml_file *file, void *rows, size_t count, size_t size) {
    qsort(rows, count, size, compare_ids_then_lines);
    for (size_t i = 1; i < count; i++) {
        const row *earlier = (void *)((char *)rows + (i - 1) * size), *later = (void *)((char *)rows + i * size);
        if (later->id && later->id == earlier->id)
            complain(file, later->line, "id %d is already used on line %u", later->id, earlier->line);
    }
}

const void *find_row(const void *rows, size_t count, size_t size, int32_t id) {
    return id && count ? bsearch(&(row){id}, rows, count, size, compare_ids) : NULL;
}
